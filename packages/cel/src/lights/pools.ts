import { createTexture, type Uniforms } from '../../../core/src/index.js';
import { type PoolLight, type Vector } from '../../../scene/src/index.js';
import { sameItems } from '../plan/same-items.js';
import type { Features } from '../shaders/features.js';
import { ENTRIES_A_PAGE, PoolGrid } from './pool-grid.js';
import { POOL_TABLE } from './pools.glsl.js';

/** What an empty list stands for. */
const NO_POOL: PoolLight = { position: [0, 0, 0], light: [0, 0, 0], range: 1, attenuation: 0 };

/** The ramp of a spot's edge as a plane equation in the direction of the light. A round pool's is 1 everywhere. */
function coneOf({ spot }: PoolLight): number[] {
  if (!spot) return [0, 0, 0, 1];
  return [...spot.direction, -spot.cosOuter].map((term) => term / (spot.cosInner - spot.cosOuter));
}

export const poolFeatures = (pools: readonly PoolLight[]): Features => ({
  POOLS: pools.length > 0,
  SPOTS: pools.some(({ spot }) => spot),
  ATTENUATION: pools.some(({ attenuation }) => attenuation > 0),
  POOL_PAGES: pools.length > ENTRIES_A_PAGE,
});

/** A view's pools on the GPU, and their grid, which is made again only when one of them moves. */
export class Pools {
  readonly #gl: WebGL2RenderingContext;
  /** Software renderers read a texture twice as fast as a uniform array, where the index differs between pixels. */
  readonly #table: WebGLTexture;
  readonly #texture: WebGLTexture;
  #known: { spheres: number[]; grid: PoolGrid } | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#table = createTexture(gl, POOL_TABLE, { storage: gl.RGBA32F, filter: gl.NEAREST });
    gl.bindTexture(gl.TEXTURE_3D, (this.#texture = gl.createTexture()));
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_3D, filter, gl.NEAREST);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
      gl.texParameteri(gl.TEXTURE_3D, axis, gl.CLAMP_TO_EDGE);
  }

  /** Uploads at least one pool, for an eye at `origin`. */
  use(pools: readonly PoolLight[], origin: Vector): Uniforms {
    const gl = this.#gl;
    const columns = [NO_POOL, ...pools];
    const rows = [
      columns.flatMap(({ position, range }) => [...position.map((part, axis) => part - origin[axis]), range ** -2]),
      columns.flatMap(({ light, attenuation }) => [...light, attenuation]),
      columns.flatMap(coneOf),
    ];
    gl.bindTexture(gl.TEXTURE_2D, this.#table);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      columns.length,
      rows.length,
      gl.RGBA,
      gl.FLOAT,
      new Float32Array(rows.flat()),
    );

    const { corner, cellSize, size, pages } = this.#gridOf(pools);
    const toPoolGrid = size.map((cells) => 1 / (cells * cellSize));
    return {
      poolGrid: this.#texture,
      poolPageDepth: 1 / pages,
      pools: this.#table,
      toPoolGrid,
      poolGridOrigin: origin.map((part, axis) => (part - corner[axis]) * toPoolGrid[axis]),
    };
  }

  dispose(): void {
    this.#gl.deleteTexture(this.#table);
    this.#gl.deleteTexture(this.#texture);
  }

  #gridOf(pools: readonly PoolLight[]): PoolGrid {
    const spheres = pools.flatMap(({ position, range }) => [...position, range]);
    if (this.#known && sameItems(this.#known.spheres, spheres)) return this.#known.grid;
    const gl = this.#gl;
    const { grid } = (this.#known = { spheres, grid: new PoolGrid(pools) });
    const [width, height, depth] = grid.size;
    gl.bindTexture(gl.TEXTURE_3D, this.#texture);
    gl.texImage3D(
      gl.TEXTURE_3D,
      0,
      gl.RGBA32I,
      width,
      height,
      depth * grid.pages,
      0,
      gl.RGBA_INTEGER,
      gl.INT,
      grid.words,
    );
    return grid;
  }
}
