import type { Obstacle } from '../obstacle.js';
import type { ClothSetup } from '../setup.js';

/** A particle stops sliding when the slide is less than this times how hard it presses. */
const FRICTION = 0.9;

/** Keeps a cloth above its floor and out of obstacles. */
export class Contacts {
  readonly #obstacles: readonly Obstacle[];
  readonly #free: Uint8Array;
  readonly #floor: number;
  /** Particles keep this far off, so that the flat triangles between them do not cut a curved surface. */
  readonly #margin: number;

  constructor(
    { position, width, length, columns, rows }: ClothSetup,
    obstacles: readonly Obstacle[],
    free: Uint8Array,
  ) {
    this.#obstacles = obstacles;
    this.#free = free;
    this.#margin = Math.max(width / (columns - 1), length / (rows - 1)) * 0.5;
    this.#floor = position[1] + this.#margin * 0.2;
  }

  solve(positions: Float64Array, before: Float64Array): void {
    const [free, floor, margin] = [this.#free, this.#floor, this.#margin];
    for (let particle = 0, at = 0; particle < free.length; particle++, at += 3) {
      if (!free[particle]) continue;
      for (const obstacle of this.#obstacles) {
        const distance = obstacle.distanceTo(positions[at], positions[at + 1], positions[at + 2]);
        if (distance < margin) this.#leave(obstacle, positions, before, at, distance);
      }
      if (positions[at + 1] < floor) press(positions, before, at, 0, 1, 0, floor - positions[at + 1]);
    }
  }

  #leave(obstacle: Obstacle, positions: Float64Array, before: Float64Array, at: number, distance: number): void {
    const nudge = this.#margin / 100;
    const x = obstacle.distanceTo(positions[at] + nudge, positions[at + 1], positions[at + 2]) - distance;
    const y = obstacle.distanceTo(positions[at], positions[at + 1] + nudge, positions[at + 2]) - distance;
    const z = obstacle.distanceTo(positions[at], positions[at + 1], positions[at + 2] + nudge) - distance;
    const slope = Math.sqrt(x * x + y * y + z * z);
    // Cloth that starts deep inside comes out gently.
    const depth = Math.min(this.#margin - distance, this.#margin);
    if (slope > 0) press(positions, before, at, x / slope, y / slope, z / slope, depth);
  }
}

/** Moves a particle out along a normal, and takes back as much of its slide as friction can. */
function press(
  positions: Float64Array,
  before: Float64Array,
  at: number,
  x: number,
  y: number,
  z: number,
  depth: number,
): void {
  const into =
    (positions[at] - before[at]) * x +
    (positions[at + 1] - before[at + 1]) * y +
    (positions[at + 2] - before[at + 2]) * z;
  const slideX = positions[at] - before[at] - x * into;
  const slideY = positions[at + 1] - before[at + 1] - y * into;
  const slideZ = positions[at + 2] - before[at + 2] - z * into;
  const held = Math.min(1, (FRICTION * depth) / (Math.sqrt(slideX ** 2 + slideY ** 2 + slideZ ** 2) || 1));
  positions[at] += x * depth - slideX * held;
  positions[at + 1] += y * depth - slideY * held;
  positions[at + 2] += z * depth - slideZ * held;
}
