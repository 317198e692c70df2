import { fittedSize, type Fit, type Size } from '../../../core/src/index.js';
import type { Typeface } from '../glyphs/typeface.js';
import type { GridSize } from '../grid/cells.js';

/** Where cells lie in a frame, all in whole pixels. The corner is negative where the frame crops them. */
export interface Layout extends Size, GridSize {
  readonly cell: Size;
  readonly left: number;
  readonly top: number;
}

export interface Placing {
  readonly typeface: Typeface;
  readonly fit: Fit;
  /** Whether the cells show a picture, which a pixel too many on one side of each would stretch. */
  readonly isPicture: boolean;
}

function cellSize(room: Size, { typeface, fit, isPicture }: Placing): Size {
  const whole = fit === 'cover' ? Math.ceil : Math.floor;
  const [width, height] = [whole(room.width), whole(room.height)];
  const { tallness, cell, sheet } = typeface;
  // At some pixel ratio, the font's own cell rounds to this.
  const isFontRounded = !sheet && Math.abs(height * cell.width - width * cell.height) <= (cell.width + cell.height) / 2;
  if (fit === 'fill' || (isFontRounded && !isPicture)) return { width, height };
  const pick = fit === 'cover' ? Math.max : Math.min;
  return { width: pick(width, Math.round(height / tallness)), height: pick(height, Math.round(width * tallness)) };
}

/**
 * Centres a grid in a frame, with cells as large as fit and of whole pixels, so that there are no seams. A frame with
 * fewer pixels than the grid has cells gets a layout of fewer cells.
 */
export function layOut(grid: GridSize, frame: Size, placing: Placing): Layout {
  const { typeface, fit } = placing;
  const { width, height } = frame;
  const room = { width: width / grid.cols, height: height / grid.rows };
  let { cols, rows } = grid;
  let cell = cellSize(room, placing);
  if (cell.width < 1 || cell.height < 1) {
    ({ width: cols, height: rows } = fittedSize({ width: cols, height: rows * typeface.tallness }, frame, fit));
    cell = { width: 1, height: 1 };
  }
  const [left, top] = [(width - cols * cell.width) >> 1, (height - rows * cell.height) >> 1];
  return { width, height, cols, rows, cell, left, top };
}
