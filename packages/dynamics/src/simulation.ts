import { Cloth } from './cloth/cloth.js';
import { Obstacle } from './obstacle.js';
import { STEP_SECONDS, type Setup } from './setup.js';
import { Smoke } from './smoke/smoke.js';

/** Smokes and cloths that push each other, stepped at a fixed rate. It needs no DOM. */
export class Simulation {
  readonly smokes: readonly Smoke[];
  readonly cloths: readonly Cloth[];
  /** How many steps it has taken. */
  steps = 0;

  constructor(setup: Setup) {
    const obstacles = setup.obstacles.map((each) => new Obstacle(each));
    this.smokes = setup.smokes.map((each) => new Smoke(each, obstacles));
    this.cloths = setup.cloths.map((each) => new Cloth(each, obstacles));
  }

  /** Every array that the next step depends on. */
  get state(): (Float32Array | Float64Array)[] {
    return [...this.smokes, ...this.cloths].flatMap(({ state }) => state);
  }

  /** Moves on by a thirtieth of a second. */
  step(): void {
    const time = this.steps++ * STEP_SECONDS;
    for (const cloth of this.cloths) cloth.step(time, this.smokes);
    for (const smoke of this.smokes) smoke.step(time, this.cloths);
  }

  /** Remembers this moment, and gives the function that comes back to it. */
  save(): () => void {
    const { steps } = this;
    const copies = this.state.map((array) => array.slice());
    return () => {
      this.steps = steps;
      this.state.forEach((array, at) => array.set(copies[at]));
    };
  }
}
