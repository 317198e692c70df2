import { toEncoded, toLinear } from '../../../core/src/index.js';
import { poolFalloff } from '../../../scene/src/index.js';
import { UNLIT, type GlyphGridData } from '../grid/cells.js';
import { Sight } from './shadows.js';

export type LinearRgb = readonly [red: number, green: number, blue: number];

/** A pool with its values checked. `light` is its colour times its energy. */
export interface PlacedPool {
  readonly x: number;
  readonly y: number;
  readonly range: number;
  readonly light: LinearRgb;
  readonly attenuation: number;
}

/** Enough that the darkest colours, where the curve is steepest, come back as they went in. */
const LINEAR_STEPS = 16_383;

let curves: { decode: Float32Array; encode: Uint8Array } | undefined;

const makeCurves = () => ({
  decode: new Float32Array(256).map((_, level) => toLinear(level / 255) * LINEAR_STEPS),
  encode: new Uint8Array(LINEAR_STEPS + 1).map((_, step) => Math.round(toEncoded(step / LINEAR_STEPS) * 255)),
});

/** The light on each cell of a grid, summed in linear. */
export class GridLight {
  /** Red, green and blue for each cell. */
  levels = new Float32Array();
  readonly #sight = new Sight();
  readonly #decode = (curves ??= makeCurves()).decode;
  readonly #encode = (curves ??= makeCurves()).encode;
  /** For each cell, the number of the last pool that lit it. */
  #litBy = new Int32Array();

  compute(grid: GlyphGridData, pools: readonly PlacedPool[], ambient: LinearRgb): void {
    const count = grid.cols * grid.rows;
    if (this.#litBy.length !== count) [this.levels, this.#litBy] = [new Float32Array(count * 3), new Int32Array(count)];
    const levels = this.levels;
    levels.set(ambient);
    for (let filled = 3; filled < levels.length; filled *= 2) levels.copyWithin(filled, 0, filled);
    this.#litBy.fill(-1);
    pools.forEach((pool, number) => this.#add(grid, pool, number));
  }

  /** A colour as it looks in one cell. */
  shade(color: number, cell: number, flags: number): number {
    if (flags & UNLIT) return color;
    const levels = this.levels;
    const decode = this.#decode;
    const encode = this.#encode;
    const red = encode[Math.min(LINEAR_STEPS, decode[(color >> 16) & 255] * levels[cell * 3] + 0.5) | 0];
    const green = encode[Math.min(LINEAR_STEPS, decode[(color >> 8) & 255] * levels[cell * 3 + 1] + 0.5) | 0];
    const blue = encode[Math.min(LINEAR_STEPS, decode[color & 255] * levels[cell * 3 + 2] + 0.5) | 0];
    return (color & 0xff000000) | (red << 16) | (green << 8) | blue;
  }

  #add(grid: GlyphGridData, { x, y, range, light, attenuation }: PlacedPool, number: number): void {
    // Shadows fall from the centre of the nearest cell, but the falloff is from the true place, so a light can glide.
    const [eyeX, eyeY] = [Math.round(x), Math.round(y)];
    this.#sight.look(grid, eyeX, eyeY, range + Math.hypot(x - eyeX, y - eyeY));
    const { cells, count } = this.#sight;
    const { cols } = grid;
    const [red, green, blue] = light;
    const levels = this.levels;
    const litBy = this.#litBy;
    for (let seen = 0; seen < count * 2; seen += 2) {
      const cell = cells[seen + 1] * cols + cells[seen];
      if (litBy[cell] === number) continue;
      litBy[cell] = number;
      const across = cells[seen] - x;
      const down = cells[seen + 1] - y;
      const share = poolFalloff(Math.sqrt(across * across + down * down), range, attenuation);
      levels[cell * 3] += red * share;
      levels[cell * 3 + 1] += green * share;
      levels[cell * 3 + 2] += blue * share;
    }
  }
}
