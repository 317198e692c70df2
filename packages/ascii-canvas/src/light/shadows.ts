import { OPAQUE, type GlyphGridData } from '../grid/cells.js';

/** Slopes are fractions of small whole numbers, so a difference below this is only rounding. */
const TIE = 1e-9;

/**
 * Finds the cells that can be seen from one cell, by symmetric shadowcasting: a floor is seen if a line between the two
 * centres is clear, and a wall if any of it is. Each quarter of the view is scanned line by line, away from the eye.
 */
export class Sight {
  /** The first `count` pairs are the column and row of a cell that was seen. A cell may come twice. */
  cells = new Int32Array(1024);
  count = 0;
  #flags: Uint8Array = new Uint8Array();
  #cols = 0;
  #reach = 0;
  // The quarter being scanned. `depth` runs away from the eye along one axis, and `side` along the other.
  #isUpright = false;
  #sign = 1;
  #eyeDepth = 0;
  #eyeSide = 0;
  #lastDepth = 0;
  #sides = 0;

  /** The eye may be outside the grid, where nothing is opaque. */
  look({ cols, rows, flags }: GlyphGridData, x: number, y: number, reach: number): void {
    this.count = 0;
    this.#flags = flags;
    this.#cols = cols;
    this.#reach = reach;
    if (x >= 0 && x < cols && y >= 0 && y < rows) this.#see(x, y);
    for (let quarter = 0; quarter < 4; quarter++) {
      const isUpright = (this.#isUpright = quarter < 2);
      const sign = (this.#sign = quarter % 2 ? 1 : -1);
      const eye = (this.#eyeDepth = isUpright ? y : x);
      const lines = isUpright ? rows : cols;
      this.#eyeSide = isUpright ? x : y;
      this.#sides = isUpright ? cols : rows;
      this.#lastDepth = Math.min(reach, sign > 0 ? lines - 1 - eye : eye);
      this.#scan(Math.max(1, sign > 0 ? -eye : eye - lines + 1), -1, 1);
    }
  }

  #see(x: number, y: number): void {
    if (this.count * 2 === this.cells.length) {
      const grown = new Int32Array(this.cells.length * 2);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells[this.count * 2] = x;
    this.cells[this.count++ * 2 + 1] = y;
  }

  /** Scans between two slopes, from a depth outwards. A wall splits the view, and the part before it is scanned first. */
  #scan(firstDepth: number, from: number, to: number): void {
    const isUpright = this.#isUpright;
    const eyeSide = this.#eyeSide;
    for (let depth = firstDepth; depth <= this.#lastDepth; depth++) {
      const line = this.#eyeDepth + depth * this.#sign;
      const chord = Math.floor(Math.sqrt(this.#reach * this.#reach - depth * depth));
      const first = Math.max(Math.floor(depth * from + 0.5 + TIE), -chord, -eyeSide);
      const last = Math.min(Math.ceil(depth * to - 0.5 - TIE), chord, this.#sides - 1 - eyeSide);
      let afterWall = false;
      for (let side = first; side <= last; side++) {
        const x = isUpright ? eyeSide + side : line;
        const y = isUpright ? line : eyeSide + side;
        const isWall = (this.#flags[y * this.#cols + x] & OPAQUE) !== 0;
        if (isWall || (side >= depth * from - TIE && side <= depth * to + TIE)) this.#see(x, y);
        if (isWall === afterWall) continue;
        const edge = (side - 0.5) / depth;
        if (!isWall) from = edge;
        else if (side > first) this.#scan(depth + 1, from, edge);
        afterWall = isWall;
      }
      if (afterWall) return;
    }
  }
}
