import { mat3, mat4, vec3, vec4 } from 'gl-matrix';
import type { Size } from '../../../core/src/index.js';
import { Bounds, identity, type Matrix, type SceneView } from '../../../scene/src/index.js';
import { clamp } from '../maths.js';

/** How the camera sees a volume's texture. */
export class Sight {
  readonly toClip: Matrix;
  readonly fromClip: Matrix;
  readonly toScene: number[];
  /** The box's sides in the scene. */
  readonly sides: number[];
  /** The eye's place. An orthographic camera's is far back. */
  readonly eye: number[];
  /** The way to the key, for each unit of the scene's length. */
  readonly toKey: number[];
  /** How far the box's middle is, along the view. */
  readonly distance: number;
  readonly #toView: Matrix;

  constructor({ viewMatrix, projection, key }: SceneView, toTexture: Matrix) {
    const fromTexture = mat4.invert(identity(), toTexture) as Matrix;
    this.#toView = mat4.multiply(identity(), viewMatrix, fromTexture) as Matrix;
    this.distance = -vec3.transformMat4([], [0.5, 0.5, 0.5], this.#toView)[2];
    this.toClip = mat4.multiply(identity(), projection, this.#toView) as Matrix;
    this.fromClip = mat4.invert(identity(), this.toClip) as Matrix;
    this.toScene = mat3.fromMat4([], fromTexture) as number[];
    this.sides = mat4.getScaling([], fromTexture) as number[];
    const [x, y, z, w] = this.fromClip.subarray(8, 12);
    this.eye = [x, y, z].map((part) => -part / Math.max(-w, 1e-12));
    this.toKey = vec3.transformMat3(
      [],
      key.direction.map((part) => -part),
      mat3.fromMat4([], toTexture),
    ) as number[];
  }

  /** The least and the most distance of a part of the texture, along the view. */
  slabOf(part: Bounds): [number, number] {
    const { min, max } = new Bounds().add(part, this.#toView);
    return [-max[2], -min[2]];
  }

  /** The pixels that a part of the texture covers, as left, bottom, right and top. */
  pixelsOf({ min, max }: Bounds, { width, height }: Size): number[] {
    const seen = new Bounds();
    for (let corner = 0; corner < 8; corner++) {
      const point = [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]);
      const [x, y, , w] = vec4.transformMat4([], [...point, 1], this.toClip);
      if (w <= 0) return [0, 0, width, height];
      seen.addPoint(clamp(x / w / 2 + 0.5, 0, 1) * width, clamp(y / w / 2 + 0.5, 0, 1) * height, 0);
    }
    return [Math.floor(seen.min[0]), Math.floor(seen.min[1]), Math.ceil(seen.max[0]), Math.ceil(seen.max[1])];
  }
}
