import { parseAmbient, PoolElement, type PictureParts, type PoolValues } from '../../../element/src/index.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { GridLight, type LinearRgb, type PlacedPool } from '../light/grid-light.js';
import { placeChildPool, placeGridPool, type GridPool } from '../light/pools.js';

/** Where there are pools and no `ambient`: dim, so that they show, and so does what they do not reach. */
const DEFAULT_AMBIENT = 0.05;

type Host = Element & { readonly ambient?: unknown; readonly pools: readonly GridPool[] };

/** Keeps an element's light up to date with its pools and its walls. */
export class Lighting {
  readonly #host: Host;
  readonly #light = new GridLight();
  readonly #children = new MutationObserver(() => this.invalidate());
  #known: { grid: GlyphGrid; wallChanges: number; hasChildren: boolean } | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#children.observe(host, { childList: true, subtree: true, attributeFilter: ['hidden'] });
  }

  invalidate(): void {
    this.#known = undefined;
  }

  /** The light as things are now, worked out again only after a change. */
  current(grid: GlyphGrid): GridLight {
    const known = this.#known;
    // A pool that arrives says so at once, but one that leaves or is hidden does not.
    const isKnown = known?.grid === grid && known.wallChanges === grid.wallChanges;
    if (isKnown && !(known.hasChildren && this.#children.takeRecords().length > 0)) return this.#light;
    if (!this.compute(grid)) this.#sum(grid, [], [1, 1, 1], false);
    return this.#light;
  }

  /** Undefined when nothing lights the grid, which then shows its colours as written. */
  compute(grid: GlyphGrid, children = this.#childPools()): GridLight | undefined {
    const { ambient, pools: given } = this.#host;
    // Hiding the last torch must leave the room dark, not bright.
    const hasChildren =
      children.length > 0 || (this.#host.childElementCount > 0 && !!this.#host.querySelector('rw-pool'));
    if (ambient === undefined && given.length === 0 && !hasChildren) return undefined;
    const pools = [
      ...children.map((pool) => placeChildPool(pool, grid)),
      ...given.map((pool) => placeGridPool(pool, grid)),
    ];
    this.#sum(grid, pools, parseAmbient(ambient ?? DEFAULT_AMBIENT, 'ambient'), hasChildren);
    return this.#light;
  }

  #sum(grid: GlyphGrid, pools: PlacedPool[], ambient: LinearRgb, hasChildren: boolean): void {
    this.#light.compute(grid, pools, ambient);
    this.#known = { grid, wallChanges: grid.wallChanges, hasChildren };
  }

  #childPools(): readonly PoolValues[] {
    const parts: PictureParts = { passes: [], pools: [] };
    for (const pool of this.#host.querySelectorAll('rw-pool')) {
      if (pool instanceof PoolElement && !pool.hidden) pool.contribute(parts);
    }
    return parts.pools;
  }
}
