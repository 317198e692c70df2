import type { Painted } from '../glyphs/typeface.js';
import { cssColor } from '../grid/css-color.js';
import type { CellFrame } from './compose.js';
import { Rasteriser } from './rasteriser.js';

/** One frame, with the tiles that the painter has not had yet. */
export interface PaintJob {
  readonly frame: CellFrame;
  readonly newTiles: [slot: number, tile: Painted][];
}

/** What one more `putImageData()` costs, in pixels copied. */
const PIXELS_PER_CALL = 4096;

/** Keeps a canvas showing the rasteriser's image. It runs in the worker, or on the main thread if there is none. */
export class Painter {
  readonly #rasteriser = new Rasteriser();
  readonly #context: OffscreenCanvasRenderingContext2D;
  #placing = '';

  constructor(canvas: OffscreenCanvas | HTMLCanvasElement) {
    // A canvas in memory takes bytes by a plain copy, and cannot lose its picture with the graphics context.
    this.#context = (canvas as OffscreenCanvas).getContext('2d', { willReadFrequently: true })!;
  }

  paint({ frame, newTiles }: PaintJob): void {
    const context = this.#context;
    const { width, height, cols, rows, cell, left, top } = frame.layout;
    const rasteriser = this.#rasteriser;
    const put = (row: number, first: number, end: number) => {
      const [x, y] = [first * cell.width, row * cell.height];
      context.putImageData(rasteriser.image, left, top, x, y, (end - first) * cell.width, cell.height);
    };

    const placing = [width, height, left, top, cols * cell.width, rows * cell.height, frame.margin].join();
    if (placing !== this.#placing) {
      this.#placing = placing;
      rasteriser.draw(frame, newTiles);
      Object.assign(context.canvas, { width, height });
      context.fillStyle = cssColor(frame.margin);
      context.fillRect(0, 0, width, height);
      return context.putImageData(rasteriser.image, left, top);
    }
    rasteriser.draw(frame, newTiles, (row, runs) => {
      const [first, end] = [runs[0], runs[runs.length - 1]];
      if ((runs.length / 2) * PIXELS_PER_CALL > (end - first) * cell.width * cell.height) put(row, first, end);
      else for (let at = 0; at < runs.length; at += 2) put(row, runs[at], runs[at + 1]);
    });
  }
}
