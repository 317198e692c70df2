import { coreState, sharedGpu } from '../../../core/src/index.js';
import type { CellRenderer } from './cell-source.js';

let hasGraphicsCard: Promise<boolean> | undefined;

/** The shader is faster on a graphics card, and the rasteriser several times faster than an emulated one. */
export async function fasterRenderer(): Promise<CellRenderer> {
  if (coreState() === 'unavailable') return 'software';
  hasGraphicsCard ??= sharedGpu().then(
    ({ software }) => !software,
    () => false,
  );
  return (await hasGraphicsCard) ? 'webgl' : 'software';
}
