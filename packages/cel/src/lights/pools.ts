import type { Uniforms } from '../../../core/src/index.js';
import { MAX_POOLS, type PoolLight, type Vector } from '../../../scene/src/index.js';
import { sameItems } from '../plan/same-items.js';
import type { Features } from '../shaders/features.js';
import { PoolGrid } from './pool-grid.js';
import { POOL_VECTORS } from './pools.glsl.js';

/** The ramp of a spot's edge as a plane equation in the direction of the light. A round pool's is 1 everywhere. */
function coneOf({ spot }: PoolLight): number[] {
  if (!spot) return [0, 0, 0, 1];
  return [...spot.direction, -spot.cosOuter].map((term) => term / (spot.cosInner - spot.cosOuter));
}

/** A view's pools on the GPU: 12 KB of uniforms, and their grid, which is made again only when one of them moves. */
export class Pools {
  readonly #gl: WebGL2RenderingContext;
  readonly #block: WebGLBuffer;
  readonly #texture: WebGLTexture;
  #known: { spheres: number[]; grid: PoolGrid } | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    gl.bindBuffer(gl.UNIFORM_BUFFER, (this.#block = gl.createBuffer()));
    gl.bufferData(gl.UNIFORM_BUFFER, MAX_POOLS * POOL_VECTORS * 16, gl.DYNAMIC_DRAW);
    gl.bindTexture(gl.TEXTURE_3D, (this.#texture = gl.createTexture()));
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_3D, filter, gl.NEAREST);
  }

  /** Uploads and binds at least one pool, for an eye at `origin`. */
  use(pools: readonly PoolLight[], origin: Vector): { features: Features; uniforms: Uniforms } {
    const gl = this.#gl;
    const floats = pools.flatMap((pool) => {
      const place = pool.position.map((part, axis) => part - origin[axis]);
      return [...place, pool.range ** -2, ...pool.light, pool.attenuation, ...coneOf(pool)];
    });
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.#block);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, new Float32Array(floats));

    const { corner, cellSize, size, pages } = this.#gridOf(pools);
    return {
      features: {
        POOLS: true,
        SPOTS: pools.some(({ spot }) => spot),
        ATTENUATION: pools.some(({ attenuation }) => attenuation > 0),
        POOL_PAGES: pages > 1,
      },
      uniforms: {
        poolGrid: this.#texture,
        poolPages: pages,
        toPoolGrid: [...origin.map((part, axis) => (part - corner[axis]) / cellSize), 1 / cellSize],
        lastPoolCell: size.map((cells) => cells - 1),
      },
    };
  }

  dispose(): void {
    this.#gl.deleteBuffer(this.#block);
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
      gl.RGBA32UI,
      width,
      height,
      depth * grid.pages,
      0,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      grid.words,
    );
    return grid;
  }
}
