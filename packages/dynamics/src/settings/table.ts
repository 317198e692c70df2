import {
  invalidValue,
  kebabCase,
  listOf,
  numberParser,
  RenderwrightError,
  splitList,
  vectorParser,
  type Parser,
} from '../../../core/src/index.js';

/** Settings by name, each with what checks it and its default. A tag's attributes and a function's options share one. */
export type Table = Record<string, readonly [parse: Parser<unknown>, fallback: unknown]>;

/** Values as typed in HTML or given in code. */
export type Options<Settings extends Table> = {
  readonly [Name in keyof Settings]?: string | number | boolean | ArrayLike<number>;
};

type Values<Settings extends Table> = {
  [Name in keyof Settings]: ReturnType<Settings[Name][0]> | (Settings[Name][1] & undefined);
};

/** Checks options, and fills in the defaults. `owner` starts an error: "A smoke". */
export function read<Settings extends Table>(
  table: Settings,
  given: Options<Settings>,
  owner: string,
): Values<Settings> {
  const unknown = Object.keys(given).find((name) => !(name in table));
  if (unknown) {
    const message = `${owner} has no option "${unknown}". Choose from ${listOf(Object.keys(table))}.`;
    throw new RenderwrightError('invalid-value', message);
  }
  const entries = Object.entries(table).map(([name, [parse, fallback]]) => {
    const value = given[name] ?? fallback;
    return [name, value === undefined ? value : parse(value, `${owner}'s ${kebabCase(name)}`)];
  });
  return Object.fromEntries(entries) as Values<Settings>;
}

/** An element's properties that a table lists. */
export const optionsOf = <Settings extends Table>(table: Settings, element: Options<Settings>): Options<Settings> =>
  Object.fromEntries(Object.keys(table).map((name) => [name, element[name]])) as Options<Settings>;

const METRES = { m: 1, cm: 0.01, mm: 0.001 };
const FARTHEST = 100_000;

function boundedVector(units: Record<string, number>): Parser<number[]> {
  return (value, name) => {
    const parts = vectorParser(3, units)(value, name);
    if (parts.every((part) => Math.abs(part) <= FARTHEST)) return parts;
    throw invalidValue(name, value, `three numbers from -${FARTHEST} to ${FARTHEST}`);
  };
}

export const parsePoint = boundedVector(METRES);
export const parseVelocity = boundedVector({ 'm/s': 1 });
export const parseLength = numberParser({ min: 0.001, max: FARTHEST, units: METRES });
export const between = (min: number, max: number) => numberParser({ min, max, units: { '%': 0.01 } });
export const parseSeed = numberParser({ min: 0, max: 2 ** 31, whole: true });
export const parseWarmup = numberParser({ min: 0, max: 60, units: { s: 1, ms: 0.001 } });

/** Up to `most` lengths: `2`, `2 3` or `2×3`. */
export function sidesParser(most: 2 | 3): Parser<number[]> {
  return (value, name) => {
    const sides = splitList(typeof value === 'string' ? value.replace(/[x×]/gi, ' ') : value);
    // "1,5" is as likely to be one length as two.
    if (/^\s*\d+,\d+\s*$/.test(String(value)) && typeof value === 'string') parseLength(value, name);
    if (sides.length > 0 && sides.length <= most) return sides.map((side) => parseLength(side, `Each side of ${name}`));
    throw invalidValue(name, value, `at most ${most} lengths, such as "2" or "2 3"`);
  };
}

export function refuseMoreThan(most: number, items: readonly unknown[], what: string): void {
  if (items.length <= most) return;
  throw new RenderwrightError(
    'too-large',
    `There are ${items.length} ${what}, but at most ${most} can be simulated. Remove some.`,
  );
}
