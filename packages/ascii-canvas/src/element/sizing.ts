import type { Size } from '../../../core/src/index.js';
import type { Typeface } from '../glyphs/typeface.js';
import type { GridSize } from '../grid/cells.js';
import { MAX_CELLS, MAX_SIDE } from '../grid/limits.js';

export const DEFAULT_GRID: GridSize = { cols: 80, rows: 25 };

/** What decides how many cells there are. */
export interface Wishes extends Partial<GridSize> {
  readonly typeface: Typeface;
  /** The shape of the picture that is turned into glyphs, if any. */
  readonly picture?: Size;
}

const side = (cells: number, other = 1) => Math.max(1, Math.min(cells, MAX_SIDE, Math.floor(MAX_CELLS / other)));

/** The cells of an element that CSS gives no size, and the pixels that they take. */
export function naturalSize({ cols, rows, typeface, picture }: Wishes, pixelRatio: number): GridSize & Size {
  const { tallness } = typeface;
  const cell = { ...typeface.cellAt(pixelRatio) };
  if (picture) {
    const rowsPerCol = picture.height / picture.width / tallness;
    cols ??= rows ? side(Math.round(rows / rowsPerCol), rows) : DEFAULT_GRID.cols;
    rows ??= side(Math.round(cols * rowsPerCol), cols);
    // Rounding each side of a cell apart would stretch the picture more.
    cell.height = Math.max(1, Math.round(cell.width * tallness));
  }
  cols ??= DEFAULT_GRID.cols;
  rows ??= DEFAULT_GRID.rows;
  return { cols, rows, width: cols * cell.width, height: rows * cell.height };
}

/** Whether the element's size has a say in the number of cells. A picture's shape gives the other side from one. */
export const followsBox = ({ cols, rows, picture }: Wishes): boolean => (picture ? !cols && !rows : !cols || !rows);

/** The cells that fill a box. With one side given, the cells grow or shrink to fill that side. */
export function fittedSize({ cols, rows, typeface }: Wishes, box: Size, pixelRatio: number): GridSize {
  const cell = typeface.cellAt(pixelRatio);
  const given = cols
    ? Math.floor(box.width / cols) / cell.width
    : rows
      ? Math.floor(box.height / rows) / cell.height
      : 1;
  const count = (length: number, each: number) => Math.floor(length / Math.max(1, Math.round(each * given)));
  cols ??= side(count(box.width, cell.width), rows);
  return { cols, rows: rows ?? side(count(box.height, cell.height), cols) };
}
