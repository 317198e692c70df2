import { mat4 } from 'gl-matrix';
import { identity, type Matrix } from '../bounds.js';
import type { Vector } from '../watched.js';

/** A point of view with a picture of some height: a camera's, or a shadow map's. It knows what it sees, and how large. */
export class Eye {
  /** Where it is. Drawing relative to it keeps 32-bit floats precise far from the scene's origin. */
  readonly origin: Vector;
  /** The way that it looks, of length 1. */
  readonly forward: Vector;
  readonly orthographic: boolean;
  /** The view matrix without its translation. */
  readonly turn: Matrix;
  /** To clip space, from the scene's space less `origin`. */
  readonly toClip: Matrix;
  /** The size of a pixel in the scene's units, where clip space has a `w` of 1. */
  readonly pixelSize: number;
  /** The picture's size in pixels. */
  readonly width: number;
  readonly height: number;
  /** The depth of the near plane. */
  readonly near: number;
  readonly #planes = new Float64Array(24);

  constructor(viewMatrix: Matrix, projection: Matrix, height: number) {
    this.origin = [...(mat4.invert(identity(), viewMatrix) as Matrix).subarray(12, 15)];
    this.forward = [-viewMatrix[2], -viewMatrix[6], -viewMatrix[10]];
    this.orthographic = projection[11] === 0;
    this.turn = viewMatrix.slice().fill(0, 12, 15);
    const toClip = (this.toClip = mat4.multiply(identity(), projection, this.turn) as Matrix);
    this.pixelSize = 2 / (projection[5] * height);
    this.width = Math.round((height * projection[5]) / projection[0]);
    this.height = height;
    this.near = (projection[14] + projection[15]) / (projection[10] + projection[11]);
    for (let side = 0; side < 6; side++) {
      const plane = [0, 4, 8, 12].map(
        (column) => toClip[column + 3] + (side % 2 ? -1 : 1) * toClip[column + (side >> 1)],
      );
      const length = Math.hypot(plane[0], plane[1], plane[2]);
      this.#planes.set(
        plane.map((term) => term / length),
        side * 4,
      );
    }
  }

  /** Whether any of a sphere may be in sight. Its centre is given relative to `origin`. */
  sees(x: number, y: number, z: number, radius: number): boolean {
    const planes = this.#planes;
    for (let at = 0; at < 24; at += 4) {
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
    }
    return true;
  }

  /** How far ahead a point is, given relative to `origin`. */
  depthOf(x: number, y: number, z: number): number {
    const { forward } = this;
    return forward[0] * x + forward[1] * y + forward[2] * z;
  }

  /** The size of a pixel at a depth, in the scene's units. */
  pixelSizeAt(depth: number): number {
    return this.orthographic ? this.pixelSize : this.pixelSize * Math.max(depth, 0);
  }
}
