import { clamp, ease } from '../maths.js';
import { Obstacle } from '../obstacle.js';
import { STEP_SECONDS, type ClothSetup } from '../setup.js';
import type { Smoke } from '../smoke/smoke.js';
import { AIR_DENSITY, Breeze } from './breeze.js';
import { Contacts } from './contacts.js';
import { layoutOf, startOf } from './layouts.js';
import { findNormals } from './normals.js';
import { weave, type Weave } from './weave.js';

/** A flat plate's drag coefficient. */
const DRAG = 1.2;
/** Air that slides along cloth drags it this share as hard. */
const SKIN_DRAG = 0.04;
/** A speed that is added to the air's, in metres a second, so that slow swinging dies away. */
const STILL_AIR = 0.5;
/** The normals are brought up to date once in this many substeps. */
const SUBSTEPS_A_ROUND = 4;
const [FEWEST_ROUNDS, MOST_ROUNDS] = [3, 64];

/** A sheet of particles, moved by position-based dynamics in many short steps of one round each. */
export class Cloth {
  /** In the scene, row by row. */
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  readonly normals: Float32Array<ArrayBuffer>;
  readonly #before: Float64Array;
  readonly #breeze: Breeze;
  readonly #weave: Weave;
  readonly #contacts: Contacts;
  readonly #substeps: number;

  constructor(
    readonly setup: ClothSetup,
    obstacles: readonly Obstacle[],
  ) {
    const { columns, rows, width, length, gravity, position, wind, weight } = setup;
    const layout = layoutOf(setup);
    this.positions = startOf(setup);
    this.velocities = new Float64Array(this.positions.length);
    this.#before = new Float64Array(this.positions.length);
    this.normals = new Float32Array(this.positions.length);
    findNormals(this.positions, columns, this.normals);
    this.#breeze = new Breeze(setup);
    this.#weave = weave(setup, layout);

    const rings = layout.supports.filter(({ shape }) => shape === 'ring');
    const own = rings.map(
      (ring) => new Obstacle({ ...ring, position: ring.position.map((part, axis) => part + position[axis]) }),
    );
    this.#contacts = new Contacts(setup, [...obstacles, ...own], this.#weave.free);
    // A thread stretches by its load times the square of a substep, so a fine, small or wind-blown cloth needs more.
    const blown = ((AIR_DENSITY / 2) * DRAG * SKIN_DRAG * (wind[0] ** 2 + wind[1] ** 2 + wind[2] ** 2)) / weight;
    const needed = Math.max(columns, rows) * Math.sqrt((gravity + blown) / Math.max(width, length)) * 0.24;
    this.#substeps = clamp(Math.ceil(needed / SUBSTEPS_A_ROUND), FEWEST_ROUNDS, MOST_ROUNDS) * SUBSTEPS_A_ROUND;
  }

  /** All that one step hands to the next. */
  get state(): (Float64Array | Float32Array)[] {
    return [this.positions, this.velocities, this.normals, this.#breeze.pressures];
  }

  step(time: number, smokes: readonly Smoke[]): void {
    const { positions, velocities } = this;
    const before = this.#before;
    const seconds = STEP_SECONDS / this.#substeps;
    // Cloth that hangs is damped for its first second and a half, so that it does not snap taut.
    const toSpeed = (1 - (this.setup.shape === 'sheet' ? 0 : 0.2 * (1 - ease(time / 1.5)) ** 2)) / seconds;
    this.#breeze.feel(positions, this.normals, smokes, time);
    for (let substep = 1; substep <= this.#substeps; substep++) {
      before.set(positions);
      this.#fly(seconds);
      for (const links of this.#weave.links) links.solve(positions);
      this.#contacts.solve(positions, before);
      for (let at = 0; at < positions.length; at++) velocities[at] = (positions[at] - before[at]) * toSpeed;
      if (substep % SUBSTEPS_A_ROUND === 0) findNormals(positions, this.setup.columns, this.normals);
    }
  }

  /** Gravity, pressure and drag. Drag only ever brings a particle nearer to the air's speed, so any wind is stable. */
  #fly(seconds: number): void {
    const { positions, velocities, normals } = this;
    const { gravity, weight, porosity } = this.setup;
    const { velocities: air, loads } = this.#breeze;
    const { free } = this.#weave;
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
