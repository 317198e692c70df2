import { mix, noise } from '../maths.js';
import { STEP_SECONDS, type ClothSetup } from '../setup.js';
import type { Smoke } from '../smoke/smoke.js';

/** Kilograms a cubic metre. */
export const AIR_DENSITY = 1.2;
/** Cloth holds the cells beside it, so it feels the air this many cells to either side. */
const FEELER_CELLS = 3;
/** A coarse grid loses most of the hot air that gathers under cloth, so its lift is added: as of a layer this many widths deep. */
const HOT_LAYER = 0.7;
/** How far gusts turn the wind, as a share of its speed, and how many there are along the cloth's width. */
const GUSTS = 0.45;
const GUSTS_ACROSS = 3.6;

/** What the air does at each particle of a cloth. */
export class Breeze {
  /** A smoke's, inside one, and otherwise the cloth's own wind. */
  readonly velocities: Float64Array;
  /** The acceleration along the normal, from pressure and from the hot air beneath. */
  readonly loads: Float64Array;
  /** How much greater the pressure is behind it than in front, as lately taken up. */
  readonly pressures: Float64Array;
  readonly #setup: ClothSetup;

  constructor(setup: ClothSetup) {
    this.#setup = setup;
    this.loads = new Float64Array(setup.columns * setup.rows);
    this.pressures = this.loads.slice();
    this.velocities = new Float64Array(this.loads.length * 3);
  }

  feel(positions: Float64Array, normals: Float32Array, smokes: readonly Smoke[], time: number): void {
    const { velocities, loads, pressures } = this;
    const { wind, width, length, seed, position, weight } = this.#setup;
    const gust = Math.sqrt(wind[0] ** 2 + wind[1] ** 2 + wind[2] ** 2) * GUSTS;
    // The air that cloth shoves outweighs it, and pushes back a step late. Taken at once, that would make it thrash.
    const uptake = Math.min(0.15, weight / (AIR_DENSITY * Math.max(width, length)));
    const drifted = (at: number, axis: number) =>
      ((positions[at + axis] - position[axis] - wind[axis] * time * 0.5) / width) * GUSTS_ACROSS;

    for (let at = 0; at < positions.length; at += 3) {
      const smoke = smokes.find((each) => each.holds(positions[at], positions[at + 1], positions[at + 2]));
      for (let axis = 0; axis < 3; axis++) velocities[at + axis] = wind[axis];
      const { drop, lift } = smoke ? this.#feelSmoke(smoke, positions, normals, at) : { drop: 0, lift: 0 };
      pressures[at / 3] = mix(pressures[at / 3], drop, uptake);
      loads[at / 3] = ((pressures[at / 3] + lift) * AIR_DENSITY) / weight;
      for (let axis = 0; axis < 3 && gust > 0; axis++)
        velocities[at + axis] += gust * noise(drifted(at, 0), drifted(at, 1), drifted(at, 2), seed * 3 + axis);
    }
  }

  /** Writes the air's velocity, and gives the two pushes along the normal, for air of density 1. */
  #feelSmoke(smoke: Smoke, positions: Float64Array, normals: Float32Array, at: number) {
    const { lattice, air } = smoke;
    const toScene = smoke.setup.cellSize / STEP_SECONDS;
    let [drop, heat] = [0, 0];
    this.velocities.fill(0, at, at + 3);
    for (let side = -1; side <= 1; side += 2) {
      const x = smoke.cellOf(positions[at], 0) + normals[at] * side * FEELER_CELLS;
      const y = Math.max(smoke.cellOf(positions[at + 1], 1) + normals[at + 1] * side * FEELER_CELLS, 1);
      const z = smoke.cellOf(positions[at + 2], 2) + normals[at + 2] * side * FEELER_CELLS;
      if (side * normals[at + 1] < 0) heat = lattice.sample(smoke.temperature, x, y, z);
      drop -= side * lattice.sample(air.pressure, x, y, z);
      for (let axis = 0; axis < 3; axis++)
        this.velocities[at + axis] += (lattice.sample(air.middles[axis], x, y, z) * toScene) / 2;
    }
    const lift = heat * smoke.setup.lift * this.#setup.width * HOT_LAYER * normals[at + 1];
    return { drop: drop * toScene * toScene, lift };
  }
}
