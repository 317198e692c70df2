import type { Geometry } from '../../../scene/src/index.js';
import { sameItems } from '../plan/same-items.js';

/** Vertices nearer than a geometry's size over this count as one. Three such numbers fit one double. */
const WELD_STEPS = 2 ** 17 - 1;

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

function weld(geometry: Geometry): Pick<Topology, 'vertices' | 'corners'> {
  const { positions, vertexCount, bounds } = geometry;
  const { min } = bounds;
  const scale = WELD_STEPS / (Math.max(...bounds.size) || 1);
  const points = new Map<number, number>();
  const pointOf = new Int32Array(vertexCount).fill(-1);
  const vertices: number[] = [];
  const corners = geometry.triangles().map((vertex) => {
    if (pointOf[vertex] >= 0) return pointOf[vertex];
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * (WELD_STEPS + 1) + Math.round((positions[vertex * 3 + axis] - min[axis]) * scale);
    if (!points.has(key)) points.set(key, vertices.push(vertex) - 1);
    return (pointOf[vertex] = points.get(key)!);
  });
  return { vertices: Uint32Array.from(vertices), corners };
}

function connect(geometry: Geometry): Topology {
  const { vertices, corners: all } = weld(geometry);
  const corners = all.filter((_, corner) => {
    const first = corner - (corner % 3);
    return all[first] !== all[first + 1] && all[first + 1] !== all[first + 2] && all[first + 2] !== all[first];
  });
  // The edges that leave each point, as linked lists.
  const firstEdge = new Int32Array(vertices.length).fill(-1);
  const nextEdge = new Int32Array(corners.length);
  corners.forEach((point, edge) => {
    nextEdge[edge] = firstEdge[point];
    firstEdge[point] = edge;
  });
  const opposite = (edge: number) => corners[nextCorner(nextCorner(edge))];
  const twins = new Int32Array(corners.length).map((_, edge) => {
    for (let other = firstEdge[corners[nextCorner(edge)]]; other >= 0; other = nextEdge[other]) {
      // A triangle's own back, in a mesh that has both sides, is no neighbour.
      if (corners[nextCorner(other)] === corners[edge] && opposite(other) !== opposite(edge)) return other;
    }
    return -1;
  });
  return { vertices, corners, twins };
}

const known = /* @__PURE__ */ new WeakMap<Geometry, { causes: number[]; topology: Topology }>();

export function topologyOf(geometry: Geometry): Topology {
  const causes = [geometry.changes.positions.version, geometry.changes.indices.version, geometry.elementCount];
  if (!sameItems(known.get(geometry)?.causes ?? [], causes))
    known.set(geometry, { causes, topology: connect(geometry) });
  return known.get(geometry)!.topology;
}
