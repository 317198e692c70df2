import { createPass, type Frame, type Target } from '../../../core/src/index.js';
import { drawInto, reduced, shrink } from '../blur.js';
import { drawFlow } from './flow.js';
import { Strips } from './strips.js';
import { STROKES } from './strokes.js';

/**
 * Each brush's width as a share of the widest, how wrong the picture must be before it is used, and how many of its
 * strokes then lie over a point, on average.
 */
const LAYERS = [
  { share: 1, need: 0, coats: 2 },
  { share: 0.5, need: 0.03, coats: 2.2 },
  { share: 0.25, need: 0.05, coats: 3.2 },
];
/** A stroke may bend this often, in pixels of the element as shown. Most are too short to bend at all. */
const SEGMENT_PIXELS = 8;
const MOST_SEGMENTS = 6;

const UNDERPAINT = `
layout(location = 1) out vec4 opacity;
uniform sampler2D picture;
void main() {
  result = texture(picture, uv);
  opacity = result.aaaa;
}`;

const JOIN = `
uniform sampler2D colors, opacities;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  float alpha = texelFetch(opacities, at, 0).r;
  result = vec4(min(texelFetch(colors, at, 0).rgb, alpha), alpha);
}`;

function attach(gl: WebGL2RenderingContext, textures: (WebGLTexture | null)[]): void {
  const points = textures.map((texture, index) => {
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, texture, 0);
    return gl.COLOR_ATTACHMENT0 + index;
  });
  gl.drawBuffers(points);
}

/** The picture as each brush sees it, finest first, and once more coarser. */
function drawPyramid(frame: Frame, input: Target, brush: number): Target[] {
  let finer = input;
  const shares = [...LAYERS.map(({ share }) => share).reverse(), 2];
  return shares.map((share) => (finer = shrink(frame, finer, frame.borrow(reduced(input, (brush * share) / 2)))));
}

/** Repaints the picture in brush strokes that follow its edges. It uses no time, so a still picture holds still. */
export const oilPaint = /* @__PURE__ */ createPass({
  name: 'oil-paint',
  params: {
    brush: { type: 'float', default: 10, min: 3, max: 100, description: 'The width of the widest brush.' },
    length: { type: 'float', default: 3.5, min: 1, max: 10, description: "A stroke's length, in brush widths." },
    detail: { type: 'float', default: 1, min: 0.1, max: 4, description: 'How readily the finer brushes are used.' },
    relief: { type: 'float', default: 0.6, min: 0, max: 2, description: 'How much the paint catches the light.' },
  },
  fills: true,
  setup: ({ gl }) => ({ framebuffer: gl.createFramebuffer(), strips: new Strips(gl) }),

  dispose({ framebuffer, strips }, gl) {
    gl.deleteFramebuffer(framebuffer);
    strips.dispose();
  },

  render({ frame, input, params, pixelScale, state: { framebuffer, strips } }) {
    const { gl, width, height } = frame;
    const brush = params.brush * pixelScale;
    const pyramid = drawPyramid(frame, input, brush);
    const flow = drawFlow(frame, pyramid[1]);
    const [colors, opacities] = [frame.borrow(), frame.borrow()];
    const canvas = { ...colors, framebuffer };
    frame.bind(canvas);
    attach(gl, [colors.texture, opacities.texture]);
    drawInto(frame, canvas, UNDERPAINT, { picture: pyramid[1].texture });

    const program = frame.gpu.program(STROKES);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    for (const [layer, { share, need, coats }] of LAYERS.entries()) {
      const level = LAYERS.length - 1 - layer;
      const grid = Object.values(reduced(frame, brush * share * Math.sqrt(params.length / coats))) as number[];
      const count = grid[0] * grid[1];
      const segments = Math.min(
        Math.round((params.brush * share * params.length) / SEGMENT_PIXELS) || 1,
        MOST_SEGMENTS,
      );
      program.use({
        picture: pyramid[level].texture,
        coarse: pyramid[Math.min(level + 2, LAYERS.length)].texture,
        flow: flow.texture,
        resolution: [width, height],
        grid,
        layer,
        segments,
        shuffle: count % 1021 === 0 ? 1019 : 1021, // A prime that does not divide the count visits every cell.
        brush: brush * share,
        stretch: params.length,
        need: need / params.detail,
        relief: params.relief,
        bristles: 0.95 * Math.sqrt(share),
      });
      strips.draw(count, segments);
    }
    attach(gl, [null, null]);
    drawInto(frame, frame.target, JOIN, { colors: colors.texture, opacities: opacities.texture });
  },
});
