import { sharedGpu } from '../gpu/context.js';
import type { Size, Target } from '../gpu/targets.js';
import { nextTask } from '../waiting.js';
import { drawFrame } from './frame.js';
import type { FrameSource, Moment } from './source.js';
import { StageClock } from './timings.js';
import { takeTurn } from './turns.js';

/** Browsers shrink a larger canvas without asking. */
const MAX_CANVAS_PIXELS = 5760 * 5760;

export interface Presented extends Size {
  readonly clock: StageClock;
  /** Whether the picture asked for another frame. */
  readonly wantsRedraw: boolean;
}

/** A size that a canvas can have, of the same shape. */
export function heldToLimit({ width, height }: Size, maxSize: number): Size {
  const scale = Math.min(1, maxSize / Math.max(width, height), Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
  return { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)) };
}

/** Setting a side, even to what it is, makes the browser allocate anew. */
function resize(canvas: HTMLCanvasElement | OffscreenCanvas, { width, height }: Size): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/**
 * Prepares and draws a source, and shows it on a canvas. A size past the device's limit is reduced, keeping its shape.
 * Gives undefined, and leaves the canvas alone, when the size is zero or the context was lost on the way.
 */
export async function presentFrame(
  source: FrameSource,
  wanted: Moment,
  { screen, timeRenderer = false }: { screen: ImageBitmapRenderingContext; timeRenderer?: boolean },
): Promise<Presented | undefined> {
  if (wanted.width < 1 || wanted.height < 1) return undefined;
  const gpu = await sharedGpu(wanted.signal);
  const { gl } = gpu;
  const size = heldToLimit(wanted, gpu.maxSize);
  const moment = { ...wanted, ...size };

  return takeTurn(source, moment.signal, async () => {
    const clock = new StageClock();
    await clock.prepare(source, moment);
    const { canvas } = gl;
    if (gpu.software && (screen.canvas.width !== size.width || screen.canvas.height !== size.height)) {
      // A new size holds the page while the renderer allocates, and the draw would add to that.
      resize(canvas, size);
      await nextTask();
    }
    moment.signal.throwIfAborted();
    if (gl.isContextLost()) return undefined;

    resize(canvas, size);
    const attachments = { framebuffer: null, texture: null, depthTexture: null };
    const target: Target = { ...size, format: 'rgba8', samples: 0, depth: true, ...attachments };
    if (timeRenderer) clock.timeRenderer(gl);
    const wantsRedraw = drawFrame({ gpu, clock, moment, target }, (frame) => frame.drawSource(source));
    if (gl.isContextLost()) return undefined;

    await clock.wait('present', async () => {
      const bitmap =
        canvas instanceof OffscreenCanvas ? canvas.transferToImageBitmap() : await createImageBitmap(canvas);
      resize(screen.canvas, size);
      screen.transferFromImageBitmap(bitmap);
    });
    return { ...size, clock, wantsRedraw };
  });
}
