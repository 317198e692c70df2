import { linearRgb, numberParser, parseColor, type Parser } from '../../../core/src/index.js';
import { PoolElement, type PictureParts, type PoolValues } from '../../../element/src/index.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { GridLight, type LinearRgb } from '../light/grid-light.js';
import { placeChildPool, placeGridPool, type GridPool } from '../light/pools.js';

/** Where there are pools and no `ambient`: dim, so that they show, and so does what they do not reach. */
const DEFAULT_AMBIENT = 0.05;

const parseLevel = numberParser({ min: 0, units: { '%': 0.01 } });

/** A colour, or a level of white light such as `0.2`. A number in code above 1 is a colour, such as `0x202030`. */
export const parseAmbient: Parser<LinearRgb> = (value, name) => {
  const isLevel = typeof value === 'number' ? value <= 1 : /^\s*-?\d?([.,]\d+)?\s*$|%\s*$/.test(String(value));
  if (!isLevel) return linearRgb(parseColor(value, name));
  const level = parseLevel(value, name);
  return [level, level, level];
};

type Host = Element & { readonly ambient?: unknown; readonly pools: readonly GridPool[] };

/** Keeps an element's light up to date with its pools and its walls. */
export class Lighting {
  readonly #host: Host;
  readonly #light = new GridLight();
  readonly #children = new MutationObserver(() => this.invalidate());
  #known: { grid: GlyphGrid; wallChanges: number; light: GridLight | undefined } | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#children.observe(host, { childList: true, subtree: true, attributeFilter: ['hidden'] });
  }

  invalidate(): void {
    this.#known = undefined;
  }

  /** The light as things are now, worked out again only after a change. Undefined when nothing lights the grid. */
  current(grid: GlyphGrid): GridLight | undefined {
    const known = this.#children.takeRecords().length === 0 ? this.#known : undefined;
    if (known?.grid === grid && known.wallChanges === grid.wallChanges) return known.light;
    const parts: PictureParts = { passes: [], pools: [] };
    for (const pool of this.#host.querySelectorAll('rw-pool')) {
      if (pool instanceof PoolElement && !pool.hidden) pool.contribute(parts);
    }
    return this.compute(grid, parts.pools);
  }

  compute(grid: GlyphGrid, children: readonly PoolValues[]): GridLight | undefined {
    const { ambient, pools: given } = this.#host;
    const pools = [
      ...children.map((pool) => placeChildPool(pool, grid)),
      ...given.map((pool) => placeGridPool(pool, grid)),
    ];
    // Putting out the last torch must leave the room dark, not bright.
    const isLit = ambient !== undefined || pools.length > 0 || this.#host.querySelector('rw-pool') !== null;
    if (isLit) this.#light.compute(grid, pools, parseAmbient(ambient ?? DEFAULT_AMBIENT, 'ambient'));
    this.#known = { grid, wallChanges: grid.wallChanges, light: isLit ? this.#light : undefined };
    return this.#known.light;
  }
}
