import { choiceParser, numberParser } from '../../../core/src/index.js';
import { clamp } from '../maths.js';
import { CLOTH_SHAPES, type ClothSetup, type Point } from '../setup.js';
import {
  between,
  parseLength,
  parsePoint,
  parseSeed,
  parseVelocity,
  read,
  sidesParser,
  type Options,
} from './table.js';

const [FEWEST_COLUMNS, MOST_COLUMNS] = [9, 81];

export const CLOTH = {
  shape: [choiceParser(CLOTH_SHAPES), 'canopy'],
  position: [parsePoint, '0 0 0'],
  size: [sidesParser(2), undefined],
  height: [parseLength, undefined],
  columns: [numberParser({ min: FEWEST_COLUMNS, max: MOST_COLUMNS, whole: true }), 33],
  slack: [between(0, 0.5), 0.06],
  stiffness: [between(0, 1), 0.2],
  weight: [numberParser({ min: 0.005, max: 100 }), 0.04],
  porosity: [between(0, 1), 0],
  gravity: [numberParser({ min: 0, max: 10_000 }), 9.8],
  wind: [parseVelocity, undefined],
  seed: [parseSeed, 1],
} as const;

export type ClothOptions = Options<typeof CLOTH>;

/** Its width, its length over its width, and its height over its length. */
const PROPORTIONS = { canopy: [1.3, 1, 1], flag: [1.2, 2 / 3, 2.25], ring: [1, 2, 0.6], sheet: [1.3, 1, 0.8] };
const FLAG_BREEZE = [4, 0, 0];

/** `prevailing` is the wind of the smoke that it is with, if any. */
export function clothSetup(options: ClothOptions, prevailing: Point | undefined): ClothSetup {
  const { size = [], height, wind, ...rest } = read(CLOTH, options, 'A cloth');
  const [usualWidth, longer, higher] = PROPORTIONS[rest.shape];
  const [width = usualWidth, length = width * longer] = size;
  return {
    ...rest,
    width,
    length,
    height: height ?? length * higher,
    // An odd number, so that a ring has a middle row to hold.
    rows: clamp(Math.round(((rest.columns - 1) * length) / width / 2) * 2 + 1, 3, MOST_COLUMNS),
    wind: wind ?? prevailing ?? (rest.shape === 'flag' ? FLAG_BREEZE : [0, 0, 0]),
  };
}
