import type { Pixels } from '../frame/source.js';
import { explainTaint } from './decode-image.js';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

function read2d(context: Context2d): Pixels {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height, { colorSpace: 'srgb' });
  return { data, width, height, bottomUp: false, premultiplied: false };
}

/** Leaves the host's GL state as it found it. */
function readWebgl2(gl: WebGL2RenderingContext): Pixels {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const data = new Uint8Array(width * height * 4);
  const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  return { data, width, height, bottomUp: true, premultiplied: gl.getContextAttributes()?.premultipliedAlpha ?? true };
}

/** Reads a host's canvas into memory. Call it in the task that drew it: after that, WebGL and WebGPU clear theirs. */
export class CanvasReader {
  #copy: Context2d | undefined;

  constructor(readonly canvas: AnyCanvas) {}

  /** Several times faster than `copy()`. But asking a canvas for its context gives it one, if it has none yet. */
  readDrawn(): Pixels {
    const canvas = this.canvas as OffscreenCanvas;
    const context = canvas.getContext('2d');
    if (context) return this.#explaining(() => read2d(context));
    const gl = canvas.getContext('webgl2');
    return gl?.drawingBufferColorSpace === 'display-p3' || !gl ? this.copy() : readWebgl2(gl);
  }

  /** Works on any canvas, and never touches its context. */
  copy(): Pixels {
    const { width, height } = this.canvas;
    const context = (this.#copy ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
    Object.assign(context.canvas, { width, height });
    context.drawImage(this.canvas, 0, 0);
    return this.#explaining(() => read2d(context));
  }

  #explaining(read: () => Pixels): Pixels {
    try {
      return read();
    } catch (error) {
      this.#copy = undefined; // A tainted canvas stays so.
      throw explainTaint(error, 'The canvas');
    }
  }
}
