import { clamp } from '../maths.js';
import type { Point } from '../setup.js';
import type { Axes, Lattice } from './lattice.js';
import { Multigrid, type PressureSolver } from './pressure/multigrid.js';
import { Pockets } from './pressure/pockets.js';

/** The share of the divergence that a projection may leave. */
const RESIDUAL = 0.0095;
/** The share of the way back to the wind that the air goes in a step. */
const CALMING = 0.006;
/** Air that moves less than this in all, as most does, is a blend of itself and its three upwind neighbours. */
const SLOW = 1;

/** The moving air of a grid, in cells a step. The floor is shut, and the sides and the top are open. */
export class Air {
  /** Along each axis, on the low face of each cell. */
  readonly velocity: Axes<Float32Array>;
  /** The same in the middles of the cells, as of the last `settle`. */
  readonly middles: Axes<Float32Array>;
  readonly pressure: Float32Array;
  solver: PressureSolver;
  readonly #pockets: Pockets;
  readonly #scratch: Float32Array;
  readonly #source: Float32Array;
  readonly #lattice: Lattice;
  readonly #wind: Point;
  readonly #fastest: number;

  constructor(lattice: Lattice, wind: Point) {
    this.#lattice = lattice;
    this.#fastest = Math.max(...lattice.cells) / 4;
    this.#wind = wind.map((part) => clamp(part, -this.#fastest, this.#fastest));
    this.velocity = lattice.fields();
    this.middles = lattice.fields();
    for (const fields of [this.velocity, this.middles]) fields.forEach((field, axis) => field.fill(this.#wind[axis]));
    this.pressure = lattice.field();
    this.#scratch = lattice.field();
    this.#source = lattice.field();
    this.solver = new Multigrid(lattice);
    this.#pockets = new Pockets(lattice);
  }

  setSolids(solid: Uint8Array): void {
    this.solver.setSolids(solid);
    this.#pockets.find(solid);
  }

  /** Carries the air along itself, by looking back along its way. */
  advect(): void {
    for (const axis of [0, 1, 2]) this.#advect(axis);
  }

  /** Makes as much air leave each cell as enters it. */
  project(solid: Uint8Array): void {
    const { pressure } = this;
    const { row, layer, all, strides } = this.#lattice;
    const [east, up, south] = this.velocity;
    const source = this.#source;
    this.#lattice.eachRow(all, (first, end) => {
      for (let at = first; at < end; at++) {
        if (solid[at]) source[at] = pressure[at] = 0;
        else source[at] = east[at] - east[at + 1] + up[at] - up[at + row] + south[at] - south[at + layer];
      }
    });
    this.#pockets.balance(source);
    this.solver.solve(pressure, source, RESIDUAL);
    this.velocity.forEach((faces, axis) => pushAway(faces, pressure, solid, strides[axis]));
  }

  /** Works out `middles`, and gives the highest speed along any axis. */
  settle(): number {
    const speeds = this.velocity.map((faces, axis) =>
      average(this.#lattice, faces, this.middles[axis], this.#lattice.strides[axis], this.#fastest),
    );
    return Math.max(...speeds);
  }

  #advect(axis: number): void {
    const lattice = this.#lattice;
    const { row, layer } = lattice;
    const [faces, before, back] = [this.velocity[axis], this.#scratch, lattice.strides[axis]];
    const [east, up, south] = this.middles;
    const [blown, limit] = [this.#wind[axis] * CALMING, this.#fastest];
    const region = lattice.all;
    before.set(faces);
    for (let z = 1; z <= region[5]; z++)
      for (let y = 1; y <= region[3]; y++)
        for (let x = 1, at = lattice.at(1, y, z), last = region[1]; x <= last; x++, at++) {
          const u = (east[at] + east[at - back]) * 0.5;
          const v = (up[at] + up[at - back]) * 0.5;
          const w = (south[at] + south[at - back]) * 0.5;
          const here = before[at];
          const carried =
            Math.abs(u) + Math.abs(v) + Math.abs(w) < SLOW
              ? here +
                Math.abs(u) * (before[u > 0 ? at - 1 : at + 1] - here) +
                Math.abs(v) * (before[v > 0 ? at - row : at + row] - here) +
                Math.abs(w) * (before[w > 0 ? at - layer : at + layer] - here)
              : clamp(lattice.sample(before, x - u, y - v, z - w), -limit, limit);
          faces[at] = carried * (1 - CALMING) + blown;
        }
    // Air leaves by the far side as it came to it.
    region[axis * 2] = region[axis * 2 + 1];
    lattice.eachRow(region, (first, end) => {
      for (let at = first; at < end; at++)
        faces[at + back] = faces[at] > 0 ? faces[at] : faces[at + back] * (1 - CALMING) + blown;
    });
  }
}

/** Gives the highest speed. */
function average(lattice: Lattice, faces: Float32Array, middles: Float32Array, stride: number, limit: number): number {
  const { nx, ny, nz } = lattice;
  let most = 0;
  for (let z = 1; z <= nz; z++)
    for (let y = 1; y <= ny; y++)
      for (let at = lattice.at(1, y, z), end = at + nx; at < end; at++) {
        const speed = (faces[at] + faces[at + stride]) * 0.5;
        middles[at] = speed;
        if (Math.abs(speed) <= most) continue;
        middles[at] = clamp(speed, -limit, limit);
        most = Math.abs(middles[at]);
      }
  return most;
}

function pushAway(faces: Float32Array, pressure: Float32Array, solid: Uint8Array, stride: number): void {
  for (let at = stride; at < faces.length; at++)
    if (!(solid[at] | solid[at - stride])) faces[at] -= pressure[at] - pressure[at - stride];
}
