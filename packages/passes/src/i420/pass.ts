import { createPass, type Size } from '../../../core/src/index.js';
import { i420Size, paddedWidth, WEIGHTS } from './layout.js';

const COMMON = `
out vec4 bytes;
uniform sampler2D picture;
uniform vec2 size;
uniform vec3 matte;
// "at" counts pixels from the top left, as video does.
vec3 colorAt(vec2 at) {
  vec4 color = textureLod(picture, vec2(at.x, size.y - at.y) / size, 0.);
  return color.rgb + matte * (1. - color.a);
}`;

const LUMA = {
  name: 'The "i420" pass',
  fragment: `${COMMON}
uniform vec3 weights;
void main() {
  vec2 at = vec2(gl_FragCoord.x * 4. - 1.5, gl_FragCoord.y), next = vec2(1, 0);
  bytes = weights * mat4x3(colorAt(at), colorAt(at + next), colorAt(at + next * 2.), colorAt(at + next * 3.)) + 16. / 255.;
}`,
};

const CHROMA = {
  name: 'The "i420" pass',
  fragment: `${COMMON}
uniform vec3 u, v;
uniform float lumaRows, rowTexels;
// Two filtered samples weigh three columns as 1, 2, 1, which sites chroma on the left pixel of each pair.
vec3 sited(vec2 at) { return (colorAt(at) + colorAt(at + vec2(1, 0))) * .5; }
void main() {
  // A row of the target holds two rows of chroma, and the rows of V follow those of U.
  vec2 texel = floor(gl_FragCoord.xy);
  float second = step(rowTexels, texel.x);
  float row = (texel.y - lumaRows) * 2. + second;
  float isV = step(lumaRows * .5, row);
  vec2 at = vec2((texel.x - second * rowTexels) * 8., row * 2. - isV * lumaRows + 1.), next = vec2(2, 0);
  bytes = mix(u, v, isV) * mat4x3(sited(at), sited(at + next), sited(at + next * 2.), sited(at + next * 3.)) + 128. / 255.;
}`,
};

function outputSize(size: Size): Size {
  const { width, height } = i420Size(size);
  return { width: paddedWidth(width) / 4, height: height * 1.5 };
}

/** Packs the picture as BT.709 limited-range I420, so that the target's bytes are the frame's: see `unpadI420`. */
export const i420 = /* @__PURE__ */ createPass({
  name: 'i420',
  stage: 'output',
  params: { matte: { type: 'color', default: 0x000000, description: 'What shows through a transparent picture.' } },
  outputSize,
  render({ frame, input, params }) {
    const { gl, width } = frame;
    const lumaRows = frame.height / 1.5;
    const common = { picture: input.texture, size: [input.width, input.height], matte: params.matte.slice(0, 3) };
    // Two draws, since a software renderer would run both sides of a branch.
    gl.viewport(0, 0, width, lumaRows);
    frame.drawShader(LUMA, { ...common, weights: WEIGHTS.y });
    gl.viewport(0, lumaRows, width, lumaRows / 2);
    frame.drawShader(CHROMA, { ...common, u: WEIGHTS.u, v: WEIGHTS.v, lumaRows, rowTexels: width / 2 });
  },
});
