import type { Setup } from '../setup.js';
import { Simulation } from '../simulation.js';
import { shownOf } from '../smoke/shown.js';

/** A state of a simulation. */
export interface Goal {
  readonly setup: Setup;
  /** The steps before time 0. */
  readonly warmup: number;
  /** The same text for the same `setup` and `warmup`. */
  readonly key: string;
  /** Counted from the start of the warm-up. */
  readonly step: number;
}

type Floats = Float32Array<ArrayBuffer>;

/** What there is to show of a state. */
export interface Report extends Pick<Goal, 'key' | 'step'> {
  readonly smokes: readonly { density: Floats; temperature: Floats }[];
  /** From each cloth's `position`, so that 32 bits are enough far from the origin. */
  readonly cloths: readonly { positions: Floats; normals: Floats }[];
  /** How long it took to get there from the last report. */
  readonly milliseconds: number;
}

/** A long way is gone in stints, so that the screen shows it and a new goal is heard. */
const STINT_MS = 30;

/** Takes a simulation to any step: on from where it is, or again from time 0. */
export class Timeline {
  #running: { key: string; simulation: Simulation; rewind?: () => void } | undefined;

  /** Goes towards a goal for one stint. */
  approach({ setup, warmup, key, step }: Goal): Report {
    const began = performance.now();
    if (this.#running?.key !== key) this.#running = { key, simulation: new Simulation(setup) };
    const running = this.#running;
    const { simulation } = running;
    if (simulation.steps > step) running.rewind?.();
    while (simulation.steps < step) {
      if (simulation.steps === warmup) running.rewind ??= simulation.save();
      simulation.step();
      if (performance.now() - began > STINT_MS) break;
    }
    return {
      key,
      step: simulation.steps,
      smokes: simulation.smokes.map(shownOf),
      cloths: simulation.cloths.map(({ positions, normals, setup: { position } }) => ({
        positions: Float32Array.from(positions.map((part, at) => part - position[at % 3])),
        normals: normals.slice(),
      })),
      milliseconds: performance.now() - began,
    };
  }
}
