import { clamp } from '../maths.js';
import type { Point } from '../setup.js';
import type { Region } from './lattice.js';

/** A patch that is no longer than this many cells is close to the box around it. */
const LONGEST_CELLS = 1.25;

/** The corners of a patch of cloth, three numbers each: two along its top, and then two along its bottom. */
type Patch = readonly number[];

const gap = (patch: Patch, a: number, b: number) =>
  Math.max(Math.abs(patch[a] - patch[b]), Math.abs(patch[a + 1] - patch[b + 1]), Math.abs(patch[a + 2] - patch[b + 2]));

/**
 * Visits boxes that between them hold every cell of a grid that a value on a patch would be blended from. With those
 * solid, no blend reaches across it. A patch lies in the box around its corners, so a long one is cut in two.
 */
export function coverPatch(patch: Patch, cells: Point, box: Region, visit: () => void): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = Math.floor(Math.min(patch[axis], patch[axis + 3], patch[axis + 6], patch[axis + 9]));
    const high = Math.floor(Math.max(patch[axis], patch[axis + 3], patch[axis + 6], patch[axis + 9])) + 1;
    if (!(high >= 1 && low <= cells[axis])) return;
    box[axis * 2] = clamp(low, 1, cells[axis]);
    box[axis * 2 + 1] = clamp(high, 1, cells[axis]);
  }
  const across = Math.max(gap(patch, 0, 3), gap(patch, 6, 9));
  const down = Math.max(gap(patch, 0, 6), gap(patch, 3, 9));
  if (Math.max(across, down) <= LONGEST_CELLS) return visit();

  const side = across > down ? 1 : 2;
  for (const kept of [0, side]) {
    const half = patch.map((part, at) => {
      const corner = (at / 3) | 0;
      return (corner & side) === kept ? part : (part + patch[(corner ^ side) * 3 + (at % 3)]) / 2;
    });
    coverPatch(half, cells, box, visit);
  }
}
