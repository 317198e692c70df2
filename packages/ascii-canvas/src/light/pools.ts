import {
  invalidValue,
  linearRgb,
  numberParser,
  parseColor,
  type ColorInput,
  type Parser,
} from '../../../core/src/index.js';
import { placePool, type PoolValues } from '../../../element/src/index.js';
import type { GridSize } from '../grid/cells.js';
import type { LinearRgb, PlacedPool } from './grid-light.js';

/** A pool of light given in code, in cells. It has the defaults of `<rw-pool>`. */
export interface GridPool {
  /** Whole numbers are the centres of cells. */
  x: number;
  y: number;
  /** By default, the grid's diagonal. */
  range?: number;
  color?: ColorInput;
  energy?: number;
  attenuation?: number;
}

const parseAny = numberParser();
const parseAmount = numberParser({ min: 0 });

const scaled = ([red, green, blue]: LinearRgb, by: number): LinearRgb => [red * by, green * by, blue * by];

export function placeGridPool(pool: GridPool, { cols, rows }: GridSize): PlacedPool {
  const { x, y, range = Math.hypot(cols, rows), color = 0xffffff, energy = 1, attenuation = 0 } = pool ?? {};
  return {
    x: parseAny(x, "A pool's x"),
    y: parseAny(y, "A pool's y"),
    range: parseAmount(range, "A pool's range"),
    light: scaled(linearRgb(parseColor(color, "A pool's color")), parseAmount(energy, "A pool's energy")),
    attenuation: parseAmount(attenuation, "A pool's attenuation"),
  };
}

export function placeChildPool(pool: PoolValues, { cols, rows }: GridSize): PlacedPool {
  const { position, range } = placePool(pool, { min: [-0.5, -0.5], max: [cols - 0.5, rows - 0.5] });
  const [x, y] = position;
  return { x, y, range, light: scaled(linearRgb(pool.color), pool.energy), attenuation: pool.attenuation };
}

export const parsePools: Parser<GridPool[]> = (value, name) => {
  if (Array.isArray(value)) return value as GridPool[];
  throw invalidValue(name, value, 'an array, such as [{ x: 4, y: 2, range: 8 }]');
};
