import { mat4, vec3 } from 'gl-matrix';
import {
  identity,
  isCutOff,
  posedPositions,
  SPHERE_SIZE,
  spheresOf,
  type Bounds,
  type Camera,
  type Matrix,
  type Mesh,
  type Scene,
} from '../../scene/src/index.js';

/** What lies under a point of the picture. Vectors are in the scene's space. */
export interface Hit {
  readonly mesh: Mesh;
  /** Which of the mesh's instances, if it has any. */
  readonly instance: number | undefined;
  readonly position: number[];
  /** The triangle's, of length 1, on the side that faces the camera. */
  readonly normal: number[];
}

/** From the near plane, at 0, to the far one, at 1. Those shares hold in any space that the ray is taken to. */
interface Ray {
  start: number[];
  step: number[];
}

const transformed = (point: number[], matrix: Matrix) => vec3.transformMat4([0, 0, 0], point, matrix) as number[];

function rayThrough(ends: number[][], matrix: Matrix): Ray {
  const [start, end] = ends.map((point) => transformed(point, matrix));
  return { start, step: vec3.subtract(end, end, start) as number[] };
}

function crosses({ start, step }: Ray, { min, max }: Bounds, limit: number): boolean {
  let [enters, leaves] = [0, limit];
  for (let axis = 0; axis < 3; axis++) {
    const shares = [min, max].map((side) => (side[axis] - start[axis]) / step[axis]);
    if (Math.min(...shares) > enters) enters = Math.min(...shares);
    if (Math.max(...shares) < leaves) leaves = Math.max(...shares);
  }
  return enters <= leaves + 1e-9;
}

/** The nearest triangle that the ray meets before `limit`, by Möller and Trumbore's test. */
function nearestTriangle(
  { start, step }: Ray,
  positions: Float32Array,
  triangles: Uint32Array,
  limit: number,
  bothSides: boolean,
) {
  const [first, second, offset, across, along] = Array.from({ length: 5 }, () => [0, 0, 0]);
  let found: { share: number; corners: number[][] } | undefined;
  for (let at = 0; at < triangles.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const corner = positions[triangles[at] * 3 + axis];
      first[axis] = positions[triangles[at + 1] * 3 + axis] - corner;
      second[axis] = positions[triangles[at + 2] * 3 + axis] - corner;
      offset[axis] = start[axis] - corner;
    }
    const facing = vec3.dot(first, vec3.cross(across, step, second));
    if (facing === 0 || (facing < 0 && !bothSides)) continue;
    const u = vec3.dot(offset, across) / facing;
    const v = vec3.dot(step, vec3.cross(along, offset, first)) / facing;
    const share = vec3.dot(second, along) / facing;
    if (!(u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && share >= 0 && share < (found?.share ?? limit))) continue;
    found = { share, corners: [[0, 0, 0], [...first], [...second]] };
  }
  return found;
}

/** The nearest surface at a place in the picture, from −1 to 1 each way, as the scene is posed now. */
export function pickScene(scene: Scene, camera: Camera, aspect: number, x: number, y: number): Hit | null {
  const viewProjection = mat4.multiply(identity(), camera.projectionFor(aspect, scene.bounds), camera.viewMatrix);
  const eye = camera.worldPosition;
  const toWorld = mat4.invert(identity(), viewProjection) as Matrix;
  const ends = [-1, 1].map((depth) => transformed([x, y, depth], toWorld));
  const ray = rayThrough(ends, identity());
  let [nearest, hit]: [number, Hit | null] = [1, null];

  for (const mesh of scene.contents.meshes) {
    const { geometry, activeSkin, material } = mesh;
    if (!geometry.hasTriangles || !crosses(ray, mesh.ownBounds, nearest)) continue;
    const [positions, triangles] = [posedPositions(mesh), geometry.triangles()];
    const instances = activeSkin ? undefined : mesh.instances;
    for (let index = 0; index < (instances?.count ?? 1); index++) {
      if (isCutOff(spheresOf(mesh), index * SPHERE_SIZE, eye, mesh.maxDistance)) continue;
      const matrix = activeSkin ? identity() : mesh.worldMatrix.slice();
      if (instances) mat4.multiply(matrix, matrix, instances.matrices.subarray(index * 16, index * 16 + 16));
      const toMesh = mat4.invert(identity(), matrix) as Matrix | null;
      const local = toMesh && rayThrough(ends, toMesh);
      if (!local || (positions === geometry.positions && !crosses(local, geometry.bounds, nearest))) continue;
      const found = nearestTriangle(local, positions, triangles, nearest, material.doubleSided);
      if (!found) continue;

      nearest = found.share;
      const [a, b, c] = found.corners.map((corner) => transformed(corner, matrix));
      const normal = vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a)) as number[];
      vec3.scale(normal, normal, -Math.sign(vec3.dot(normal, ray.step)) / vec3.length(normal));
      const position = vec3.scaleAndAdd([0, 0, 0], ray.start, ray.step, nearest) as number[];
      hit = { mesh, instance: instances && index, position, normal };
    }
  }
  return hit;
}
