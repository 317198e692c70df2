import { sharedGpu } from '../../../core/src/index.js';
import { isBlended, type Group } from '../plan/groups.js';
import type { Sight, Sighting } from '../plan/sightings.js';
import type { Sieve } from './sieve.js';

/** Fewer triangles than this are drawn sooner than sifted. */
const WORTHWHILE_TRIANGLES = 20_000;

let loading: Promise<void> | undefined;
let loaded: { Sieve?: typeof Sieve } | undefined;

const isSolidCrowd = ({ material, batched, stores }: Group) =>
  !batched && material.alphaMode === 'opaque' && !isBlended(material) && stores.some(({ parts }) => parts.length > 1);

async function load(): Promise<void> {
  loaded = (await sharedGpu()).software ? await import('./sieve.js') : {};
}

/** Fetches the sieve's code for a crowd on a software renderer. Without it the picture is still right, only slower. */
export function pendingSieve(groups: readonly Group[]): Promise<void>[] {
  if (loaded || !groups.some(isSolidCrowd)) return [];
  loading ??= load().catch(() => void (loaded = {}));
  return [loading];
}

export const createSieve = (): Sieve | undefined => loaded?.Sieve && new loaded.Sieve();

/** Gaps narrower than a pixel may close, so full detail is never sifted. */
export function isWorthSifting(group: Group, sightings: Sighting[], { eye, detailError }: Sight): boolean {
  if (!isSolidCrowd(group) || eye.orthographic || detailError === 0) return false;
  const sizes = group.stores.map(({ parts }) => parts[0].elementCount);
  return sightings.reduce((sum, { seen, level }) => sum + (seen ? sizes[level] : 0), 0) >= WORTHWHILE_TRIANGLES * 3;
}
