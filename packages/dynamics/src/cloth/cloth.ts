import { Obstacle } from '../obstacle.js';
import { STEP_SECONDS, type ClothSetup } from '../setup.js';
import type { Smoke } from '../smoke/smoke.js';
import { AIR_DENSITY, Breeze } from './breeze.js';
import { Contacts } from './contacts.js';
import { layoutOf, startOf } from './layouts.js';
import { Links, pairsAt } from './links.js';
import { findNormals } from './normals.js';

/** A flat plate's drag coefficient. */
const DRAG = 1.2;
/** Air that slides along cloth drags it this share as hard. */
const SKIN_DRAG = 0.025;
/** A speed that is added to the air's, in metres a second, so that slow swinging dies away. */
const STILL_AIR = 0.5;
const SHEAR_STIFFNESS = 0.25;

/** A sheet of particles, moved by position-based dynamics in many short steps of one round each. */
export class Cloth {
  /** In the scene, row by row. */
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  readonly normals: Float32Array<ArrayBuffer>;
  readonly #before: Float64Array;
  readonly #breeze: Breeze;
  /** 0 for a particle that is pinned. */
  readonly #free: Uint8Array;
  readonly #links: Links[];
  readonly #contacts: Contacts;
  readonly #substeps: number;

  constructor(
    readonly setup: ClothSetup,
    obstacles: readonly Obstacle[],
  ) {
    const { columns, rows, position } = setup;
    const layout = layoutOf(setup);
    const cells = Array.from({ length: columns * rows }, (_, at) => [at % columns, Math.floor(at / columns)]);
    const moved = (point: readonly number[]) => point.map((part, axis) => part + position[axis]);
    this.positions = startOf(setup);
    this.velocities = new Float64Array(this.positions.length);
    this.#before = new Float64Array(this.positions.length);
    this.#breeze = new Breeze(setup);
    this.normals = new Float32Array(this.positions.length);
    findNormals(this.positions, columns, this.normals);

    const tethers = cells.flatMap(([x, y], at) =>
      layout.bearers(x, y).map(([column, row]) => [at, row * columns + column]),
    );
    const free = (this.#free = new Uint8Array(cells.length).fill(1));
    for (const [, pin] of tethers) free[pin] = 0;
    this.#substeps = Math.max(12, Math.ceil(Math.max(columns, rows) * 0.45));
    this.#links = [
      new Links(pairsAt(setup, [2, 0], [0, 2]), setup, { free, stiffness: setup.stiffness ** 2 }),
      new Links(pairsAt(setup, [1, 1], [-1, 1]), setup, { free, stiffness: SHEAR_STIFFNESS }),
      // No particle gets farther from a pin than the cloth between them is long, however few rounds there are.
      new Links(tethers, setup, { free, stiffness: 1, onlyPulls: true }),
      new Links(pairsAt(setup, [1, 0], [0, 1]), setup, { free, stiffness: 1 }),
    ];
    const rings = layout.supports.filter(({ shape }) => shape === 'ring');
    const own = rings.map((ring) => new Obstacle({ ...ring, position: moved(ring.position) }));
    this.#contacts = new Contacts(setup, [...obstacles, ...own], free);
  }

  /** All that one step hands to the next. */
  get state(): (Float64Array | Float32Array)[] {
    return [this.positions, this.velocities, this.normals, this.#breeze.loads];
  }

  step(time: number, smokes: readonly Smoke[]): void {
    const { positions, velocities } = this;
    const before = this.#before;
    const seconds = STEP_SECONDS / this.#substeps;
    this.#breeze.feel(positions, this.normals, smokes, time);
    for (let substep = 0; substep < this.#substeps; substep++) {
      before.set(positions);
      this.#fly(seconds);
      for (const links of this.#links) links.solve(positions);
      this.#contacts.solve(positions, before);
      for (let at = 0; at < positions.length; at++) velocities[at] = (positions[at] - before[at]) / seconds;
      if (substep % 4 === 3) findNormals(positions, this.setup.columns, this.normals);
    }
    findNormals(positions, this.setup.columns, this.normals);
  }

  /** Gravity, pressure and drag. Drag only ever brings a particle nearer to the air's speed, so any wind is stable. */
  #fly(seconds: number): void {
    const { positions, velocities, normals } = this;
    const { gravity, weight, porosity } = this.setup;
    const { velocities: air, loads } = this.#breeze;
    const free = this.#free;
    const drag = ((AIR_DENSITY / 2) * DRAG * seconds * (1 - porosity * 0.8)) / weight;
    for (let particle = 0, at = 0; particle < free.length; particle++, at += 3) {
      if (!free[particle]) continue;
      velocities[at + 1] -= gravity * seconds;
      const x = air[at] - velocities[at];
      const y = air[at + 1] - velocities[at + 1];
      const z = air[at + 2] - velocities[at + 2];
      const pull = drag * (Math.sqrt(x * x + y * y + z * z) + STILL_AIR);
      const along = (pull * SKIN_DRAG) / (1 + pull * SKIN_DRAG);
      const across =
        (pull / (1 + pull) - along) * (x * normals[at] + y * normals[at + 1] + z * normals[at + 2]) +
        (loads[particle] * seconds) / (1 + pull);
      positions[at] += (velocities[at] + x * along + normals[at] * across) * seconds;
      positions[at + 1] += (velocities[at + 1] + y * along + normals[at + 1] * across) * seconds;
      positions[at + 2] += (velocities[at + 2] + z * along + normals[at + 2] * across) * seconds;
    }
  }
}
