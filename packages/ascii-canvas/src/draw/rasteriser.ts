import type { Painted } from '../glyphs/typeface.js';
import type { CellFrame } from './compose.js';
import type { Layout } from './layout.js';
import { solid, stampCell, toStamp, type Stamp } from './stamp.js';

/** `runs` has two numbers for each run of cells that was written: its first column and its end column. */
type RowListener = (row: number, runs: readonly number[]) => void;

/** From this many pixels, copying a line beats a loop. */
const LONG_RUN = 48;

const sameCells = (a: Layout, b: Layout) =>
  a.cols === b.cols && a.rows === b.rows && a.cell.width === b.cell.width && a.cell.height === b.cell.height;

/** Draws cells into an image that it keeps, writing only those that changed. It needs no DOM and no canvas. */
export class Rasteriser {
  /** The cells alone, without the frame's margin. */
  image = new ImageData(1, 1);
  #pixels = new Int32Array();
  #layout: Layout | undefined;
  #previous: Int32Array | undefined;
  readonly #tiles: Painted[] = [];
  #stamps: (Stamp | undefined)[] = [];

  /** Tells of each row that it changed, while its pixels are still in the processor's cache. */
  draw({ layout, cells }: CellFrame, newTiles: readonly [number, Painted][], rowChanged?: RowListener): void {
    const { cols, rows, cell } = layout;
    if (!this.#layout || !sameCells(layout, this.#layout)) {
      this.image = new ImageData(cols * cell.width, rows * cell.height);
      this.#pixels = new Int32Array(this.image.data.buffer);
      this.#previous = undefined;
      this.#stamps = [];
    }
    this.#layout = layout;
    for (const [slot, tile] of newTiles) {
      if (this.#stamps[slot]) this.#previous = undefined;
      this.#tiles[slot] = tile;
      this.#stamps[slot] = undefined;
    }

    for (let row = 0; row < rows; row++) {
      const runs = this.#previous ? changedRuns(cells, this.#previous, row * cols, cols) : [0, cols];
      for (let at = 0; at < runs.length; at += 2) this.#drawRun(cells, layout, row, runs[at], runs[at + 1]);
      if (runs.length > 0) rowChanged?.(row, runs);
    }
    (this.#previous ??= new Int32Array(cells.length)).set(cells);
  }

  /** The last frame drawn, with its margin, in new memory. */
  framed({ layout: { width, height, left, top }, margin }: CellFrame): Uint8ClampedArray<ArrayBuffer> {
    const { image } = this;
    if (image.width === width && image.height === height) return image.data.slice();
    const frame = new Int32Array(width * height).fill(solid(margin));
    const [from, to] = [Math.max(0, -left), Math.min(image.width, width - left)];
    for (let y = Math.max(0, -top); y < Math.min(image.height, height - top); y++) {
      frame.set(this.#pixels.subarray(y * image.width + from, y * image.width + to), (y + top) * width + left + from);
    }
    return new Uint8ClampedArray(frame.buffer);
  }

  #drawRun(cells: Int32Array, { cols, rows, cell }: Layout, row: number, first: number, end: number): void {
    const pixels = this.#pixels;
    const stamps = this.#stamps;
    const { width, height } = cell;
    const count = cols * rows;
    const stride = cols * width;
    const start = row * height * stride + first * width;
    const length = (end - first) * width;

    for (let at = row * cols + first, pixel = start; pixel < start + length; at++) {
      const stamp = (stamps[cells[at]] ??= toStamp(this.#tiles[cells[at]], width, stride));
      const color = solid(cells[at + (stamp.inverted ? count : count * 2)]);
      for (const stop = pixel + width; pixel < stop; pixel++) pixels[pixel] = color;
    }
    for (let line = start + stride; line < start + height * stride; line += stride) {
      if (length >= LONG_RUN) pixels.copyWithin(line, start, start + length);
      else for (let x = 0; x < length; x++) pixels[line + x] = pixels[start + x];
    }
    for (let at = row * cols + first, corner = start; corner < start + length; at++, corner += width) {
      stampCell(pixels, corner, stamps[cells[at]]!, cells[at + count], cells[at + count * 2]);
    }
  }
}

/** The columns, in the row that begins at `start`, where a run of changed cells begins or ends. */
function changedRuns(cells: Int32Array, previous: Int32Array, start: number, cols: number): number[] {
  const count = (cells.length / 3) | 0;
  const edges: number[] = [];
  let wasSame = true;
  for (let at = start, fg = at + count, bg = fg + count; at < start + cols; at++, fg++, bg++) {
    const isSame = ((cells[at] ^ previous[at]) | (cells[fg] ^ previous[fg]) | (cells[bg] ^ previous[bg])) === 0;
    if (isSame !== wasSame) edges.push(at - start);
    wasSame = isSame;
  }
  if (!wasSame) edges.push(cols);
  return edges;
}
