import type { Bounds } from '../bounds.js';
import { posedBounds } from '../deform.js';
import type { Mesh } from '../nodes/mesh.js';
import type { Vector } from '../watched.js';

/** x, y, z and radius in the scene's space, and the most that the geometry is enlarged there. */
export const SPHERE_SIZE = 5;

const known = /* @__PURE__ */ new WeakMap<Mesh, { bounds: Bounds; spheres: Float64Array }>();

/** The most that a matrix lengthens anything: exact without a shear, and never too small with one. */
function stretchOf(m: ArrayLike<number>, at: number): number {
  const dot = (a: number, b: number) =>
    Math.abs(m[at + a] * m[at + b] + m[at + a + 1] * m[at + b + 1] + m[at + a + 2] * m[at + b + 2]);
  const [xy, xz, yz] = [dot(0, 4), dot(0, 8), dot(4, 8)];
  return Math.sqrt(Math.max(dot(0, 0) + xy + xz, dot(4, 4) + xy + yz, dot(8, 8) + xz + yz));
}

function measure(mesh: Mesh): Float64Array {
  const { instances, activeSkin: skin, worldMatrix: world, ownBounds } = mesh;
  if (ownBounds.empty) return new Float64Array();
  const stretch = stretchOf(skin?.matrices ?? world, 0);
  if (!instances || skin) return Float64Array.of(...ownBounds.center, ownBounds.radius, stretch);

  const { center, radius } = posedBounds(mesh);
  const { matrices, count } = instances;
  const spheres = new Float64Array(count * SPHERE_SIZE);
  const moved = (m: ArrayLike<number>, row: number, x: number, y: number, z: number) =>
    m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12];
  for (let index = 0; index < count; index++) {
    const from = index * 16;
    const to = index * SPHERE_SIZE;
    const x = moved(matrices, from, center[0], center[1], center[2]);
    const y = moved(matrices, from + 1, center[0], center[1], center[2]);
    const z = moved(matrices, from + 2, center[0], center[1], center[2]);
    for (let axis = 0; axis < 3; axis++) spheres[to + axis] = moved(world, axis, x, y, z);
    spheres[to + 4] = stretch * stretchOf(matrices, from);
    spheres[to + 3] = radius * spheres[to + 4];
  }
  return spheres;
}

/** A sphere around each copy of a mesh as it is posed now, `SPHERE_SIZE` numbers each. */
export function spheresOf(mesh: Mesh): Float64Array {
  const bounds = mesh.ownBounds;
  if (known.get(mesh)?.bounds !== bounds) known.set(mesh, { bounds, spheres: measure(mesh) });
  return known.get(mesh)!.spheres;
}

/** Whether the copy whose sphere starts at `at` is too far from the camera to be drawn. */
export const isCutOff = (spheres: Float64Array, at: number, camera: Vector, maxDistance: number): boolean =>
  !(
    (spheres[at] - camera[0]) ** 2 + (spheres[at + 1] - camera[1]) ** 2 + (spheres[at + 2] - camera[2]) ** 2 <=
    maxDistance ** 2
  );
