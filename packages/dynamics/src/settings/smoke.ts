import { invalidValue, numberParser, parseBoolean } from '../../../core/src/index.js';
import type { EmitterSetup, SmokeSetup } from '../setup.js';
import {
  between,
  parseLength,
  parsePoint,
  parseSeed,
  parseVelocity,
  read,
  refuseMoreThan,
  sidesParser,
  type Options,
} from './table.js';

export const SMOKE = {
  position: [parsePoint, '0 0 0'],
  size: [sidesParser(3), 2],
  resolution: [numberParser({ min: 8, max: 128, whole: true }), 48],
  fire: [parseBoolean, false],
  wind: [parseVelocity, '0 0 0'],
  buoyancy: [between(-10, 10), 1],
  vorticity: [between(0, 4), 1],
  cooling: [between(0, 30), undefined],
  dissipation: [between(0, 30), undefined],
  seed: [parseSeed, 1],
} as const;

export const EMITTER = {
  position: [parsePoint, undefined],
  radius: [parseLength, undefined],
  density: [between(0, 100), undefined],
  temperature: [between(0, 4), undefined],
  velocity: [parseVelocity, undefined],
} as const;

export type EmitterOptions = Options<typeof EMITTER>;
export type SmokeOptions = Options<typeof SMOKE> & { readonly emitters?: readonly EmitterOptions[] };

const MAX_EMITTERS = 32;
const FEWEST_CELLS = 4;

/** Lengths and speeds are in heights of the box, so that it looks the same at any scale. */
const PLUME = { lift: 1.1, cooling: 0.6, dissipation: 0.2, radius: 0.11, density: 1.5, temperature: 1, speed: 0.45 };
const FIRE = { lift: 1.8, cooling: 1.7, dissipation: 1, radius: 0.17, density: 0.5, temperature: 1.5, speed: 0.45 };

export function smokeSetup({ emitters = [{}], ...options }: SmokeOptions): SmokeSetup {
  const { position, size, resolution, fire, buoyancy, cooling, dissipation, ...rest } = read(SMOKE, options, 'A smoke');
  const [width, height = width, depth = width] = size;
  const usual = fire ? FIRE : PLUME;
  const cellSize = Math.max(width, height, depth) / resolution;
  const cells = [width, height, depth].map((side) => Math.max(FEWEST_CELLS, Math.round(side / cellSize)));
  const corner = position.map((part, axis) => part - (axis === 1 ? 0 : (cells[axis] * cellSize) / 2));
  const farCorner = corner.map((part, axis) => part + cells[axis] * cellSize);
  refuseMoreThan(MAX_EMITTERS, emitters, 'emitters in one smoke');

  function emitterSetup(given: EmitterOptions): EmitterSetup {
    const own = read(EMITTER, given, 'An emitter');
    const radius = own.radius ?? Math.min(height * usual.radius, width / 4, depth / 4);
    if (own.position?.some((part, axis) => part + radius <= corner[axis] || part - radius >= farCorner[axis])) {
      const [from, to] = [corner, farCorner].map((point) => point.map((part) => Number(part.toFixed(3))).join(' '));
      throw invalidValue(
        "An emitter's position",
        own.position.join(' '),
        `in its smoke's box, from "${from}" to "${to}"`,
      );
    }
    return {
      radius,
      position: own.position ?? [position[0], position[1] + radius * 0.4, position[2]],
      density: own.density ?? usual.density,
      temperature: own.temperature ?? usual.temperature,
      velocity: own.velocity ?? [0, height * usual.speed, 0],
    };
  }

  return {
    ...rest,
    fire,
    cells,
    cellSize,
    corner,
    emitters: emitters.map(emitterSetup),
    lift: buoyancy * usual.lift * height,
    cooling: cooling ?? usual.cooling,
    dissipation: dissipation ?? usual.dissipation,
  };
}
