import type { Vector, Volume } from '../../../scene/src/index.js';

/** The first and the last cell along each axis. */
export type Spans = readonly (readonly [first: number, last: number])[];

/** The cells of an axis, nearest to a light first, each with its way to the light in cells. */
function outwards([first, last]: Spans[number], light: number) {
  const cells = Int32Array.from({ length: Math.max(last - first + 1, 0) }, (_, at) => first + at);
  cells.sort((a, b) => Math.abs(light - a) - Math.abs(light - b));
  const ways = Float64Array.from(cells, (cell) => light - cell);
  // The nearest cell has no neighbour on the light's side.
  const pulls = ways.map((way) => (Math.abs(way) <= 0.5 ? 1e-9 : Math.abs(way)));
  return { cells, ways, pulls, signs: Int32Array.from(ways, Math.sign) };
}

/** Finds how much of a light gets through a volume to each cell, in one pass outwards from the light. */
export class Sweep {
  readonly cells: Vector;
  /** What `from` found. */
  readonly reached: Float32Array;
  readonly #volume: Volume;
  readonly #stride: number;
  /** The share of the light that leaves each cell, inside a border. */
  readonly #passed: Float32Array;

  /** It has a cell for every `stride` of the volume's, along each axis. */
  constructor(volume: Volume, stride: number) {
    this.#volume = volume;
    this.#stride = stride;
    const [nx, ny, nz] = (this.cells = volume.cells.map((count) => Math.ceil(count / stride)));
    this.reached = new Float32Array(nx * ny * nz);
    this.#passed = new Float32Array((nx + 2) * (ny + 2) * (nz + 2));
  }

  /**
   * A cell's light comes through its three neighbours on the light's side, each as far as it faces the light. `light`
   * is in cells, and `sides` are a cell's in the scene.
   */
  from(light: Vector, spans: Spans, sides: Vector): void {
    const { density, extinction, cells: fine } = this.#volume;
    const { reached } = this;
    const passed = this.#passed.fill(1);
    const [nx, ny, stride] = [this.cells[0] | 0, this.cells[1] | 0, this.#stride | 0];
    const row = nx + 2;
    const layer = row * (ny + 2);
    const [{ cells: xs, ways, pulls, signs }, ys, zs] = spans.map((span, axis) => outwards(span, light[axis]));
    for (let k = 0; k < zs.cells.length; k++)
      for (let j = 0; j < ys.cells.length; j++) {
        const y = ys.cells[j];
        const z = zs.cells[k];
        const start = 1 + (y + 1) * row + (z + 1) * layer;
        const to = (y + z * ny) * nx;
        const from = ((y + z * fine[1]) * fine[0] * stride) | 0;
        const [pullY, pullZ, stepY, stepZ] = [ys.pulls[j], zs.pulls[k], ys.signs[j] * row, zs.signs[k] * layer];
        const aside = (ys.ways[j] * sides[1]) ** 2 + (zs.ways[k] * sides[2]) ** 2;
        for (let i = 0; i < xs.length; i++) {
          const x = xs[i];
          const at = start + x;
          const share = 1 / (pulls[i] + pullY + pullZ);
          const arrives =
            passed[at + signs[i]] * (pulls[i] * share) +
            (passed[at + stepY] * pullY + passed[at + stepZ] * pullZ) * share;
          const thickness = density[from + x * stride];
          let half = 1;
          if (thickness > 0) {
            const way = ways[i] * sides[0];
            const depth = thickness * extinction * Math.sqrt(way * way + aside) * Math.min(share, 1) * 0.5;
            half = 1 / (1 + depth * (1 + depth * (0.5 + depth * (1 / 6))));
          }
          reached[to + x] = arrives * half;
          passed[at] = arrives * (half * half);
        }
      }
  }
}
