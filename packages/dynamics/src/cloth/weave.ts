import type { ClothSetup } from '../setup.js';
import type { Layout } from './layouts.js';
import { Links, pairsAt } from './links.js';

const SHEAR_STIFFNESS = 0.1;

/** The links that hold a cloth together. */
export interface Weave {
  /** 0 for a particle that is pinned, and otherwise 1. */
  readonly free: Uint8Array;
  /** Against bending, shearing and stretching, in the order to solve them. */
  readonly links: readonly Links[];
}

export function weave(setup: ClothSetup, layout: Layout): Weave {
  const { columns, rows, stiffness } = setup;
  const tethers = Array.from({ length: columns * rows }, (_, at) =>
    layout.bearers(at % columns, Math.floor(at / columns)).map(([column, row]) => [at, row * columns + column]),
  );
  const free = new Uint8Array(columns * rows).fill(1);
  for (const [, pin] of tethers.flat()) free[pin] = 0;

  return {
    free,
    links: [
      new Links(setup, pairsAt(setup, [2, 0], [0, 2]), { free, stiffness: stiffness * stiffness }),
      new Links(setup, pairsAt(setup, [1, 1], [-1, 1]), { free, stiffness: SHEAR_STIFFNESS }),
      // No particle gets farther from a pin than the cloth between them is long, however few rounds there are.
      new Links(setup, tethers.flat(), { free, onlyPulls: true }),
      new Links(setup, pairsAt(setup, [1, 0], [0, 1]), { free }),
    ],
  };
}
