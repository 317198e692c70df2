import type { Frame, Uniforms } from '../../../core/src/index.js';
import type { Bounds, Vector } from '../../../scene/src/index.js';
import { MEDIUM_GLSL, RAY_GLSL } from './medium.glsl.js';

const SPLAT_SHADER = {
  name: 'The voxel shader',
  vertex: `${MEDIUM_GLSL}
uniform mat4 toClip;
uniform vec3 voxels;
uniform ivec3 first, count, nearest;
uniform float width;
flat out vec3 middle, radii, scattered, glow;

void main() {
  int splat = gl_VertexID / 6;
  ivec3 turn = ivec3(splat % count.x, splat / count.x % count.y, splat / count.x / count.y);
  // Along each axis, both ends come before the eye's own cell, which draws them from far to near.
  ivec3 cell = turn + ivec3(greaterThanEqual(turn, nearest)) * (count - 1 + nearest - 2 * turn);
  middle = (vec3(first + cell) + .5) / voxels;
  vec4 medium = mediumAt(middle);
  glow = emission * volumeGlow(textureLod(cells, middle, 0.).g);
  scattered = (medium.rgb - glow) / max(medium.a, 1e-6);
  glow *= across(vec4(1, 1, 1, medium.a * .25), width * 2.).r;
  float fullness = max(1. - exp(-medium.a * width * 1.8), min(glow.r * 2., 1.));
  // It is opaque, so it stands for the flame behind it too.
  glow *= 2.2;
  radii = .78 * sqrt(fullness) * step(.1, fullness) / voxels;

  vec4 center = toClip * vec4(middle, 1);
  vec4 x = toClip[0] * radii.x, y = toClip[1] * radii.y, z = toClip[2] * radii.z;
  vec2 seen = center.xy / center.w, a = x.xy - seen * x.w, b = y.xy - seen * y.w, c = z.xy - seen * z.w;
  vec2 corner = vec2(0x32 >> gl_VertexID % 6 & 1, 0x2c >> gl_VertexID % 6 & 1) * 2. - 1.;
  gl_Position = center + vec4(corner * sqrt(a * a + b * b + c * c) * 1.25, 0, 0);
}`,
  fragment: `${RAY_GLSL}
flat in vec3 middle, radii, scattered, glow;
out vec4 fragment;

void main() {
  Ray ray = rayAt(gl_FragCoord.xy, depthAt(gl_FragCoord.xy));
  // Here the ellipsoid is a ball of radius 1.
  vec3 from = (ray.origin - middle) / radii, way = ray.direction / radii;
  float closest = -dot(from, way) / dot(way, way);
  vec3 nearest = from + way * closest;
  float miss = length(nearest), inside = sqrt(max(1. - miss * miss, 0.)), hit = closest - inside / length(way);
  float cover = clamp((1. - miss) / max(fwidth(miss), 1e-4) + .5, 0., 1.) * step(hit, ray.end);
  float facing = dot(from + way * hit, normalize(toKey / radii));
  fragment = vec4(scattered * (.85 + .4 * facing) + glow * (.55 + .6 * inside), 1) * cover;
}`,
};

/** An ellipsoid is this much taller than it is wide. */
const TALLNESS = 1.3;

interface Splats {
  /** How many there are along the longest side. */
  readonly voxels: number;
  /** The box's sides in the scene. */
  readonly sides: Vector;
  /** The part of the texture that has smoke, and the eye's place in it. */
  readonly occupied: Bounds;
  readonly eye: Vector;
}

/** Draws an ellipsoid in each cell of a coarse grid, as large as the cell is full, into the bound target. */
export function drawSplats(
  { gl, gpu }: Frame,
  { voxels: most, sides, occupied, eye }: Splats,
  uniforms: Uniforms,
): void {
  const width = Math.max(...sides) / most;
  const voxels = sides.map((side, axis) => Math.max(1, Math.round(side / width / (axis === 1 ? TALLNESS : 1))));
  const first = voxels.map((all, axis) => Math.floor(occupied.min[axis] * all));
  const count = voxels.map((all, axis) => Math.ceil(occupied.max[axis] * all) - first[axis]);
  const nearest = voxels.map((all, axis) =>
    Math.min(Math.max(Math.floor(eye[axis] * all) - first[axis], 0), count[axis] - 1),
  );
  gpu.program(SPLAT_SHADER).use({ ...uniforms, voxels, first, count, nearest, width });
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.drawArrays(gl.TRIANGLES, 0, count[0] * count[1] * count[2] * 6);
}
