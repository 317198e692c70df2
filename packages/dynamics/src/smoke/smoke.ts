import type { Cloth } from '../cloth/cloth.js';
import type { Obstacle } from '../obstacle.js';
import { STEP_SECONDS, type SmokeSetup } from '../setup.js';
import { Air } from './air.js';
import { Carrier } from './carrier.js';
import { emit } from './emit.js';
import { Lattice, type Region } from './lattice.js';
import { Solids } from './solids.js';
import { push, Swirl } from './swirl.js';

/** Less density or temperature than this is dropped, so that the work stays where the smoke is. */
const TRACE = 0.001;
/** A step's push at `vorticity` 1, for each unit of curl across two cells. */
const SWIRL = 0.13;

/** A grid of air that carries smoke and heat. */
export class Smoke {
  readonly lattice: Lattice;
  readonly density: Float32Array;
  readonly temperature: Float32Array;
  readonly air: Air;
  readonly solids: Solids;
  readonly #carrier: Carrier;
  readonly #swirl: Swirl;

  constructor(
    readonly setup: SmokeSetup,
    obstacles: readonly Obstacle[],
  ) {
    const lattice = (this.lattice = new Lattice(setup.cells));
    this.density = lattice.field();
    this.temperature = lattice.field();
    this.air = new Air(
      lattice,
      setup.wind.map((part) => (part * STEP_SECONDS) / setup.cellSize),
    );
    this.solids = new Solids(lattice, setup, obstacles);
    this.air.setSolids(this.solids.cells);
    this.#carrier = new Carrier(lattice, this.air.middles, this.solids.cells);
    this.#swirl = new Swirl(lattice);
  }

  /** All that one step hands to the next. */
  get state(): Float32Array[] {
    return [this.density, this.temperature, this.air.pressure, ...this.air.velocity, ...this.air.middles];
  }

  /** A coordinate of the scene, as the lattice's. */
  cellOf(coordinate: number, axis: number): number {
    return (coordinate - this.setup.corner[axis]) / this.setup.cellSize + 0.5;
  }

  /** Whether a point of the scene is in its box. */
  holds(x: number, y: number, z: number): boolean {
    return this.#spans(x, 0) && this.#spans(y, 1) && this.#spans(z, 2);
  }

  step(time: number, cloths: readonly Cloth[]): void {
    const { air, solids, density, temperature, setup } = this;
    if (cloths.length > 0) {
      solids.place(cloths);
      air.setSolids(solids.cells);
      solids.clear(density);
      solids.clear(temperature);
    }
    air.advect();
    for (const emitter of setup.emitters) emit(this, emitter, time);
    const filled = this.#liftAndFade();
    this.#swirl.stir(air, filled, density, setup.vorticity * SWIRL);
    solids.hold(air.velocity);
    air.project(solids.cells);
    const fastest = air.settle();
    this.#carrier.carry([density, temperature], this.lattice.grown(filled, Math.ceil(fastest)));
  }

  #spans(coordinate: number, axis: number): boolean {
    const cell = this.cellOf(coordinate, axis);
    return cell > 0 && cell < this.setup.cells[axis] + 1;
  }

  /** Hot air rises and cools, and smoke thins. Gives the region where either is left. */
  #liftAndFade(): Region {
    const { lattice, density, temperature, setup } = this;
    const up = this.air.velocity[1];
    const lift = (setup.lift * STEP_SECONDS ** 2) / setup.cellSize;
    const [thinned, cooled] = [setup.dissipation, setup.cooling].map((rate) => 1 / (1 + rate * STEP_SECONDS));
    const filled = Int32Array.of(1e6, -1e6, 1e6, -1e6, 1e6, -1e6);
    lattice.eachRow(lattice.all, (first, end, y, z) => {
      for (let at = first; at < end; at++) {
        if (density[at] + temperature[at] === 0) continue;
        density[at] = density[at] < TRACE ? 0 : density[at] * thinned;
        temperature[at] = temperature[at] < TRACE ? 0 : temperature[at] * cooled;
        push(up, at, lattice.row, temperature[at] * lift);
        include(filled, 0, at - first + 1);
        include(filled, 2, y);
        include(filled, 4, z);
      }
    });
    return filled;
  }
}

function include(region: Region, side: number, cell: number): void {
  if (cell < region[side]) region[side] = cell;
  if (cell > region[side + 1]) region[side + 1] = cell;
}
