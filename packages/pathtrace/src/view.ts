import { mat3, mat4 } from 'gl-matrix';
import { linearRgb, toLinear, type Size, type Uniforms } from '../../core/src/index.js';
import { identity, type Matrix, type PoolLight, type SceneView, type Vector } from '../../scene/src/index.js';

/** A camera, in the scene's space less the tracer's origin. */
export interface Lens {
  readonly toView: Matrix;
  readonly fromView: Matrix;
  /** Half the picture's width and height one unit away, and 1 if its rays are parallel. */
  readonly lens: Vector;
  readonly depthRange: Vector;
}

const from = (origin: Vector, point: Vector) => point.map((part, axis) => part - origin[axis]);

export function lensOf({ viewMatrix, projection }: SceneView, origin: Vector): Lens {
  const parallel = projection[11] === 0;
  const [near, far] = [-1, 1].map((end) =>
    parallel ? (projection[14] - end) / projection[10] : projection[14] / (projection[10] + end),
  );
  const toView = mat4.translate(identity(), viewMatrix, [...origin]) as Matrix;
  // Parallel rays start at the near plane, which may lie behind the camera, so that every depth is above 0.
  if (parallel) toView[14] += near;
  return {
    toView,
    fromView: mat4.invert(identity(), toView) as Matrix,
    lens: [1 / projection[0], 1 / projection[5], Number(parallel)],
    depthRange: parallel ? [0, far - near] : [near, far],
  };
}

/** `before` is the last frame's camera. */
export function lensUniforms(now: Lens, before: Lens, { width, height }: Size): Uniforms {
  const { fromView, lens, depthRange } = now;
  return {
    fromView: [...fromView],
    lens,
    depthRange,
    resolution: [width, height],
    parallel: lens[2],
    pixelSize: (2 * lens[1]) / height,
    usualDepth: depthRange[1] / 16,
    toViewBefore: [...before.toView],
    lensBefore: before.lens,
    turnBack: mat3.fromMat4(mat3.create(), mat4.multiply(identity(), before.toView, fromView)),
  };
}

/** Each pool is three texels: its place and range, its light and attenuation, and its cone. */
export const poolTexels = (pools: readonly PoolLight[], origin: Vector): number[] =>
  pools.flatMap(({ position, range, light, attenuation, spot }) => {
    const cone = spot
      ? [...spot.direction, -spot.cosOuter].map((term) => term / (spot.cosInner - spot.cosOuter))
      : [0, 0, 0, 1];
    return [...from(origin, position), range, ...light, attenuation, ...cone];
  });

/** The lights and the backdrop. */
export function lightUniforms(view: SceneView, origin: Vector): Uniforms {
  const { key, ambient, pools, background, sky, fog, ground, look } = view;
  const alpha = sky ? 1 : background[3];
  return {
    toKey: key.direction.map((part) => -part),
    keyLight: key.light,
    ambient,
    poolCount: pools.length,
    background: [...linearRgb(background).map((channel) => channel * alpha), alpha],
    ...(sky && {
      skyTop: linearRgb(sky.top),
      skyHorizon: linearRgb(sky.horizon),
      skyBottom: linearRgb(sky.bottom ?? sky.horizon),
    }),
    ...(fog && { fogColor: linearRgb(fog.color), fogRamp: [1, -fog.near].map((term) => term / (fog.far - fog.near)) }),
    ...(ground && {
      // It lies a little low, so that what stands on it is above it.
      groundMiddle: from(origin, ground.center).map((part, axis) => part - (axis === 1 ? ground.size[0] / 5000 : 0)),
      groundSize: [ground.size[0], ground.size[2]],
      // The look's share is one of encoded colour, as a page blends it.
      groundDarkness: alpha * (1 - toLinear(1 - look.groundShadow)) + (1 - alpha) * look.groundShadow,
    }),
  };
}
