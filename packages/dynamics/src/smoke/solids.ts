import type { Cloth } from '../cloth/cloth.js';
import { mix } from '../maths.js';
import type { Obstacle } from '../obstacle.js';
import { STEP_SECONDS, type SmokeSetup } from '../setup.js';
import { coverPatch } from './footprint.js';
import type { Axes, Lattice } from './lattice.js';

/** Where a grid has no air: under its floor, in obstacles and in cloth, which moves. */
export class Solids {
  /** 1 in each solid cell, and 0 elsewhere. */
  readonly cells: Uint8Array;
  readonly #still: Uint8Array;
  /** How tightly cloth holds the air in a cell, from 0 to 1. */
  readonly #grip: Float32Array;
  readonly #velocity: Axes<Float32Array>;
  /** The cells that cloth is in. */
  readonly #touched: number[] = [];
  /** The cells, but for the floor's, that are always solid. */
  readonly #fixed: number[] = [];
  readonly #lattice: Lattice;
  readonly #setup: SmokeSetup;

  constructor(lattice: Lattice, setup: SmokeSetup, obstacles: readonly Obstacle[]) {
    this.#lattice = lattice;
    this.#setup = setup;
    this.#grip = lattice.field();
    this.#velocity = lattice.fields();
    const still = (this.#still = new Uint8Array(lattice.length));
    for (let start = 0; start < lattice.length; start += lattice.layer) still.fill(1, start, start + lattice.row);
    const { corner, cellSize } = setup;
    const place = (cell: number, axis: number) => corner[axis] + (cell - 0.5) * cellSize;
    for (const obstacle of obstacles)
      lattice.eachRow(lattice.all, (first, end, y, z) => {
        // With half a cell to spare, a wall that is thinner than a cell still stands.
        for (let at = first; at < end; at++)
          if (
            !still[at] &&
            obstacle.distanceTo(place(at - first + 1, 0), place(y, 1), place(z, 2)) <= cellSize * 0.501
          ) {
            still[at] = 1;
            this.#fixed.push(at);
          }
      });
    this.cells = still.slice();
  }

  /** Puts the cloths where they are now. */
  place(cloths: readonly Cloth[]): void {
    this.cells.set(this.#still);
    for (const at of this.#touched.splice(0)) this.#grip[at] = 0;
    for (const cloth of cloths) this.#stamp(cloth);
  }

  /** Makes the air on every face of a solid move as the solid does, and drags the air in porous cloth along. */
  hold(velocity: Axes<Float32Array>): void {
    const { nx, row, layer, length, strides } = this.#lattice;
    for (const [axis, faces] of velocity.entries()) {
      const [stride, own, cells] = [strides[axis], this.#velocity[axis], this.cells];
      for (const at of this.#touched) {
        const grip = this.#grip[at];
        if (cells[at] || !cells[at - stride]) faces[at] = mix(faces[at], own[at], grip);
        if (cells[at]) faces[at + stride] = own[at];
      }
      for (const at of this.#fixed) faces[at] = faces[at + stride] = 0;
    }
    for (let start = row + 1; start < length; start += layer) velocity[1].fill(0, start, start + nx);
  }

  /** Takes a field out of the solids. */
  clear(field: Float32Array): void {
    for (const at of this.#fixed) field[at] = 0;
    for (const at of this.#touched) if (this.cells[at]) field[at] = 0;
  }

  #stamp({ positions, velocities, setup: { columns, rows, porosity } }: Cloth): void {
    const { corner, cellSize, cells } = this.#setup;
    const box = new Int32Array(6);
    const patch = Array.from({ length: 12 }, () => 0);
    for (let quad = 0; quad < columns * (rows - 1); quad++) {
      if (quad % columns === columns - 1) continue;
      for (let at = 0; at < 12; at++)
        patch[at] = (positions[quad * 3 + (at < 6 ? at : at - 6 + columns * 3)] - corner[at % 3]) / cellSize + 0.5;
      coverPatch(patch, cells, box, () => this.#fill(box, 1 - porosity, velocities, quad * 3));
    }
  }

  #fill(box: Int32Array, grip: number, velocities: Float64Array, particle: number): void {
    const toCells = STEP_SECONDS / this.#setup.cellSize;
    for (let z = box[4]; z <= box[5]; z++)
      for (let y = box[2]; y <= box[3]; y++)
        for (let x = box[0]; x <= box[1]; x++) {
          const at = this.#lattice.at(x, y, z);
          if (this.cells[at] || this.#grip[at] >= grip) continue;
          if (this.#grip[at] === 0) this.#touched.push(at);
          this.#grip[at] = grip;
          if (grip === 1) this.cells[at] = 1;
          for (let axis = 0; axis < 3; axis++) this.#velocity[axis][at] = velocities[particle + axis] * toCells;
        }
  }
}
