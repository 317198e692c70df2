import { mat4 } from 'gl-matrix';
import { numberParser } from '../../../core/src/index.js';
import { Bounds, identity, type Matrix } from '../bounds.js';
import { optional, parseNumber, watched } from '../watched.js';
import { SceneNode, unscaled, type NodeOptions } from './node.js';

export type CameraOptions = NodeOptions & Partial<Pick<Camera, 'fieldOfView' | 'orthographicHeight' | 'near' | 'far'>>;

/** With a 24-bit depth buffer, a nearer plane than this share of the far one makes distant surfaces flicker. */
const NEAREST_SHARE = 1 / 10_000;

/** Looks the way that the node faces. Its width follows the picture's. */
export class Camera extends SceneNode {
  /** Degrees from the bottom of the picture to its top. */
  @watched(numberParser({ above: 0, max: 179.9 })) fieldOfView = 30;
  /** Makes it orthographic, and is the height that it sees, in the scene's units. */
  @watched(optional(numberParser({ above: 0 }))) orthographicHeight: number | undefined;
  /** By default, `near` and `far` hug the scene. */
  @watched(optional(parseNumber)) near: number | undefined;
  @watched(optional(numberParser({ above: 0 }))) far: number | undefined;

  constructor({ children, ...options }: CameraOptions = {}) {
    super({ children });
    this.configure(options);
  }

  /** From the scene to the camera, leaving out any scale that the camera has. */
  get viewMatrix(): Matrix {
    return (mat4.invert(identity(), unscaled(this.worldMatrix)) as Matrix | null) ?? identity();
  }

  /** The projection for a picture `aspect` times as wide as it is high, which must be deep enough for `bounds`. */
  projectionFor(aspect: number, bounds: Bounds): Matrix {
    const seen = new Bounds().add(bounds, this.viewMatrix);
    const margin = seen.radius / 4 || 1;
    const [nearest, farthest] = seen.empty ? [0, 0] : [-seen.max[2], -seen.min[2]];
    const far = this.far ?? Math.max(farthest, this.near ?? 0, 0) + margin;
    const near = this.near ?? Math.min(nearest - margin, far / 2);
    if (this.orthographicHeight === undefined) {
      const positive = this.near && this.near > 0 ? near : Math.max(near, far * NEAREST_SHARE);
      return mat4.perspective(identity(), (this.fieldOfView * Math.PI) / 180, aspect, positive, far) as Matrix;
    }
    const top = this.orthographicHeight / 2;
    return mat4.ortho(
      identity(),
      -top * aspect,
      top * aspect,
      -top,
      top,
      this.near ?? Math.max(near, 0),
      far,
    ) as Matrix;
  }
}
