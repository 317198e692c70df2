import type { Air } from './air.js';
import type { Axes, Lattice, Region } from './lattice.js';

/** Vorticity confinement: spins eddies up again, as a coarse grid smooths them away. */
export class Swirl {
  readonly #lattice: Lattice;
  readonly #curl: Axes<Float32Array>;
  readonly #strength: Float32Array;

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
    this.#curl = lattice.fields();
    this.#strength = lattice.field();
  }

  /** Works only where there is smoke to show it. */
  stir({ velocity, middles }: Air, region: Region, density: Float32Array, amount: number): void {
    const lattice = this.#lattice;
    const { row, layer } = lattice;
    const [u, v, w] = middles;
    const [curlX, curlY, curlZ] = this.#curl;
    const strength = this.#strength;
    lattice.eachRow(lattice.grown(region, 1), (first, end) => {
      for (let at = first; at < end; at++) {
        const x = (curlX[at] = w[at + row] - w[at - row] - v[at + layer] + v[at - layer]);
        const y = (curlY[at] = u[at + layer] - u[at - layer] - w[at + 1] + w[at - 1]);
        const z = (curlZ[at] = v[at + 1] - v[at - 1] - u[at + row] + u[at - row]);
        strength[at] = Math.sqrt(x * x + y * y + z * z);
      }
    });
    const [east, up, south] = velocity;
    lattice.eachRow(region, (first, end) => {
      for (let at = first; at < end; at++) {
        if (density[at] === 0) continue;
        const x = strength[at + 1] - strength[at - 1];
        const y = strength[at + row] - strength[at - row];
        const z = strength[at + layer] - strength[at - layer];
        const scale = amount / Math.sqrt(x * x + y * y + z * z + 1e-8);
        push(east, at, 1, (y * curlZ[at] - z * curlY[at]) * scale);
        push(up, at, row, (z * curlX[at] - x * curlZ[at]) * scale);
        push(south, at, layer, (x * curlY[at] - y * curlX[at]) * scale);
      }
    });
  }
}

/** Pushes a cell by both its faces. */
export function push(faces: Float32Array, at: number, stride: number, by: number): void {
  faces[at] += by * 0.5;
  faces[at + stride] += by * 0.5;
}
