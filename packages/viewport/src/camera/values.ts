import { invalidValue, numberParser, splitList, type Parser } from '../../../core/src/index.js';
import type { Length } from '../../../element/src/index.js';

const DEGREES = { deg: 1, '°': 1, rad: 180 / Math.PI, turn: 360 };
export const METRES = { m: 1, cm: 0.01, mm: 0.001 };

/** Angles are in degrees. A part that is `auto`, or left out, is undefined. */
export interface OrbitValues {
  readonly theta?: number;
  readonly phi?: number;
  /** If relative, a share of the distance at which the model just fits. */
  readonly radius?: Length;
}

/** Reads up to three parts, of which any may be `auto`. An error shows the whole value. */
function partsParser<T>(expected: string, read: (part: <P>(parse: Parser<P>) => P | undefined) => T): Parser<T> {
  return (value, name) => {
    const items = splitList(value);
    const part = <P>(parse: Parser<P>) => {
      const item = items.shift() ?? 'auto';
      return typeof item === 'string' && /^(auto|-?infinity)$/i.test(item) ? undefined : parse(item, name);
    };
    try {
      const parts = read(part);
      if (items.length === 0) return parts;
    } catch {
      // Told below.
    }
    throw invalidValue(name, value, expected);
  };
}

const parseAngle = numberParser({ units: DEGREES });
const parseCoordinate = numberParser({ units: METRES });
const parseRadius: Parser<Length> = (value, name) => ({
  value: numberParser({ min: 0, units: { ...METRES, '%': 0.01 } })(value, name),
  relative: String(value).endsWith('%'),
});

export const parseOrbit = partsParser<OrbitValues>('two angles and a distance, such as "30deg 75deg 105%"', (part) => ({
  theta: part(parseAngle),
  phi: part(parseAngle),
  radius: part(parseRadius),
}));

export const parsePoint = partsParser('three lengths, such as "0m 1.5m 0m"', (part) =>
  [0, 1, 2].map(() => part(parseCoordinate)),
);

export const parseOrientation = partsParser('three angles, such as "0deg -90deg 0deg"', (part) =>
  [0, 1, 2].map(() => part(parseAngle) ?? 0),
);

export const DEFAULT_FIELD_OF_VIEW = 30;

/** `auto` leaves a setting at its default. */
const orAuto =
  (parse: Parser<number>): Parser<number | undefined> =>
  (value, name) =>
    /^\s*(auto)?\s*$/i.test(String(value)) ? undefined : parse(value, name);

export const parseFieldOfView = orAuto(numberParser({ above: 0, max: 179, units: DEGREES }));

/** One turn in 64 seconds, as in `<model-viewer>`. */
export const DEFAULT_DEGREES_PER_SECOND = 360 / 64;

export const parseTurnRate = orAuto(numberParser({ units: { ...DEGREES, '%': DEFAULT_DEGREES_PER_SECOND / 100 } }));
