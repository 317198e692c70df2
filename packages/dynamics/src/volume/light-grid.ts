import { vec3 } from 'gl-matrix';
import {
  poolFalloff,
  type Bounds,
  type Matrix,
  type PoolLight,
  type SceneView,
  type Vector,
  type Volume,
} from '../../../scene/src/index.js';
import { clamp } from '../maths.js';
import { Sweep, type Spans } from './sweep.js';

/** Light is soft, so a volume with a longer side than this is lit at a coarser resolution. */
const FINEST = 80;
/** The share of the ambient light that comes from overhead, which smoke shades. */
const SKY_SHARE = 0.6;
/** A light this many boxes away is as good as parallel. */
const FAR = 1e4;
/** A pool's falloff is looked up, at this many distances, since it takes a power. */
const FALLOFF_STEPS = 1024;

/** The light that reaches each cell of a volume. */
export class LightGrid {
  readonly cells: Vector;
  /** Red, green and blue, and then the share of the key that gets through. */
  readonly texels: Float32Array;
  readonly #volume: Volume;
  readonly #sweep: Sweep;

  constructor(volume: Volume) {
    this.#volume = volume;
    this.#sweep = new Sweep(volume, Math.ceil(Math.max(...volume.cells) / FINEST));
    this.cells = this.#sweep.cells;
    this.texels = new Float32Array(this.#sweep.reached.length * 4);
  }

  /** Lights the cells that a point in the `occupied` part of the texture is blended from. */
  fill({ key, ambient, pools }: SceneView, toTexture: Matrix, occupied: Bounds): void {
    const { cells, texels } = this;
    const { worldMatrix, worldPosition, size, ownBounds } = this.#volume;
    const { reached } = this.#sweep;
    const axes = [0, 4, 8].map((at) => [...worldMatrix.subarray(at, at + 3)]);
    const sides = axes.map((axis, at) => Math.abs(vec3.length(axis) * size[at]) / cells[at]);
    const toCells = (point: Vector) =>
      [...vec3.transformMat4([], [...point], toTexture)].map((part, axis) => part * cells[axis] - 0.5);
    const against = (direction: Vector) =>
      toCells(worldPosition.map((part, axis) => part - direction[axis] * ownBounds.radius * FAR));
    const spans: Spans = cells.map((count, axis) => [
      Math.max(Math.floor(occupied.min[axis] * count - 0.5), 0),
      Math.min(Math.ceil(occupied.max[axis] * count - 0.5), count - 1),
    ]);

    texels.fill(0);
    this.#sweep.from(against([0, -1, 0]), spans, sides);
    const sky = reached.slice();
    this.#sweep.from(against(key.direction), spans, sides);
    const [even, direct] = [ambient, key.light].map((light) => Float64Array.from(light));
    this.#eachRow(spans, (first, end) => {
      for (let cell = first; cell < end; cell++) {
        const open = 1 - SKY_SHARE + SKY_SHARE * sky[cell];
        for (let channel = 0; channel < 3; channel++)
          texels[cell * 4 + channel] = even[channel] * open + direct[channel] * reached[cell];
        texels[cell * 4 + 3] = reached[cell];
      }
    });

    for (const pool of pools) {
      const place = toCells(pool.position);
      const near: Spans = spans.map(([first, last], axis) => [
        Math.max(first, Math.ceil(place[axis] - pool.range / sides[axis])),
        Math.min(last, Math.floor(place[axis] + pool.range / sides[axis])),
      ]);
      if (near.some(([first, last]) => first > last)) continue;
      const aim = axes.map((axis) => (pool.spot ? vec3.dot([...pool.spot.direction], axis) / vec3.length(axis) : 0));
      this.#sweep.from(place, near, sides);
      this.#addPool(pool, near, { place, aim, sides });
    }
  }

  /** `aim` is the way that a spot shines, along the box's axes. */
  #addPool(
    { light, range, attenuation, spot }: PoolLight,
    spans: Spans,
    { place, aim, sides }: Record<string, Vector>,
  ): void {
    const { texels } = this;
    const { reached } = this.#sweep;
    const [red, green, blue] = light;
    const falloff = Float32Array.from({ length: FALLOFF_STEPS }, (_, at) =>
      poolFalloff(Math.max(((at + 0.5) / FALLOFF_STEPS) * range, sides[0] / 2), range, attenuation),
    );
    this.#eachRow(spans, (first, end, y, z) => {
      const [up, out, side, scale] = [
        (y - place[1]) * sides[1],
        (z - place[2]) * sides[2],
        sides[0],
        FALLOFF_STEPS / range,
      ];
      for (let cell = first, along = (spans[0][0] - place[0]) * side; cell < end; cell++, along += side) {
        const distance = Math.sqrt(along * along + up * up + out * out + 1e-20);
        if (distance * scale >= FALLOFF_STEPS) continue;
        let share = reached[cell] * falloff[(distance * scale) | 0];
        if (spot) {
          const cosine = (along * aim[0] + up * aim[1] + out * aim[2]) / distance;
          share *= clamp((cosine - spot.cosOuter) / (spot.cosInner - spot.cosOuter), 0, 1) ** 2;
        }
        texels[cell * 4] += red * share;
        texels[cell * 4 + 1] += green * share;
        texels[cell * 4 + 2] += blue * share;
      }
    });
  }

  #eachRow([xs, ys, zs]: Spans, visit: (first: number, end: number, y: number, z: number) => void): void {
    const [nx, ny] = this.cells;
    for (let z = zs[0]; z <= zs[1]; z++)
      for (let y = ys[0]; y <= ys[1]; y++)
        visit(((y + z * ny) * nx + xs[0]) | 0, ((y + z * ny) * nx + xs[1] + 1) | 0, y, z);
  }
}
