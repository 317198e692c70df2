import { Bounds } from './bounds.js';
import { invalidData } from './data/arrays.js';
import type { Geometry } from './data/geometry.js';
import type { Mesh } from './nodes/mesh.js';

/** Boxes that let a pose be bounded without visiting its vertices. */
interface Extents {
  version: number;
  /** Around the offsets of each morph. */
  morphs: Bounds[];
  /** Around the vertices that each joint moves. */
  joints: Bounds[];
}

const knownExtents = /* @__PURE__ */ new WeakMap<Geometry, Extents>();

function extentsOf(geometry: Geometry): Extents {
  const { version, positions, joints, weights, vertexCount, jointCount } = geometry;
  const known = knownExtents.get(geometry);
  if (known?.version === version) return known;
  const addVertex = (box: Bounds, from: Float32Array, vertex: number) =>
    box.addPoint(from[vertex * 3], from[vertex * 3 + 1], from[vertex * 3 + 2]);
  const morphs = geometry.morphs.map(({ positions: offsets }) => {
    const box = new Bounds().addPoint(0, 0, 0);
    for (let vertex = 0; offsets && vertex < vertexCount; vertex++) addVertex(box, offsets, vertex);
    return box;
  });
  const extents = { version, morphs, joints: Array.from({ length: jointCount }, () => new Bounds()) };
  for (let at = 0; joints && at < joints.length; at++) {
    if (weights![at] > 0)
      addVertex(extents.joints[joints[at]], positions, Math.floor((at * vertexCount) / joints.length));
  }
  knownExtents.set(geometry, extents);
  return extents;
}

/** A box around one copy of a mesh as posed: in the scene's space if it is skinned, and otherwise in its own. */
export function posedBounds({ geometry, weights, activeSkin: skin, name }: Mesh): Bounds {
  if (!skin && geometry.morphs.length === 0) return geometry.bounds;
  const extents = extentsOf(geometry);
  const [low, high] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const [index, { min, max }] of extents.morphs.entries()) {
    const weight = weights[index] ?? 0;
    for (let axis = 0; axis < 3; axis++) {
      low[axis] += weight * (weight < 0 ? max : min)[axis];
      high[axis] += weight * (weight < 0 ? min : max)[axis];
    }
  }
  const morphed = ({ min, max }: Bounds) =>
    new Bounds()
      .addPoint(min[0] + low[0], min[1] + low[1], min[2] + low[2])
      .addPoint(max[0] + high[0], max[1] + high[1], max[2] + high[2]);
  if (!skin) return morphed(geometry.bounds);

  const { matrices, joints } = skin;
  if (extents.joints.findLastIndex(({ empty }) => !empty) >= joints.length) {
    throw invalidData(`The mesh "${name}" uses ${geometry.jointCount} joints, but its skin has only ${joints.length}.`);
  }
  return extents.joints.reduce((all, box, joint) => all.add(morphed(box), matrices, joint * 16), new Bounds());
}

/**
 * A mesh's vertices after morphs and skinning, worked out on the CPU: in the scene's space if it is skinned, and
 * otherwise in its own. It may be the geometry's own array.
 */
export function posedPositions({
  geometry,
  weights: morphWeights,
  activeSkin: skin,
}: Pick<Mesh, 'geometry' | 'weights'> & { activeSkin?: { matrices: Float32Array } }): Float32Array {
  const { joints, weights, vertexCount, morphs } = geometry;
  if (!skin && morphs.length === 0) return geometry.positions;
  const posed = geometry.positions.slice();
  for (const [index, { positions: offsets }] of morphs.entries()) {
    const weight = morphWeights[index];
    for (let at = 0; weight && offsets && at < posed.length; at++) posed[at] += weight * offsets[at];
  }
  if (!skin || !joints || !weights) return posed;

  const { matrices } = skin;
  const influences = joints.length / vertexCount;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const [x, y, z] = [posed[vertex * 3], posed[vertex * 3 + 1], posed[vertex * 3 + 2]];
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
        const row = joints[at] * 16 + axis;
        if (weights[at])
          sum += weights[at] * (matrices[row] * x + matrices[row + 4] * y + matrices[row + 8] * z + matrices[row + 12]);
      }
      posed[vertex * 3 + axis] = sum;
    }
  }
  return posed;
}
