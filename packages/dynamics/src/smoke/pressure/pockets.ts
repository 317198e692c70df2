import type { Lattice } from '../lattice.js';

/** The stretches of air that solids shut off from the open sides of the grid. */
export class Pockets {
  readonly #lattice: Lattice;
  readonly #reached: Uint8Array;
  readonly #queue: Int32Array;
  #pockets: Int32Array[] = [];

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
    this.#reached = new Uint8Array(lattice.length);
    this.#queue = new Int32Array(lattice.length);
  }

  find(solid: Uint8Array): void {
    const reached = this.#reached;
    const { row, layer } = this.#lattice;
    reached.set(solid);
    // Most air has a straight way out along x, which is quicker to see than to flood.
    for (let start = 0; start < reached.length; start += row) {
      const first = solid.subarray(start, start + row).indexOf(1);
      reached.fill(1, start, start + (first < 0 ? row : first));
      if (first >= 0) reached.fill(1, start + solid.subarray(start, start + row).lastIndexOf(1), start + row);
    }
    this.#pockets = [];
    const strides = [1, -1, row, -row, layer, -layer];
    for (let seed = reached.indexOf(0); seed >= 0; seed = reached.indexOf(0, seed)) {
      const pocket = this.#flood(seed, solid, strides);
      if (pocket) this.#pockets.push(pocket);
    }
  }

  /** No pressure can change how much air a pocket holds, so it is squeezed evenly. */
  balance(source: Float32Array): void {
    for (const cells of this.#pockets) {
      const mean = cells.reduce((sum, at) => sum + source[at], 0) / cells.length;
      for (const at of cells) source[at] -= mean;
    }
  }

  /** The cells that are joined to one, unless they lead to the open air. */
  #flood(seed: number, solid: Uint8Array, strides: number[]): Int32Array | undefined {
    const [reached, queue] = [this.#reached, this.#queue];
    let [count, open] = [1, false];
    reached[(queue[0] = seed)] = 2;
    for (let next = 0; next < count; next++)
      for (const stride of strides) {
        const at = queue[next] + stride;
        if (reached[at] === 0) reached[(queue[count++] = at)] = 2;
        else if (reached[at] === 1 && !solid[at]) open = true;
      }
    return open ? undefined : queue.slice(0, count);
  }
}
