import { mat4, vec3 } from 'gl-matrix';
import { Bounds, Eye, identity, type Matrix, type SceneView } from '../../../scene/src/index.js';
import { MAX_CASCADES } from './shadow.glsl.js';

const CASCADE_RATIO = 4;
/** Maps are made larger, and then finer ones are added, while a texel would cover more pixels than this. */
const COARSEST_PIXELS = 3;

/** A square of the key's view, in the key's space. */
export interface Cascade {
  readonly middle: readonly number[];
  readonly width: number;
  readonly eye: Eye;
}

export interface ShadowFit {
  /** From the scene's space to the key's, which differs only by a turn. */
  readonly toKey: Matrix;
  /** The z of the maps' near plane in the key's space, and how far they reach from it. */
  readonly top: number;
  readonly depth: number;
  /** Along a side of each map. */
  readonly texels: number;
  readonly cascades: readonly Cascade[];
}

/** Rounds up to a power of √2, so that a scene which changes a little keeps its size of texel. */
const roundedUp = (length: number) => 2 ** (Math.ceil(Math.log2(length) * 2) / 2);

/**
 * Lays shadow maps over a scene: one over all that can be seen, and finer ones ahead of a camera that is close. Each
 * moves only by whole texels, so shadows do not swim.
 */
export function fitShadows({ scene, key, fog }: SceneView, camera: Eye): ShadowFit {
  const up = Math.abs(key.direction[1]) > 0.99 ? [0, 0, 1] : [0, 1, 0];
  const toKey = mat4.lookAt(identity(), [0, 0, 0], [...key.direction], up) as Matrix;
  const { restBounds } = scene;
  const [posed, resting] = [scene.bounds, restBounds].map((bounds) => new Bounds().add(bounds, toKey));
  const widthOf = ({ size }: Bounds) => Math.max(size[0], size[1], 1e-9);
  let width = roundedUp(widthOf(resting) * 1.1);
  while (width < widthOf(posed) * 1.02) width *= Math.SQRT2;
  if (fog) width = Math.min(width, roundedUp(fog.far * 3));
  const margin = posed.radius / 16 || 1;
  const top = posed.max[2] + margin;
  const depth = posed.size[2] + margin * 2;

  const { min, max } = restBounds;
  const nearestCorner = camera.forward.map((way, axis) => (way > 0 ? min : max)[axis] - camera.origin[axis]);
  const nearest = Math.max(0, camera.depthOf(nearestCorner[0], nearestCorner[1], nearestCorner[2]));
  const pixel = camera.pixelSizeAt(nearest);
  // From inside the scene no map is fine enough for what is nearest, so the frame's size decides.
  const fits = (side: number) =>
    nearest === 0 ? side >= camera.height * 2 : side >= 1024 && width / side <= COARSEST_PIXELS * pixel;
  const texels = [512, 1024].find(fits) ?? 2048;
  const cascades: Cascade[] = [];
  do {
    const ahead = vec3.scaleAndAdd([0, 0, 0], [...camera.origin], [...camera.forward], nearest + width * 0.35);
    vec3.transformMat4(ahead, ahead, toKey);
    const texel = width / texels;
    const middle = [0, 1].map((axis) => {
      const slack = Math.max(0, posed.size[axis] * 1.02 - width) / 2;
      const wanted = Math.min(posed.center[axis] + slack, Math.max(posed.center[axis] - slack, ahead[axis]));
      return Math.round(wanted / texel) * texel;
    });
    const view = mat4.multiply(
      identity(),
      mat4.fromTranslation(identity(), [-middle[0], -middle[1], -top]),
      toKey,
    ) as Matrix;
    const projection = mat4.ortho(identity(), -width / 2, width / 2, -width / 2, width / 2, 0, depth) as Matrix;
    cascades.push({ middle, width, eye: new Eye(view, projection, texels) });
    width /= CASCADE_RATIO;
  } while (cascades.length < MAX_CASCADES && (width * CASCADE_RATIO) / texels > COARSEST_PIXELS * pixel);
  return { toKey, top, depth, texels, cascades };
}
