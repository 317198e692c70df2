import { asError, RenderwrightError } from '../errors.js';
import type { FrameSource, Moment, Pixels } from '../frame/source.js';
import type { Size } from '../gpu/targets.js';
import { invalidValue } from '../values/parsers.js';
import { afterHostDraws, nextTask } from '../waiting.js';
import { fittedSize, Raster, sameSize } from './raster.js';
import { CanvasReader, type AnyCanvas } from './read-canvas.js';

/** Draws the host's canvas for one frame. `size` is the size that is wanted. */
export type DrawCanvas = (time: number, index: number, size: Size) => void | Promise<void>;

/** A canvas does not say when it changes, so every frame counts as a change. */
function everyFrame(changed: () => void): () => void {
  let watching = true;
  void (async () => {
    while (watching) {
      await new Promise(requestAnimationFrame);
      await nextTask();
      if (watching) changed();
    }
  })();
  return () => (watching = false);
}

function refuseUpscaling({ width, height }: Size, wanted: Size): void {
  // A pixel of slack, since video rounds odd sizes.
  if (fittedSize({ width, height }, wanted, 'contain').width <= width + 1) return;
  const fault = `The canvas is ${width}×${height}, and would be blurred if scaled up to ${wanted.width}×${wanted.height}`;
  const remedy = 'Resize it to the size that the callback is given, or choose a smaller size';
  throw new RenderwrightError('source-too-small', `${fault}. ${remedy}.`);
}

/**
 * A host's own canvas as a source: 2D, WebGL or WebGPU. `draw` runs once for each frame, in order, and may be async.
 * Without it, the canvas is taken as the host's own animation loop leaves it.
 */
export function canvasSource(canvas: AnyCanvas, draw?: DrawCanvas): FrameSource {
  if (typeof canvas?.getContext !== 'function') throw invalidValue("canvasSource()'s canvas", canvas, 'a canvas');
  if (draw && typeof draw !== 'function') throw invalidValue("canvasSource()'s callback", draw, 'a function');
  const reader = new CanvasReader(canvas);
  const raster = new Raster();
  let pixels: Pixels | undefined;
  let holds = 0;
  /** A callback that fits the canvas to each frame does not change the source's own size. */
  let resized: { from: Size; to: Size } | undefined;
  const sizeNow = () => ({ width: canvas.width, height: canvas.height });
  const ownSize = () => (resized && sameSize(resized.to, canvas) ? resized.from : sizeNow());

  async function capture({ time, index, width, height, exact }: Moment): Promise<Pixels | undefined> {
    const from = ownSize();
    try {
      if (draw) await draw(time, index, { width, height });
      else if (exact) await afterHostDraws();
    } catch (thrown) {
      throw asError(thrown, 'draw-failed', `The canvas's draw callback failed at frame ${index}`);
    }
    if (draw) resized = { from, to: sizeNow() };
    if (canvas.width === 0 || canvas.height === 0) return undefined;
    if (holds > 0) refuseUpscaling(canvas, { width, height });
    return draw ? reader.readDrawn() : reader.copy();
  }

  return {
    stateful: draw !== undefined,
    get size() {
      return ownSize();
    },
    async prepare(moment) {
      pixels = await capture(moment);
      raster.show(pixels);
    },
    draw: (frame) => raster.draw(frame),
    pixels: (moment) => (pixels && sameSize(pixels, moment) ? pixels : undefined),
    asTarget: (gpu, size) => raster.asTarget(gpu, size),
    sample: (size) => raster.sample(size),
    subscribe: draw ? undefined : everyFrame,
    hold() {
      holds++;
      return () => holds--;
    },
    release: () => raster.release(),
  };
}
