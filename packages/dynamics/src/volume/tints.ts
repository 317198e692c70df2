import { vec3 } from 'gl-matrix';
import type { PoolLight } from '../../../scene/src/index.js';

function tintOf(pools: readonly PoolLight[]): number[] {
  const sum = [0, 1, 2].map((channel) => pools.reduce((all, { light }) => all + light[channel], 0));
  return sum.map((channel) => channel / (Math.max(...sum) || 1));
}

/**
 * Flat bands have two colours for pools: that of all the warm ones, and that of all the cool. The dot product of a
 * light and `warmth` is how much of the first it has, less how much of the second.
 */
export function tintsOf(pools: readonly PoolLight[]): Record<'warmTint' | 'coolTint' | 'warmth', number[]> {
  const [warmTint, coolTint] = [true, false].map((warm) =>
    tintOf(pools.filter(({ light }) => light[0] >= light[2] === warm)),
  );
  // The small term keeps it finite where one kind is missing, or the two are nearly alike.
  const [warm, cool] = [warmTint, coolTint].map((tint) => vec3.squaredLength(tint) + 0.05);
  const shared = vec3.dot(warmTint, coolTint);
  const warmth = warmTint.map(
    (channel, at) => (channel * (cool + shared) - coolTint[at] * (warm + shared)) / (warm * cool - shared * shared),
  );
  return { warmTint, coolTint, warmth };
}
