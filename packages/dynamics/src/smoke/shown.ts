import { ease } from '../maths.js';
import type { Smoke } from './smoke.js';

/** The shares of the box over which what is shown fades towards the open sides, and towards the top. */
const SIDE_FADE = 0.14;
const TOP_FADE = 0.3;
/** Soot shows as a flame cools: at this temperature and above, only `SOOT_IN_FLAME` of it does. */
const FLAME = 0.55;
const SOOT_IN_FLAME = 0.35;

/** A smoke's fields without their border, as a `Volume` takes them. They fade towards the open sides, so that no box shows. */
export function shownOf(smoke: Smoke): Record<'density' | 'temperature', Float32Array<ArrayBuffer>> {
  const { lattice, setup } = smoke;
  const { nx, ny, nz } = lattice;
  const [density, temperature] = [0, 1].map(() => new Float32Array(nx * ny * nz));
  const inward = (cell: number, count: number) => ease((Math.min(cell, count + 1 - cell) - 0.5) / (count * SIDE_FADE));
  const burnt = setup.fire ? 1 - SOOT_IN_FLAME : 0;
  let to = 0;
  lattice.eachRow(lattice.all, (first, end, y, z) => {
    const rowFade = inward(z, nz) * ease((ny + 0.5 - y) / (ny * TOP_FADE));
    for (let at = first; at < end; at++, to++) {
      const heat = smoke.temperature[at];
      if (heat + smoke.density[at] === 0) continue;
      const fade = rowFade * inward(at - first + 1, nx);
      // Thick smoke is opaque until little of it is left.
      density[to] = smoke.density[at] * fade * fade * (1 - burnt * ease(heat / FLAME));
      temperature[to] = heat * fade;
    }
  });
  return { density, temperature };
}
