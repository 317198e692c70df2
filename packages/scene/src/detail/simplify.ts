import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

/** A geometry's arrays, as they cross to the worker and back. */
export interface Shape {
  positions: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
  colors?: Float32Array;
  uvs: readonly Float32Array[];
  indices: Uint32Array;
}

/** How much a change in each counts, beside a change of position. */
const WEIGHTS = { normals: 0.25, colors: 0.5, uvs: 4 };
const SHARE_KEPT = 0.65;
const FEWEST_INDICES = 12;
/** Above this, a level is made from the one before, which is quicker but adds their errors. */
const MOST_INDICES_REUSED = 60_000;
/** meshoptimizer's mark for a seam that must not be crossed. */
const PROTECT = 2;

/** The arrays that show, side by side for each vertex. */
function interleave({ positions, normals, colors, uvs }: Shape): { values: Float32Array; weights: number[] } {
  const count = positions.length / 3;
  const lists = [
    [normals, WEIGHTS.normals],
    [colors, WEIGHTS.colors],
    ...uvs.slice(0, 4).map((set) => [set, WEIGHTS.uvs]),
  ];
  const columns = (lists as [Float32Array | undefined, number][]).flatMap(([list, weight]) =>
    list ? Array.from({ length: list.length / count }, (_, part) => ({ list, part, weight })) : [],
  );
  const values = new Float32Array(count * columns.length);
  for (const [column, { list, part }] of columns.entries()) {
    const size = list.length / count;
    for (let vertex = 0; vertex < count; vertex++)
      values[vertex * columns.length + column] = list[vertex * size + part];
  }
  return { values, weights: columns.map(({ weight }) => weight) };
}

/** Joins equal vertices, and marks those that meet with another colour or UV. Hard edges alone may be smoothed away. */
function weld({ positions, normals, indices }: Shape, values: Float32Array, stride: number) {
  const firstAt = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const nextAt = new Int32Array(firstAt.length).fill(-1);
  const seams = new Uint8Array(firstAt.length);
  const agree = (a: number, b: number, from: number) => {
    for (let at = from; at < stride; at++) if (values[a * stride + at] !== values[b * stride + at]) return false;
    return true;
  };
  const twins = firstAt.map((first, vertex) => {
    if (!agree(first, vertex, normals ? 3 : 0)) seams[vertex] = PROTECT;
    for (let other = first; other >= 0; other = nextAt[other]) if (agree(other, vertex, 0)) return other;
    [nextAt[vertex], nextAt[first]] = [nextAt[first], vertex];
    return vertex;
  });
  return { indices: indices.map((vertex) => twins[vertex]), seams };
}

/** A shape with only the vertices that `indices` uses. */
function compact(shape: Shape, used: Uint32Array): Shape {
  const indices = used.slice();
  const [places, count] = MeshoptSimplifier.compactMesh(indices);
  const pick = (list: Float32Array) => {
    const size = (list.length * 3) / shape.positions.length;
    const picked = new Float32Array(count * size);
    places.forEach(
      (place, vertex) => place < count && picked.set(list.subarray(vertex * size, (vertex + 1) * size), place * size),
    );
    return picked;
  };
  const [normals, tangents, colors] = [shape.normals, shape.tangents, shape.colors].map((list) => list && pick(list));
  return { positions: pick(shape.positions), normals, tangents, colors, uvs: shape.uvs.map(pick), indices };
}

/** Ever simpler forms of a shape, each with how far it strays. */
export async function simplify(shape: Shape): Promise<{ shape: Shape; error: number }[]> {
  await MeshoptSimplifier.ready;
  const { values, weights } = interleave(shape);
  const { indices, seams } = weld(shape, values, weights.length);
  const scale = MeshoptSimplifier.getScale(shape.positions, 3);
  const levels = [];
  let source: { indices: Uint32Array; error: number } = { indices, error: 0 };
  let last = source;
  for (let wanted = indices.length * SHARE_KEPT; wanted >= FEWEST_INDICES; wanted *= SHARE_KEPT) {
    const vertices = [shape.positions, 3, values, weights.length, weights, seams] as const;
    const goal = [Math.floor(wanted / 3) * 3, 1] as const;
    const [kept, error] = MeshoptSimplifier.simplifyWithAttributes(source.indices, ...vertices, ...goal, [
      'Permissive',
    ]);
    if (kept.length === 0 || kept.length > last.indices.length * 0.9) continue;
    last = { indices: kept, error: Math.max(last.error, source.error + error * scale) };
    if (kept.length > MOST_INDICES_REUSED) source = last;
    levels.push({ shape: compact(shape, kept), error: last.error });
  }
  return levels;
}
