import { RenderwrightError } from '../errors.js';
import type { Pixels } from '../frame/source.js';
import { takeBytes } from '../frame/spare-bytes.js';
import { explainTaint } from './decode-image.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

function read2d(context: Context2d): Pixels {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height, { colorSpace: 'srgb' });
  return { data, width, height, bottomUp: false, premultiplied: false };
}

/** Swaps red and blue, in place. Returns whether the picture is opaque. */
function swapRedAndBlue(words: Int32Array): boolean {
  let all = -1;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    all &= word;
    words[at] = (word & 0xff00ff00) | ((word >> 16) & 255) | ((word & 255) << 16);
  }
  return all >>> 24 === 255;
}

/**
 * Copies a canvas that is kept in memory, without the fresh buffer that makes `getImageData` slow. Gives nothing unless
 * it is opaque, since browsers disagree on whether such a copy is premultiplied.
 */
async function copyFromMemory(frame: VideoFrame): Promise<Pixels | undefined> {
  const { displayWidth: width, displayHeight: height } = frame;
  const data = takeBytes(width * height * 4);
  try {
    if (frame.format !== 'BGRA') return undefined;
    await frame.copyTo(data);
  } finally {
    frame.close();
  }
  return swapRedAndBlue(new Int32Array(data.buffer))
    ? { data, width, height, bottomUp: false, premultiplied: false }
    : undefined;
}

function isInMemory(context: Context2d): boolean {
  const { willReadFrequently, colorSpace = 'srgb' } =
    (context as CanvasRenderingContext2D).getContextAttributes?.() ?? {};
  return willReadFrequently === true && colorSpace === 'srgb' && typeof VideoFrame !== 'undefined';
}

/** Leaves the host's GL state as it found it. */
function readWebgl(gl: WebGLRenderingContext | WebGL2RenderingContext): Pixels {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const data = takeBytes(width * height * 4);
  const gl2 = 'READ_FRAMEBUFFER' in gl ? gl : undefined;
  const point = gl2?.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER;
  const framebuffer = gl.getParameter(
    gl2?.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING,
  ) as WebGLFramebuffer | null;
  const buffer = gl2?.getParameter(gl2.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null;
  gl.bindFramebuffer(point, null);
  gl2?.bindBuffer(gl2.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.bindFramebuffer(point, framebuffer);
  gl2?.bindBuffer(gl2.PIXEL_PACK_BUFFER, buffer);
  return { data, width, height, bottomUp: true, premultiplied: gl.getContextAttributes()?.premultipliedAlpha ?? true };
}

/** Reads a host's canvas into memory. Call it in the task that drew it: after that, WebGL and WebGPU clear theirs. */
export class CanvasReader {
  #copy: Context2d | undefined;
  #copiesFromMemory = true;

  constructor(readonly canvas: AnyCanvas) {}

  /** Several times faster than `copy()`. But asking a canvas for its context gives it one, if it has none yet. */
  async readDrawn(): Promise<Pixels> {
    const canvas = this.canvas as OffscreenCanvas;
    const context = canvas.getContext('2d') ?? canvas.getContext('webgl2') ?? canvas.getContext('webgl');
    let pixels: Pixels | undefined;
    if (this.#copiesFromMemory && context && 'getImageData' in context && isInMemory(context)) {
      pixels = await copyFromMemory(this.#explaining(() => new VideoFrame(canvas, { timestamp: 0 })));
    }
    this.#copiesFromMemory = pixels !== undefined;
    pixels ??= context ? this.#explaining(() => this.#read(context)) : this.copy();
    // Only the host can draw its picture again, and a lost context reads as blank. Some 2D contexts cannot say.
    if (!(context as Partial<WebGLRenderingContext> | null)?.isContextLost?.()) return pixels;
    const message = "The canvas's own graphics context was lost, and its picture with it. Restore it, and try again.";
    throw new RenderwrightError('context-lost', message);
  }

  /** Works on any canvas, and never touches its context. */
  copy(): Pixels {
    const { width, height } = this.canvas;
    const context = (this.#copy ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
    Object.assign(context.canvas, { width, height });
    context.drawImage(this.canvas, 0, 0);
    return this.#explaining(() => read2d(context));
  }

  #read(context: Context2d | WebGLRenderingContext | WebGL2RenderingContext): Pixels {
    if ('getImageData' in context) return read2d(context);
    return context.drawingBufferColorSpace === 'display-p3' ? this.copy() : readWebgl(context);
  }

  #explaining<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      this.#copy = undefined; // A tainted canvas stays so.
      throw explainTaint(error, 'The canvas');
    }
  }
}
