import type { Geometry } from '../../../scene/src/index.js';
import { inSlices } from '../in-slices.js';
import { isBlended, type Group } from '../plan/groups.js';
import { sameItems } from '../plan/same-items.js';

/** Vertices nearer than a geometry's size over this count as one. Three such numbers fit one double. */
const WELD_STEPS = 2 ** 17 - 1;
/** Work ahead of a frame may pause after this many corners. */
const STEP_CORNERS = 3 * 2 ** 12;

/** How a geometry's triangles meet, whatever its normals and UVs say. Edge `e` runs from corner `e` to the next. */
export interface Topology {
  /** For each distinct point, a vertex that lies there. */
  readonly vertices: Uint32Array;
  /** The point at each corner of each triangle. */
  readonly corners: Uint32Array;
  /** The edge that runs the other way along each, or −1. */
  readonly twins: Int32Array;
}

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** Visits every `stride`th number up to `count`, with a chance to pause between steps. */
function* inSteps(count: number, stride: number, visit: (at: number) => void): Generator<void> {
  for (let first = 0; first < count; first += STEP_CORNERS) {
    for (let at = first; at < Math.min(count, first + STEP_CORNERS); at += stride) visit(at);
    yield;
  }
}

/** It leaves out the triangles that lose a corner. */
function* weld(geometry: Geometry): Generator<void, Pick<Topology, 'vertices' | 'corners'>> {
  const { positions, vertexCount, bounds } = geometry;
  const { min } = bounds;
  const scale = WELD_STEPS / (Math.max(...bounds.size) || 1);
  const points = new Map<number, number>();
  const known = new Int32Array(vertexCount).fill(-1);
  const vertices: number[] = [];
  const pointOf = (vertex: number) => {
    if (known[vertex] >= 0) return known[vertex];
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * (WELD_STEPS + 1) + Math.round((positions[vertex * 3 + axis] - min[axis]) * scale);
    if (!points.has(key)) points.set(key, vertices.push(vertex) - 1);
    return (known[vertex] = points.get(key)!);
  };
  const corners = geometry.triangles();
  let kept = 0;
  yield* inSteps(corners.length, 3, (at) => {
    const a = (corners[kept] = pointOf(corners[at]));
    const b = (corners[kept + 1] = pointOf(corners[at + 1]));
    const c = (corners[kept + 2] = pointOf(corners[at + 2]));
    if (a !== b && b !== c && c !== a) kept += 3;
  });
  return { vertices: new Uint32Array(vertices), corners: corners.subarray(0, kept) };
}

function* connect(geometry: Geometry): Generator<void, Topology> {
  const { vertices, corners } = yield* weld(geometry);
  // The edges that leave each point, as linked lists.
  const firstEdge = new Int32Array(vertices.length).fill(-1);
  const nextEdge = new Int32Array(corners.length);
  yield* inSteps(corners.length, 1, (edge) => {
    nextEdge[edge] = firstEdge[corners[edge]];
    firstEdge[corners[edge]] = edge;
  });
  const opposite = (edge: number) => corners[nextCorner(nextCorner(edge))];
  const twins = new Int32Array(corners.length);
  yield* inSteps(corners.length, 1, (edge) => {
    let other = firstEdge[corners[nextCorner(edge)]];
    // A triangle's own back, in a mesh that has both sides, is no neighbour.
    while (other >= 0 && (corners[nextCorner(other)] !== corners[edge] || opposite(other) === opposite(edge)))
      other = nextEdge[other];
    twins[edge] = other;
  });
  return { vertices, corners, twins };
}

const jobs = /* @__PURE__ */ new WeakMap<
  Geometry,
  { causes: number[]; steps: Generator<void, Topology>; topology?: Topology }
>();

/** Takes one more step, if any is left, and gives the topology once there is none. */
function advance(geometry: Geometry): Topology | undefined {
  const causes = [geometry.changes.positions.version, geometry.changes.indices.version, geometry.elementCount];
  if (!sameItems(jobs.get(geometry)?.causes ?? [], causes)) jobs.set(geometry, { causes, steps: connect(geometry) });
  const job = jobs.get(geometry)!;
  return (job.topology ??= job.steps.next().value ?? undefined);
}

export function topologyOf(geometry: Geometry): Topology {
  for (;;) {
    const topology = advance(geometry);
    if (topology) return topology;
  }
}

const connected = /* @__PURE__ */ new WeakSet<readonly Group[]>();

/** Works out what outlines will need of new meshes, in short tasks, so that drawing does not have to. */
export async function connectAhead(groups: readonly Group[], signal: AbortSignal): Promise<void> {
  if (connected.has(groups)) return;
  const outlined = groups.filter(({ material }) => material.outline > 0 && !isBlended(material));
  const geometries = new Set(outlined.flatMap(({ stores }) => stores.flatMap(({ parts }) => parts)));
  // One that is rewritten would be out of date by its next frame.
  const left = [...geometries].filter(({ hasTriangles, rewritten }) => hasTriangles && !rewritten);
  await inSlices(() => {
    if (left.length > 0 && advance(left[left.length - 1])) left.pop();
    return left.length === 0;
  }, signal);
  connected.add(groups);
}
