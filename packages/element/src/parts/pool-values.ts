import { invalidValue, numberParser, splitList, type Parser, type Rgba } from '../../../core/src/index.js';

/** A distance in the picture's own units, or a share of its bounds. */
export interface Length {
  readonly value: number;
  readonly relative: boolean;
}

/** What an `<rw-pool>` says. `placePool` turns its lengths into numbers. */
export interface PoolValues {
  readonly position: readonly Length[] | undefined;
  readonly range: Length;
  readonly color: Rgba;
  readonly energy: number;
  readonly attenuation: number;
}

const units = { '%': 0.01, m: 1, cm: 0.01, mm: 0.001 };
const isPercentage = (value: unknown) => String(value).includes('%');

export const parseRange: Parser<Length> = (value, name) => ({
  value: numberParser({ min: 0, units })(value, name),
  relative: isPercentage(value),
});

export const parsePosition: Parser<Length[]> = (value, name) => {
  const items = splitList(value);
  try {
    const lengths = items.map((item) => ({ value: numberParser({ units })(item, name), relative: isPercentage(item) }));
    if (lengths.length === 2 || lengths.length === 3) return lengths;
  } catch {
    // The message below shows the whole value, not one item.
  }
  throw invalidValue(name, value, 'two or three numbers or percentages, such as "1 2 3" or "80% 90% 50%"');
};

/**
 * A pool's place and range in a picture's own units, with as many axes as `bounds` has. A percentage of position runs
 * from `min` to `max`, and one of range is of the diagonal. `home` is where a pool with no position goes, as shares.
 */
export function placePool(
  { position, range }: PoolValues,
  { min, max }: { min: ArrayLike<number>; max: ArrayLike<number> },
  home: readonly number[] = [0.5, 0.5, 0.5],
): { position: number[]; range: number } {
  const sides = Array.from(max, (end, axis) => end - min[axis]);
  const lengths = position ?? home.map((value) => ({ value, relative: true }));
  return {
    position: sides.map((side, axis) => {
      const { value, relative } = lengths[axis] ?? { value: 0, relative: false };
      return relative ? min[axis] + value * side : value;
    }),
    range: range.value * (range.relative ? Math.hypot(...sides) : 1),
  };
}
