import type { Lattice } from '../lattice.js';
import { Level, neighbours } from './level.js';

/** Far more than it takes. It only bounds the time of a step. */
const MAX_ROUNDS = 40;

/** Finds the pressure whose gradient takes the divergence out of the air. */
export interface PressureSolver {
  /** Takes the cells, the border's too, that hold no air. */
  setSolids(solid: Uint8Array): void;
  /** Improves `pressure` until the residual is at most `share` of `source`, both as the root of the sum of squares. */
  solve(pressure: Float32Array, source: Float32Array, share: number): void;
}

/** Conjugate gradients, with a multigrid cycle as the preconditioner. */
export class Multigrid implements PressureSolver {
  readonly #finest: Level;
  readonly #direction: Float32Array;
  readonly #effect: Float32Array;

  constructor(lattice: Lattice) {
    this.#finest = new Level(lattice);
    this.#direction = lattice.field();
    this.#effect = lattice.field();
  }

  setSolids(solid: Uint8Array): void {
    const { lattice, faces } = this.#finest;
    for (const [axis, open] of faces.entries()) {
      const stride = lattice.strides[axis];
      for (let at = stride; at < solid.length; at++) open[at] = solid[at] | solid[at - stride] ? 0 : 1;
    }
    this.#finest.build();
  }

  solve(pressure: Float32Array, source: Float32Array, share: number): void {
    const { source: residual, value: guess } = this.#finest;
    const [direction, effect] = [this.#direction, this.#effect];
    const whole = dot(source, source);
    this.#apply(pressure);
    residual.set(source);
    let left = subtract(residual, effect, 1);
    if (left > whole) {
      // The last step's pressure is a worse start than none.
      pressure.fill(0);
      residual.set(source);
      left = whole;
    }
    for (let round = 0, before = Infinity; left > whole * share * share && round < MAX_ROUNDS; round++) {
      this.#finest.cycle();
      const agreement = dot(residual, guess);
      if (round === 0) direction.set(guess);
      else turn(direction, guess, agreement / before);
      const stride = agreement / this.#apply(direction);
      if (!(stride > 0 && stride < Infinity)) return;
      subtract(pressure, direction, -stride);
      left = subtract(residual, effect, stride);
      before = agreement;
    }
  }

  /** Writes the equation's left side for a field to `#effect`, and gives the dot product of the two. */
  #apply(field: Float32Array): number {
    const { diagonal, lattice } = this.#finest;
    const { row, layer, length } = lattice;
    const effect = this.#effect;
    let sum = 0;
    for (let at = layer; at < length - layer; at++) {
      const own = diagonal[at] === 0 ? 0 : diagonal[at] * field[at] - neighbours(field, at, row, layer);
      effect[at] = own;
      sum += own * field[at];
    }
    return sum;
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Gives the sum of the squares of what is left. */
function subtract(from: Float32Array, amount: Float32Array, times: number): number {
  let sum = 0;
  for (let at = 0; at < from.length; at++) {
    const left = from[at] - amount[at] * times;
    from[at] = left;
    sum += left * left;
  }
  return sum;
}

function turn(direction: Float32Array, towards: Float32Array, kept: number): void {
  for (let at = 0; at < direction.length; at++) direction[at] = towards[at] + direction[at] * kept;
}
