import { clamp } from '../maths.js';
import type { Axes, Lattice, Region } from './lattice.js';

/** Cloth is two cells thick, so a look back that is no longer than this cannot reach across it. */
const SAFE_REACH = 2;

/** Carries fields with the air by MacCormack's method, which goes back, then forth, and mends half the difference. */
export class Carrier {
  readonly #lattice: Lattice;
  readonly #velocity: Axes<Float32Array>;
  readonly #solid: Uint8Array;
  readonly #before: Float32Array;
  readonly #rough: Float32Array;
  /** How much of its way back each cell goes before it meets a solid. */
  readonly #reach: Float32Array;

  constructor(lattice: Lattice, velocity: Axes<Float32Array>, solid: Uint8Array) {
    this.#lattice = lattice;
    this.#velocity = velocity;
    this.#solid = solid;
    this.#before = lattice.field();
    this.#rough = lattice.field();
    this.#reach = lattice.field();
  }

  /** The fields must be 0 outside the region, before and after. */
  carry(fields: readonly Float32Array[], region: Region): void {
    this.#findReach(region);
    for (const field of fields) {
      this.#before.set(field);
      this.#goBack(region);
      this.#mend(field, region);
    }
  }

  #findReach(region: Region): void {
    const [east, up, south] = this.#velocity;
    const reach = this.#reach;
    this.#lattice.eachRow(region, (first, end, y, z) => {
      for (let at = first; at < end; at++) {
        const far =
          Math.abs(east[at]) > SAFE_REACH || Math.abs(up[at]) > SAFE_REACH || Math.abs(south[at]) > SAFE_REACH;
        reach[at] = this.#solid[at] ? 0 : far ? this.#walkBack(at, region[0] + at - first, y, z) : 1;
      }
    });
  }

  #walkBack(at: number, x: number, y: number, z: number): number {
    const lattice = this.#lattice;
    const [east, up, south] = this.#velocity;
    const paces = Math.ceil(Math.max(Math.abs(east[at]), Math.abs(up[at]), Math.abs(south[at])));
    for (let pace = 1; pace < paces; pace++) {
      const share = pace / paces;
      const cell = lattice.at(
        clamp(Math.round(x - east[at] * share), 0, lattice.nx + 1),
        clamp(Math.round(y - up[at] * share), 0, lattice.ny + 1),
        clamp(Math.round(z - south[at] * share), 0, lattice.nz + 1),
      );
      if (this.#solid[cell]) return share;
    }
    return 1;
  }

  #goBack(region: Region): void {
    const [lattice, before, reach, rough] = [this.#lattice, this.#before, this.#reach, this.#rough.fill(0)];
    const [east, up, south] = this.#velocity;
    lattice.eachRow(region, (first, end, y, z) => {
      for (let at = first, x = region[0]; at < end; at++, x++)
        rough[at] = lattice.sample(before, x - east[at] * reach[at], y - up[at] * reach[at], z - south[at] * reach[at]);
    });
  }

  #mend(field: Float32Array, region: Region): void {
    const [lattice, before, reach, rough] = [this.#lattice, this.#before, this.#reach, this.#rough];
    const { nx, ny, nz, row, layer } = lattice;
    const [east, up, south] = this.#velocity;
    lattice.eachRow(region, (first, end, y, z) => {
      for (let at = first, x = region[0]; at < end; at++, x++) {
        if ((field[at] = rough[at]) === 0) continue;
        const mended = rough[at] + (before[at] - lattice.sample(rough, x + east[at], y + up[at], z + south[at])) * 0.5;
        const from =
          (clamp(x - east[at] * reach[at], 0, nx) | 0) +
          (clamp(y - up[at] * reach[at], 0, ny) | 0) * row +
          (clamp(z - south[at] * reach[at], 0, nz) | 0) * layer;
        field[at] = heldWithin(mended, before, from, row, layer);
      }
    });
  }
}

/** Holds a value between the least and the most of the eight cells that it came from, so that it cannot grow. */
function heldWithin(value: number, field: Float32Array, from: number, row: number, layer: number): number {
  let least = field[from];
  let most = least;
  for (let corner = 1; corner < 8; corner++) {
    const each = field[from + (corner & 1) + ((corner >> 1) & 1) * row + (corner >> 2) * layer];
    if (each < least) least = each;
    if (each > most) most = each;
  }
  return clamp(value, least, most);
}
