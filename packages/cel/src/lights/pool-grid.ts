import type { PoolLight } from '../../../scene/src/index.js';

const MAX_CELLS = 65_536;
const MAX_CELLS_A_SIDE = 250;
const CELLS_IN_A_RANGE = 12;
export const ENTRIES_A_PAGE = 12;

/**
 * Which pools reach each cell of a grid in the scene's space, so that a pixel pays only for those near it. The outer
 * cells go on for ever. A cell is four words with three 10-bit entries each, dealt to the words in turn; an entry is one
 * more than the pool's number. Crowded cells go on in further pages, which are stacked along z.
 */
export class PoolGrid {
  readonly corner: number[];
  readonly cellSize: number;
  /** Cells along each axis. */
  readonly size: number[];
  words: Int32Array;
  pages = 1;
  readonly #counts: Uint16Array;

  constructor(pools: readonly PoolLight[]) {
    // One vast pool should not make the cells coarse for the rest.
    const usual = pools.map(({ range }) => range).sort((a, b) => a - b)[(pools.length - 1) >> 1];
    const ends = (side: number) =>
      [0, 1, 2].map(
        (axis) =>
          side * Math.max(...pools.map(({ position, range }) => side * position[axis] + Math.min(range, usual))),
      );
    const low = ends(-1);
    const extent = ends(1).map((high, axis) => high - low[axis]);
    const sizeFor = (cell: number) => extent.map((length) => Math.ceil(length / cell) + 2);
    let cellSize = Math.max(usual / CELLS_IN_A_RANGE, Math.max(...extent) / MAX_CELLS_A_SIDE);
    while (sizeFor(cellSize).reduce((cells, side) => cells * side) > MAX_CELLS) cellSize *= 1.1;
    this.cellSize = cellSize;
    this.corner = low.map((start) => start - cellSize);
    this.size = sizeFor(cellSize);
    this.#counts = new Uint16Array(this.size[0] * this.size[1] * this.size[2]);
    this.words = new Int32Array(this.#counts.length * 4);
    for (const [index, pool] of pools.entries()) this.#enter(pool, index + 1);
  }

  #enter({ position, range }: PoolLight, entry: number): void {
    const { size, corner, cellSize } = this;
    const [x, y, z] = position.map((part, axis) => (part - corner[axis]) / cellSize);
    /** The cells along an axis that lie within the root of `squared` from `middle`. */
    const span = (axis: number, middle: number, squared: number) =>
      [-1, 1].map((side) => Math.min(size[axis] - 1, Math.max(0, Math.floor(middle + side * Math.sqrt(squared)))));
    const gap = (cell: number, middle: number) => Math.max(0, cell - middle, middle - cell - 1) ** 2;

    const whole = (range / cellSize) ** 2;
    for (let [k, lastK] = span(2, z, whole); k <= lastK; k++) {
      const slice = Math.max(0, whole - gap(k, z));
      for (let [j, lastJ] = span(1, y, slice); j <= lastJ; j++) {
        const row = Math.max(0, slice - gap(j, y));
        for (let [i, lastI] = span(0, x, row); i <= lastI; i++) this.#append((k * size[1] + j) * size[0] + i, entry);
      }
    }
  }

  #append(cell: number, entry: number): void {
    const cells = this.#counts.length;
    const count = this.#counts[cell]++;
    const page = Math.floor(count / ENTRIES_A_PAGE);
    if (page === this.pages) {
      const grown = new Int32Array(++this.pages * cells * 4);
      grown.set(this.words);
      this.words = grown;
    }
    const place = count % ENTRIES_A_PAGE;
    this.words[(page * cells + cell) * 4 + (place & 3)] |= entry << ((place >> 2) * 10);
  }
}
