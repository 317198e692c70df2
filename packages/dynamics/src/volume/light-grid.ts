import { vec3 } from 'gl-matrix';
import {
  poolFalloff,
  type Matrix,
  type PoolLight,
  type SceneView,
  type Vector,
  type Volume,
} from '../../../scene/src/index.js';
import { clamp } from '../maths.js';

/** Light is soft, so a finer volume than this is lit at half its resolution. */
const FINEST = 80;
/** The share of the ambient light that comes from overhead, which smoke shades. */
const SKY_SHARE = 0.6;
/** A light this many boxes away is as good as parallel. */
const FAR = 1e4;

/** Takes how much of a light gets through to a cell, and the way from the cell to the light along the box's axes. */
type Receiver = (cell: number, share: number, x: number, y: number, z: number) => void;

/** The light that reaches each cell of a volume. Each light is one sweep outwards, so it costs the same however thick the smoke is. */
export class LightGrid {
  readonly cells: Vector;
  /** Red, green and blue, and then the share of the key that gets through. */
  readonly texels: Float32Array;
  readonly #volume: Volume;
  readonly #stride: number;
  /** The share of the light that leaves each cell, inside a border. */
  readonly #passed: Float32Array;

  constructor(volume: Volume) {
    this.#volume = volume;
    this.#stride = Math.ceil(Math.max(...volume.cells) / FINEST);
    const [nx, ny, nz] = (this.cells = volume.cells.map((count) => Math.ceil(count / this.#stride)));
    this.texels = new Float32Array(nx * ny * nz * 4);
    this.#passed = new Float32Array((nx + 2) * (ny + 2) * (nz + 2));
  }

  fill({ key, ambient, pools }: SceneView, toTexture: Matrix): void {
    const { texels } = this;
    const { worldMatrix, worldPosition, size, ownBounds } = this.#volume;
    const axes = [0, 4, 8].map((at) => [...worldMatrix.subarray(at, at + 3)]);
    const sides = axes.map((axis, at) => Math.abs(vec3.length(axis) * size[at]) / this.cells[at]);
    const sweep = (source: Vector, range: number, receive: Receiver) => {
      const place = [...vec3.transformMat4([0, 0, 0], [...source], toTexture)].map(
        (part, axis) => part * this.cells[axis] - 0.5,
      );
      this.#sweep(place, sides, range, receive);
    };
    const against = (direction: Vector) =>
      worldPosition.map((part, axis) => part - direction[axis] * ownBounds.radius * FAR);
    const add = (cell: number, light: Vector, share: number) => {
      for (let channel = 0; channel < 3; channel++) texels[cell * 4 + channel] += light[channel] * share;
    };

    texels.fill(0);
    sweep(against([0, -1, 0]), Infinity, (cell, share) => add(cell, ambient, 1 - SKY_SHARE + SKY_SHARE * share));
    sweep(against(key.direction), Infinity, (cell, share) => add(cell, key.light, (texels[cell * 4 + 3] = share)));
    for (const pool of pools) {
      const aim = axes.map((axis) => (pool.spot ? vec3.dot([...pool.spot.direction], axis) / vec3.length(axis) : 0));
      sweep(pool.position, pool.range, (cell, share, x, y, z) => {
        const distance = Math.max(Math.sqrt(x * x + y * y + z * z), sides[0] / 2);
        const cone = coneOf(pool, -(x * aim[0] + y * aim[1] + z * aim[2]) / distance);
        add(cell, pool.light, share * cone * poolFalloff(distance, pool.range, pool.attenuation));
      });
    }
  }

  /** A cell's light comes through its three neighbours on the light's side, each as far as it faces the light. */
  #sweep(light: Vector, sides: Vector, range: number, receive: Receiver): void {
    const { density, extinction, cells: fine } = this.#volume;
    const [nx, ny] = this.cells;
    const [row, layer, stride, passed] = [nx + 2, (nx + 2) * (ny + 2), this.#stride, this.#passed.fill(1)];
    const [xs, ys, zs] = this.cells.map((count, axis) => outwards(count, light[axis], range / sides[axis]));
    for (const [z, toZ, pullZ, sideZ] of zs)
      for (const [y, toY, pullY, sideY] of ys) {
        const [start, cell] = [1 + (y + 1) * row + (z + 1) * layer, (y + z * ny) * nx];
        const from = (y + z * fine[1]) * fine[0] * stride;
        const [wayY, wayZ] = [toY * sides[1], toZ * sides[2]];
        for (let next = 0; next < xs.length; next++) {
          const own = xs[next];
          const x = own[0] | 0;
          const at = start + x;
          const wayX = own[1] * sides[0];
          const share = 1 / (own[2] + pullY + pullZ);
          let through =
            (passed[at + (own[3] | 0)] * own[2] +
              passed[at + sideY * row] * pullY +
              passed[at + sideZ * layer] * pullZ) *
            share;
          let half = 1;
          const thickness = density[from + x * stride];
          if (thickness > 0) {
            const path = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ) * Math.min(share, 1);
            const depth = (thickness * extinction * path) / 2;
            through *= half = 1 / (1 + depth * (1 + depth * (0.5 + depth / 6)));
          }
          passed[at] = through * half;
          receive(cell + x, through, wayX, wayY, wayZ);
        }
      }
  }
}

/** The cells of an axis that are in reach of a light, nearest first: each with the way to the light, how far that is, and its sign. */
function outwards(count: number, light: number, reach: number): number[][] {
  return Array.from({ length: count }, (_, cell) => {
    const way = light - cell;
    // The nearest cell has no neighbour on the light's side.
    return [cell, way, Math.abs(way) <= 0.5 ? 1e-9 : Math.abs(way), Math.sign(way)];
  })
    .filter(([, way]) => Math.abs(way) <= reach)
    .sort((a, b) => a[2] - b[2]);
}

function coneOf({ spot }: PoolLight, cosine: number): number {
  return spot ? clamp((cosine - spot.cosOuter) / (spot.cosInner - spot.cosOuter), 0, 1) ** 2 : 1;
}
