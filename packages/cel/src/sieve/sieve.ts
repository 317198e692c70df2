import { DepthSketch, POINT_SIZE, SUBPIXELS } from './depth-sketch.js';
import type { Crowd, Kept, Lens, Question } from './question.js';

/** Beyond it, a place on the picture is too coarse to go by. */
const FARTHEST_PLACE = 2 ** 16 * SUBPIXELS;

/**
 * Takes from crowds the triangles that face away, fall between pixels or lie behind earlier ones. A software renderer
 * spends several times as long on such a triangle as it takes to find it here. A graphics card does not.
 */
export class Sieve {
  readonly #sketch = new DepthSketch();
  /** Three rows, from a copy's own space to x and y on the picture times the depth, and the depth. */
  readonly #toPicture = new Float64Array(12);
  #points = new Int32Array();
  /** The same memory, to write depths through. */
  #floats = new Float32Array();
  #kept = new Uint16Array();

  sift({ lens, crowds, side }: Question): Kept[] {
    this.#sketch.clear(lens.width, lens.height);
    return crowds.map((crowd) => this.#siftCrowd(crowd, lens, side));
  }

  #siftCrowd(crowd: Crowd, lens: Lens, side: number): Kept {
    const { positions, triangles, corners } = crowd.shape;
    const { placements, copies, repeats, facing } = crowd;
    const reach = Math.ceil(lens.reach * SUBPIXELS) | 0;
    const ends = [];
    let end = 0;
    for (let copy = 0; copy < copies; copy++) {
      this.#aim(placements, copy * (placements.length / copies), lens);
      if (this.#sideOf(lens) === side && this.#showsCorners(corners, lens.near, reach)) {
        this.#makeRoom(end + triangles.length);
        this.#project(positions, lens.near);
        end = this.#keep(triangles, (copy % repeats) * (positions.length / 3), end, facing, reach);
      }
      ends[Math.floor(copy / repeats)] = end;
    }
    return { indices: this.#kept.slice(0, end), ends };
  }

  #makeRoom(length: number): void {
    if (length <= this.#kept.length) return;
    const larger = new Uint16Array(length * 2);
    larger.set(this.#kept);
    this.#kept = larger;
  }

  #aim(rows: Float32Array, at: number, { toClip, width, height }: Lens): void {
    const to = this.#toPicture;
    for (let column = 0; column < 4; column++) {
      const x = rows[at + column];
      const y = rows[at + column + 4];
      const z = rows[at + column + 8];
      const depth = (to[column + 8] = toClip[3] * x + toClip[7] * y + toClip[11] * z);
      to[column] = ((toClip[0] * x + toClip[4] * y + toClip[8] * z) * width + depth * (width - 1)) / 2;
      to[column + 4] = ((toClip[1] * x + toClip[5] * y + toClip[9] * z) * height + depth * (height - 1)) / 2;
    }
  }

  #sideOf({ width }: Lens): number {
    return this.#toPicture[3] < (this.#toPicture[11] * width) / 2 ? -1 : 1;
  }

  /** A point that has no place on the picture, as one before the near plane, gets a depth of 0. */
  #project(positions: Float32Array, near: number): void {
    if (this.#points.length < positions.length) {
      this.#points = new Int32Array(positions.length);
      this.#floats = new Float32Array(this.#points.buffer);
    }
    const [points, floats, m] = [this.#points, this.#floats, this.#toPicture];
    for (let at = 0; at < positions.length; at += POINT_SIZE) {
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      const depth = m[8] * x + m[9] * y + m[10] * z + m[11];
      const scale = SUBPIXELS / depth;
      const across = (points[at] = (m[0] * x + m[1] * y + m[2] * z + m[3]) * scale);
      const up = (points[at + 1] = (m[4] * x + m[5] * y + m[6] * z + m[7]) * scale);
      floats[at + 2] = depth > near && Math.abs(across) + Math.abs(up) < FARTHEST_PLACE ? depth : 0;
    }
  }

  #showsCorners(corners: Float32Array, near: number, reach: number): boolean {
    this.#project(corners, near);
    const points = this.#points;
    let [left, bottom, depth] = points;
    let [right, top] = points;
    for (let at = POINT_SIZE; at < 8 * POINT_SIZE; at += POINT_SIZE) {
      left = Math.min(left, points[at]);
      right = Math.max(right, points[at]);
      bottom = Math.min(bottom, points[at + 1]);
      top = Math.max(top, points[at + 1]);
      depth = Math.min(depth, points[at + 2]);
    }
    return depth === 0 || this.#sketch.showsBox(left, bottom, right, top, depth, reach);
  }

  /** Gives the end of those kept. */
  #keep(triangles: Uint32Array, firstVertex: number, end: number, facing: number, reach: number): number {
    const [p, kept, sketch] = [this.#points, this.#kept, this.#sketch];
    for (let at = 0; at < triangles.length; at += 3) {
      const a = triangles[at] * POINT_SIZE;
      const b = triangles[at + 1] * POINT_SIZE;
      const c = triangles[at + 2] * POINT_SIZE;
      if (p[a + 2] > 0 && p[b + 2] > 0 && p[c + 2] > 0) {
        const area = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1]);
        if (area * facing < 0 || !sketch.add(p, a, b, c, reach)) continue;
      }
      kept[end++] = firstVertex + triangles[at];
      kept[end++] = firstVertex + triangles[at + 1];
      kept[end++] = firstVertex + triangles[at + 2];
    }
    return end;
  }
}
