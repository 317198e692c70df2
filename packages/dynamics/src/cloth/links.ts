import type { ClothSetup } from '../setup.js';

/** Two particles. */
type Pair = readonly number[];

interface LinkRules {
  /** 0 for a particle that is pinned. */
  readonly free: Uint8Array;
  readonly stiffness?: number;
  readonly onlyPulls?: boolean;
}

/** How far apart two particles are in the flat cloth. */
function flatDistance({ columns, rows, width, length }: ClothSetup, [a, b]: Pair): number {
  const across = (((a % columns) - (b % columns)) * width) / (columns - 1);
  const down = ((Math.floor(a / columns) - Math.floor(b / columns)) * length) / (rows - 1);
  return Math.sqrt(across * across + down * down);
}

/** Pairs of particles that keep their distance. */
export class Links {
  /** Two places in the positions for each link. */
  readonly #ends: Int32Array;
  readonly #rest: Float64Array;
  /** The share of a correction that each end takes, times the stiffness. */
  readonly #shares: Float64Array;
  readonly #onlyPulls: boolean;

  constructor(setup: ClothSetup, pairs: readonly Pair[], { free, stiffness = 1, onlyPulls = false }: LinkRules) {
    const moving = pairs.filter(([a, b]) => free[a] + free[b] > 0);
    this.#ends = Int32Array.from(moving.flat(), (particle) => particle * 3);
    this.#shares = Float64Array.from(
      moving.flatMap(([a, b]) => [free[a], free[b]].map((own) => (own / (free[a] + free[b])) * stiffness)),
    );
    this.#rest = Float64Array.from(moving, (pair) => flatDistance(setup, pair));
    this.#onlyPulls = onlyPulls;
  }

  solve(positions: Float64Array): void {
    const [ends, rest, shares, onlyPulls] = [this.#ends, this.#rest, this.#shares, this.#onlyPulls];
    for (let link = 0; link < rest.length; link++) {
      const a = ends[link * 2];
      const b = ends[link * 2 + 1];
      const x = positions[b] - positions[a];
      const y = positions[b + 1] - positions[a + 1];
      const z = positions[b + 2] - positions[a + 2];
      const squared = x * x + y * y + z * z;
      const wanted = rest[link] * rest[link];
      if (onlyPulls && squared <= wanted) continue;
      // Near the rest length this is 1 − rest / distance, with no root to take, and it is bounded everywhere.
      const excess = (squared - wanted) / (squared + wanted);
      const first = excess * shares[link * 2];
      const second = excess * shares[link * 2 + 1];
      positions[a] += x * first;
      positions[a + 1] += y * first;
      positions[a + 2] += z * first;
      positions[b] -= x * second;
      positions[b + 1] -= y * second;
      positions[b + 2] -= z * second;
    }
  }
}

/** Every pair of particles that are one of the offsets apart, in an order where no link waits for the one before it. */
export function pairsAt({ columns, rows }: ClothSetup, ...offsets: [across: number, down: number][]): number[][] {
  return offsets.flatMap(([across, down]) => {
    const halves: number[][][] = [[], []];
    for (let row = 0; row + down < rows; row++)
      for (let column = Math.max(0, -across); column + Math.max(0, across) < columns; column++) {
        const here = row * columns + column;
        halves[Math.floor(down ? row / down : column / across) % 2].push([here, here + down * columns + across]);
      }
    return halves.flat();
  });
}
