import type { Eye, Geometry, Material } from '../../../scene/src/index.js';
import { PLACEMENT_TEXELS } from '../plan/placements.js';
import { isMultisampled, type Sight, type Sighting } from '../plan/sightings.js';
import { DepthSketch, POINT_SIZE } from './depth-sketch.js';

/** How far from a pixel's centre a triangle can still colour it: by the rounding of its corners, or at a sample. */
const REACH = { plain: 1 / 16, multisampled: 0.75 };
/** In pixels. Beyond it, a place on the picture is too coarse to go by. */
const FARTHEST_PLACE = 2 ** 16;
/** It is slow until the engine has compiled it, so the screen gives it this long at first, and more each frame. */
const FIRST_FRAME_MS = 4;
/** With the rest of a frame, this keeps a task under 50 ms. What is left is drawn unsifted. */
const MOST_MS = 24;

interface Shape {
  readonly triangles: Uint32Array;
  /** Of its bounds. */
  readonly corners: Float32Array;
}

const shapes = /* @__PURE__ */ new WeakMap<Geometry, Shape>();

function shapeOf(geometry: Geometry): Shape {
  if (!shapes.has(geometry)) {
    const { min, max } = geometry.bounds;
    const corners = new Float32Array(24).map((_, at) => (((at / 3) >> (at % 3)) & 1 ? max : min)[at % 3]);
    shapes.set(geometry, { triangles: geometry.triangles(), corners });
  }
  return shapes.get(geometry)!;
}

/**
 * Takes from a crowd of copies the triangles that face away, fall between pixels or lie behind earlier ones. A software
 * renderer spends several times as long on such a triangle as it takes to find it here. A graphics card does not.
 */
export class Sieve {
  readonly #sketch = new DepthSketch();
  readonly #placement = new Float32Array(PLACEMENT_TEXELS * 4);
  /** Three rows, from a copy's own space to x and y on the picture times the depth, and the depth. */
  readonly #toPicture = new Float64Array(12);
  #points = new Float32Array();
  #kept = new Uint16Array();
  #allowedMs = FIRST_FRAME_MS;
  #leftMs = 0;
  #started = false;

  /** Whether this frame may sift more. */
  get hasTime(): boolean {
    return this.#leftMs > 0;
  }

  begin(exact: boolean): void {
    if (this.#started) this.#allowedMs = Math.min(MOST_MS, this.#allowedMs * 1.5);
    this.#leftMs = exact ? Infinity : this.#allowedMs;
    this.#started = false;
  }

  /** The triangles that may show, as indices into repeats of the geometry, one for each copy. They hold until the next call. */
  sift(geometry: Geometry, { doubleSided }: Material, copies: readonly Sighting[], sight: Sight): Uint16Array {
    const { eye } = sight;
    const start = performance.now();
    if (!this.#started) this.#sketch.clear(eye.width, eye.height);
    this.#started = true;
    const { triangles, corners } = shapeOf(geometry);
    if (this.#kept.length < triangles.length * copies.length)
      this.#kept = new Uint16Array(triangles.length * copies.length);
    const reach = isMultisampled(sight) ? REACH.multisampled : REACH.plain;
    let end = 0;
    for (const [slot, copy] of copies.entries()) {
      this.#aim(copy, eye);
      this.#project(corners, eye.near);
      if (!this.#showsCorners(reach)) continue;
      this.#project(geometry.positions, eye.near);
      end = this.#keep(triangles, slot * geometry.vertexCount, end, doubleSided ? 0 : copy.mirrored ? -1 : 1, reach);
    }
    this.#leftMs -= performance.now() - start;
    return this.#kept.subarray(0, end);
  }

  #aim({ placer, copy }: Sighting, { toClip, width, height }: Eye): void {
    const [rows, to] = [this.#placement, this.#toPicture];
    placer.write(copy, rows, 0);
    for (let column = 0; column < 4; column++) {
      const x = rows[column];
      const y = rows[column + 4];
      const z = rows[column + 8];
      const depth = (to[column + 8] = toClip[3] * x + toClip[7] * y + toClip[11] * z);
      to[column] = ((toClip[0] * x + toClip[4] * y + toClip[8] * z) * width + depth * (width - 1)) / 2;
      to[column + 4] = ((toClip[1] * x + toClip[5] * y + toClip[9] * z) * height + depth * (height - 1)) / 2;
    }
  }

  /** A point that has no place on the picture, as one before the near plane, gets a depth of 0. */
  #project(positions: Float32Array, near: number): void {
    if (this.#points.length < positions.length) this.#points = new Float32Array(positions.length);
    const [points, m] = [this.#points, this.#toPicture];
    for (let at = 0; at < positions.length; at += POINT_SIZE) {
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      const depth = m[8] * x + m[9] * y + m[10] * z + m[11];
      const across = (points[at] = (m[0] * x + m[1] * y + m[2] * z + m[3]) / depth);
      const up = (points[at + 1] = (m[4] * x + m[5] * y + m[6] * z + m[7]) / depth);
      points[at + 2] = depth > near && Math.abs(across) + Math.abs(up) < FARTHEST_PLACE ? depth : 0;
    }
  }

  #showsCorners(margin: number): boolean {
    const points = this.#points;
    let [left, bottom, right, top, depth] = [Infinity, Infinity, -Infinity, -Infinity, Infinity];
    for (let at = 0; at < 8 * POINT_SIZE; at += POINT_SIZE) {
      left = Math.min(left, points[at]);
      right = Math.max(right, points[at]);
      bottom = Math.min(bottom, points[at + 1]);
      top = Math.max(top, points[at + 1]);
      depth = Math.min(depth, points[at + 2]);
    }
    if (depth === 0) return true;
    return this.#sketch.showsBox(left - margin, bottom - margin, right + margin, top + margin, depth);
  }

  /** `facing` is the sign of the area of a triangle that is drawn, or 0 for both. Gives the end of those kept. */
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
