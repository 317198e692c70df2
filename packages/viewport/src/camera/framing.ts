import { Bounds, Mesh, posedPositions, type SceneNode } from '../../../scene/src/index.js';

/** What the camera aims at and keeps in the picture. It stays as it is while things move. */
export interface Framing {
  readonly bounds: Bounds;
  /** From the middle of the bounds to the farthest vertex. */
  readonly radius: number;
}

export const NOTHING_FRAMED: Framing = { bounds: /* @__PURE__ */ new Bounds(), radius: 1 };

function reachOf(mesh: Mesh, [cx, cy, cz]: number[]): number {
  const { min, max } = mesh.ownBounds;
  const corner = Math.hypot(...[cx, cy, cz].map((middle, axis) => Math.max(middle - min[axis], max[axis] - middle)));
  if (mesh.instances) return corner;
  const positions = posedPositions(mesh);
  const m = mesh.activeSkin ? [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] : mesh.worldMatrix;
  let farthest = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const squared =
      (m[0] * x + m[4] * y + m[8] * z + m[12] - cx) ** 2 +
      (m[1] * x + m[5] * y + m[9] * z + m[13] - cy) ** 2 +
      (m[2] * x + m[6] * y + m[10] * z + m[14] - cz) ** 2;
    if (squared > farthest) farthest = squared;
  }
  // Vertices that are not drawn lie outside the bounds, and do not count.
  return Math.min(Math.sqrt(farthest), corner);
}

export function frameNodes(root: SceneNode): Framing {
  const bounds = root.restBounds;
  const { center } = bounds;
  // The vertices of a model that is posed say nothing of how it stands at rest.
  if (String(root.bounds.size) !== String(bounds.size)) return { bounds, radius: bounds.radius || 1 };
  const meshes = root.shown().filter((node): node is Mesh => node instanceof Mesh && !node.ownBounds.empty);
  return { bounds, radius: meshes.reduce((most, mesh) => Math.max(most, reachOf(mesh, center)), 0) || 1 };
}
