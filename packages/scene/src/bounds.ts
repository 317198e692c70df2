/** A matrix of 16 numbers, column by column. */
export type Matrix = Float64Array;

export const identity = (): Matrix => Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/** A box along the axes. It starts empty. */
export class Bounds {
  readonly min = [Infinity, Infinity, Infinity];
  readonly max = [-Infinity, -Infinity, -Infinity];

  get empty(): boolean {
    return !(this.min[0] <= this.max[0]);
  }

  /** The origin when it is empty. */
  get center(): number[] {
    return this.min.map((low, axis) => (this.empty ? 0 : (low + this.max[axis]) / 2));
  }

  get size(): number[] {
    return this.min.map((low, axis) => (this.empty ? 0 : this.max[axis] - low));
  }

  /** Half its diagonal. */
  get radius(): number {
    return Math.hypot(...this.size) / 2;
  }

  /** Grows to hold a point, unless the point is not finite. */
  addPoint(x: number, y: number, z: number): this {
    if (!Number.isFinite(x + y + z)) return this;
    const { min, max } = this;
    if (x < min[0]) min[0] = x;
    if (y < min[1]) min[1] = y;
    if (z < min[2]) min[2] = z;
    if (x > max[0]) max[0] = x;
    if (y > max[1]) max[1] = y;
    if (z > max[2]) max[2] = z;
    return this;
  }

  /** Grows to hold another box, as moved by the matrix that starts at `matrices[at]`, if there is one. */
  add({ min, max, empty }: Bounds, matrices?: ArrayLike<number>, at = 0): this {
    if (empty) return this;
    if (!matrices) return this.addPoint(min[0], min[1], min[2]).addPoint(max[0], max[1], max[2]);
    for (let row = 0; row < 3; row++) {
      let low = matrices[at + 12 + row];
      let high = low;
      for (let axis = 0; axis < 3; axis++) {
        const factor = matrices[at + axis * 4 + row];
        low += factor * (factor < 0 ? max : min)[axis];
        high += factor * (factor < 0 ? min : max)[axis];
      }
      if (low < this.min[row]) this.min[row] = low;
      if (high > this.max[row]) this.max[row] = high;
    }
    return this;
  }
}
