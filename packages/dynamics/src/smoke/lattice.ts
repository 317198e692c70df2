import { clamp } from '../maths.js';
import type { Point } from '../setup.js';

/** The first and the last cell along x, then y, then z. */
export type Region = Int32Array;

/** Something for each of x, y and z. */
export type Axes<T> = readonly [T, T, T];

/**
 * How a grid lies in its arrays. Cells run from 1 to their count, inside a border of one cell that stands for the
 * world outside, so that no loop has to test for an edge. A cell's middle has whole coordinates.
 */
export class Lattice {
  readonly nx: number;
  readonly ny: number;
  readonly nz: number;
  /** From a cell to the next along y, and along z. */
  readonly row: number;
  readonly layer: number;
  readonly strides: Axes<number>;
  readonly length: number;

  constructor(readonly cells: Point) {
    // As integers, for the compiler: an array that has ever held a fraction gives floats.
    this.nx = cells[0] | 0;
    this.ny = cells[1] | 0;
    this.nz = cells[2] | 0;
    this.row = this.nx + 2;
    this.layer = this.row * (this.ny + 2);
    this.strides = [1, this.row, this.layer];
    this.length = this.layer * (this.nz + 2);
  }

  field(): Float32Array<ArrayBuffer> {
    return new Float32Array(this.length);
  }

  fields(): Axes<Float32Array> {
    return [this.field(), this.field(), this.field()];
  }

  at(x: number, y: number, z: number): number {
    return x + y * this.row + z * this.layer;
  }

  /** The cells of the grid whose middles are between two corners. */
  between(low: Point, high: Point): Region {
    const { cells } = this;
    return Int32Array.from(
      cells.flatMap((count, axis) => [
        clamp(Math.ceil(low[axis]), 1, count + 1),
        clamp(Math.floor(high[axis]), 0, count),
      ]),
    );
  }

  grown(region: Region, by: number): Region {
    return this.between(
      [region[0] - by, region[2] - by, region[4] - by],
      [region[1] + by, region[3] + by, region[5] + by],
    );
  }

  get all(): Region {
    return Int32Array.of(1, this.nx, 1, this.ny, 1, this.nz);
  }

  /** Visits the rows of a region, each with its first place in the arrays and the one after its last. */
  eachRow(region: Region, visit: (first: number, end: number, y: number, z: number) => void): void {
    for (let z = region[4]; z <= region[5]; z++)
      for (let y = region[2]; y <= region[3]; y++) visit(this.at(region[0], y, z), this.at(region[1] + 1, y, z), y, z);
  }

  /** A field's value at any point, from the eight cells around it. */
  sample(field: Float32Array, x: number, y: number, z: number): number {
    const { row, layer } = this;
    x = clamp(x, 0, this.nx + 0.999);
    y = clamp(y, 0, this.ny + 0.999);
    z = clamp(z, 0, this.nz + 0.999);
    const i = x | 0;
    const j = y | 0;
    const k = z | 0;
    const at = i + j * row + k * layer;
    const near = blend(field, at, row, x - i, y - j);
    return near + (blend(field, at + layer, row, x - i, y - j) - near) * (z - k);
  }
}

function blend(field: Float32Array, at: number, row: number, across: number, up: number): number {
  const low = field[at] + (field[at + 1] - field[at]) * across;
  return low + (field[at + row] + (field[at + row + 1] - field[at + row]) * across - low) * up;
}
