import { Bounds, identity, Mesh, posedPositions, type Matrix, type SceneNode } from '../../../scene/src/index.js';

/** What the camera aims at and keeps in the picture. It stays as it is while things move. */
export interface Framing {
  readonly bounds: Bounds;
  /** From the middle of the bounds to the farthest vertex. */
  readonly radius: number;
}

/** Where a node stood at one time. */
export interface Stance {
  readonly bounds: Bounds;
  readonly vertices?: { readonly positions: () => Float32Array; readonly toScene: Matrix };
}

export const NOTHING_FRAMED: Framing = { bounds: /* @__PURE__ */ new Bounds(), radius: 1 };

/** Undefined for a node that takes up no room. */
export function stanceOf(body: SceneNode): Stance | undefined {
  const bounds = body.ownBounds;
  if (!bounds || bounds.empty) return undefined;
  if (!(body instanceof Mesh)) return { bounds: body.restBounds };
  if (body.instances) return { bounds };
  const activeSkin = body.activeSkin && { matrices: body.activeSkin.matrices.slice() };
  const pose = { geometry: body.geometry, weights: body.weights.slice(), activeSkin };
  // A game moves its characters in every frame, and hardly any of those stances is ever measured.
  let posed: Float32Array | undefined;
  const positions = () => (posed ??= posedPositions(pose));
  return { bounds, vertices: { positions, toScene: activeSkin ? identity() : body.worldMatrix.slice() } };
}

function measureReach({ bounds: { min, max }, vertices }: Stance, [cx, cy, cz]: number[]): number {
  const corner = Math.hypot(...[cx, cy, cz].map((middle, axis) => Math.max(middle - min[axis], max[axis] - middle)));
  if (!vertices) return corner;
  const [positions, m] = [vertices.positions(), vertices.toScene];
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

/** Most things that are added leave the middle where it was, and the rest of the scene need not be measured again. */
const reaches = /* @__PURE__ */ new WeakMap<Stance, { from: string; reach: number }>();

function reachOf(stance: Stance, center: number[]): number {
  const from = center.join();
  if (reaches.get(stance)?.from !== from) reaches.set(stance, { from, reach: measureReach(stance, center) });
  return reaches.get(stance)!.reach;
}

export function frameStances(stances: readonly Stance[]): Framing {
  const bounds = stances.reduce((all, stance) => all.add(stance.bounds), new Bounds());
  const { center } = bounds;
  return { bounds, radius: stances.reduce((most, stance) => Math.max(most, reachOf(stance, center)), 0) || 1 };
}

export const frameAsPosed = (root: SceneNode): Framing =>
  frameStances(root.shown().flatMap((node) => stanceOf(node) ?? []));

export function frameAtRest(root: SceneNode): Framing {
  const bounds = root.restBounds;
  // The vertices of a model that is posed say nothing of how it stands at rest.
  if (String(root.bounds.size) !== String(bounds.size)) return { bounds, radius: bounds.radius || 1 };
  return frameAsPosed(root);
}
