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
    const runs = this.#rasteriser.draw(frame, newTiles);
    const { image } = this.#rasteriser;
    const put = (col: number, row: number, endCol: number, endRow: number) =>
      context.putImageData(
        image,
        left,
        top,
        col * cell.width,
        row * cell.height,
        (endCol - col) * cell.width,
        (endRow - row) * cell.height,
      );

    const placing = [width, height, left, top, image.width, image.height, frame.margin].join();
    if (placing !== this.#placing) {
      this.#placing = placing;
      Object.assign(context.canvas, { width, height });
      context.fillStyle = cssColor(frame.margin);
      context.fillRect(0, 0, width, height);
      return put(0, 0, cols, rows);
    }
    if (runs.length === 0) return;
    const [firstRow, endRow] = [runs[0], runs[runs.length - 3] + 1];
    if ((runs.length / 3) * PIXELS_PER_CALL > (endRow - firstRow) * cell.height * image.width) {
      return put(0, firstRow, cols, endRow);
    }
    for (let at = 0; at < runs.length; at += 3) put(runs[at + 1], runs[at], runs[at + 2], runs[at] + 1);
  }
}
