import type { ObstacleSetup } from './setup.js';

type Distance = (x: number, y: number, z: number, half: Float64Array) => number;

const length = (x: number, y: number, z: number) => Math.sqrt(x * x + y * y + z * z);

/** From how far a point is past each pair of a shape's faces. */
const beyond = (x: number, y: number, z: number) =>
  length(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)) + Math.min(Math.max(x, y, z), 0);

/** How far a point is outside the ellipse that a shape has from above. */
const outwards = (x: number, z: number, half: Float64Array) =>
  (length(x / half[0], 0, z / half[2]) - 1) * Math.min(half[0], half[2]);

const DISTANCES: Record<ObstacleSetup['shape'], Distance> = {
  sphere: (x, y, z, half) => (length(x / half[0], y / half[1], z / half[2]) - 1) * Math.min(half[0], half[1], half[2]),
  box: (x, y, z, half) => beyond(Math.abs(x) - half[0], Math.abs(y) - half[1], Math.abs(z) - half[2]),
  cylinder: (x, y, z, half) => beyond(outwards(x, z, half), Math.abs(y) - half[1], -Infinity),
  ring: (x, y, z, half) => length(outwards(x, z, half) + half[1], y, 0) - half[1],
};

/** A solid that stands still. */
export class Obstacle {
  readonly #distance: Distance;
  readonly #middle: Float64Array;
  readonly #axes: Float64Array;
  readonly #half: Float64Array;

  constructor({ shape, position, size, axes }: ObstacleSetup) {
    this.#distance = DISTANCES[shape];
    this.#middle = Float64Array.from(position);
    this.#axes = Float64Array.from(axes);
    this.#half = Float64Array.from(size, (side) => side / 2);
  }

  /** How far a point is from its surface. Below 0 inside it, and too little for a shape that is squashed. */
  distanceTo(x: number, y: number, z: number): number {
    const axes = this.#axes;
    x -= this.#middle[0];
    y -= this.#middle[1];
    z -= this.#middle[2];
    return this.#distance(
      x * axes[0] + y * axes[1] + z * axes[2],
      x * axes[3] + y * axes[4] + z * axes[5],
      x * axes[6] + y * axes[7] + z * axes[8],
      this.#half,
    );
  }
}
