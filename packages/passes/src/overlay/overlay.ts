import {
  createPass,
  decodeImage,
  invalidValue,
  parseFile,
  parseText,
  type FileInput,
  type Parser,
  type Size,
  type TextureInput,
} from '../../../core/src/index.js';
import { loadCaptions, type Caption } from './captions.js';
import { paintCaptions, paintLogo, POSITIONS } from './paint.js';

/** Draws over the picture, on a cleared context whose units are pixels of the element as shown. It may be async. */
export type DrawOverlay = (
  context: OffscreenCanvasRenderingContext2D,
  time: number,
  size: Size,
) => void | Promise<void>;

const parseDraw: Parser<DrawOverlay> = (value, name) => {
  if (typeof value === 'function') return value as DrawOverlay;
  throw invalidValue(name, value, 'a function, set through the params property');
};

const parseImage: Parser<TextureInput | URL> = (value, name) =>
  value instanceof Object && 'width' in value ? (value as TextureInput) : parseFile(value, name);

/** Loads again only when it is given something else. A failure is kept too, or every frame would fetch. */
function latest<Input, Loaded>(load: (input: Input) => Promise<Loaded>) {
  let last: { input: Input; loaded: Promise<Loaded> } | undefined;
  return (input: Input | undefined) => {
    if (last?.input !== input) last = input ? { input, loaded: load(input) } : undefined;
    return last?.loaded;
  };
}

/** The 2D layer, which is painted and uploaded only when it would look different. */
class Layer {
  readonly context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  readonly logo = latest((input: TextureInput | URL) => decodeImage(input, 'premultiply'));
  readonly captions = latest<FileInput, Caption[]>(loadCaptions);
  contents: unknown[] = [];
}

/** A logo, timed captions and the host's own 2D drawing, at any place in the chain, and so in recordings too. */
export const overlay = /* @__PURE__ */ createPass({
  name: 'overlay',
  premultiplied: true,
  params: {
    src: { type: 'custom', parse: parseImage, description: 'A logo: the URL or Blob of an image, or an image.' },
    position: { type: 'choice', options: POSITIONS, default: 'top-right', description: 'Where the logo goes.' },
    width: {
      type: 'float',
      default: 0,
      min: 0,
      description: "The logo's width. 0 is its own, up to a fifth of the picture.",
    },
    margin: { type: 'float', default: 16, min: 0, description: 'From the edge to the logo and the captions.' },
    captions: { type: 'custom', parse: parseFile, description: 'WebVTT: its URL, a Blob, or the text itself.' },
    fontFamily: {
      type: 'custom',
      parse: parseText,
      default: 'system-ui, sans-serif',
      description: "The captions' font.",
    },
    fontSize: { type: 'float', default: 0, min: 0, description: "The captions' size. 0 suits the picture's height." },
    color: { type: 'color', default: '#ffffff', description: "The captions' colour." },
    opacity: { type: 'float', default: 1, min: 0, max: 1, description: 'Of the whole layer.' },
    draw: { type: 'custom', parse: parseDraw, description: 'Draws at each frame: (context, time, { width, height }).' },
  },
  remember: () => new Layer(),

  async prepare({ time, width, height, signal }, { params, pixelScale, memory: layer }) {
    const [logo, all = []] = await Promise.all([layer.logo(params.src), layer.captions(params.captions)]);
    const captions = all.filter(({ start, end }) => start <= time && time < end);
    const contents = [
      logo,
      width,
      height,
      pixelScale,
      JSON.stringify([{ ...params, src: null }, captions]),
      params.draw && {},
    ];
    if (contents.every((each, index) => each === layer.contents[index])) return;

    const { context } = layer;
    const area = { width: width / pixelScale, height: height / pixelScale };
    const text = captions.map((caption) => caption.text).join();
    if (text) await globalThis.document?.fonts.load(`500 16px ${params.fontFamily}`, text);
    signal.throwIfAborted();
    layer.contents = [];
    Object.assign(context.canvas, { width, height });
    context.scale(pixelScale, pixelScale);
    context.save();
    await params.draw?.(context, time, area);
    context.restore();
    if (logo) paintLogo(context, area, logo, params);
    paintCaptions(context, area, captions, { ...params, color: `color(srgb ${params.color.slice(0, 3).join(' ')})` });
    layer.contents = contents;
  },

  setup: ({ gl }) => ({ texture: gl.createTexture(), contents: [] as unknown[] }),
  dispose: ({ texture }, gl) => gl.deleteTexture(texture),

  uniforms({ frame: { gl }, memory: layer, state }) {
    if (state.contents !== layer.contents) {
      gl.bindTexture(gl.TEXTURE_2D, state.texture);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, layer.context.canvas);
      state.contents = layer.contents;
    }
    return { layer: state.texture };
  },

  glsl: `
uniform sampler2D layer;
vec4 shade(vec4 picture, vec2 uv) {
  vec4 over = texelFetch(layer, ivec2(gl_FragCoord.xy), 0) * opacity;
  return over + picture * (1. - over.a);
}`,
});
