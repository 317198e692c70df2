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
const WEIGHTS = { normals: 0.1, colors: 2, uvs: 4 };
const SHARE_KEPT = 0.8;
const FEWEST_INDICES = 12;
/** Above this, a level is made from the one before, and in longer steps: quicker, but their errors add up. */
const MOST_INDICES_REUSED = 60_000;
/** meshoptimizer's mark for a seam that must not be crossed. */
const PROTECT = 2;

/** All that shows of each vertex beside its position, in one array. The UVs come last, from `firstUv` on. */
function interleave({ positions, normals, colors, uvs }: Shape) {
  const count = positions.length / 3;
  const columnsOf = (list: Float32Array | undefined, weight: number) =>
    list ? Array.from({ length: list.length / count }, (_, part) => ({ list, part, weight })) : [];
  const columns = [...columnsOf(normals, WEIGHTS.normals), ...columnsOf(colors, WEIGHTS.colors)];
  const firstUv = columns.length;
  const stride = columns.push(...uvs.slice(0, 8).flatMap((set) => columnsOf(set, WEIGHTS.uvs)));
  const values = new Float32Array(count * stride);
  for (const [column, { list, part }] of columns.entries()) {
    const size = list.length / count;
    for (let vertex = 0; vertex < count; vertex++) values[vertex * stride + column] = list[vertex * size + part];
  }
  return { values, stride, firstUv, weights: columns.map(({ weight }) => weight) };
}

/** Joins equal vertices, and marks the seams of the UVs. Hard edges and changes of colour may be smoothed away. */
function weld({ positions, indices }: Shape, { values, stride, firstUv }: ReturnType<typeof interleave>) {
  const firstAt = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const nextAt = new Int32Array(firstAt.length).fill(-1);
  const seams = new Uint8Array(firstAt.length);
  const agree = (a: number, b: number, from: number) => {
    for (let at = from; at < stride; at++) if (values[a * stride + at] !== values[b * stride + at]) return false;
    return true;
  };
  const twins = firstAt.map((first, vertex) => {
    if (!agree(first, vertex, firstUv)) seams[vertex] = PROTECT;
    for (let other = first; other >= 0; other = nextAt[other]) if (agree(other, vertex, 0)) return other;
    [nextAt[vertex], nextAt[first]] = [nextAt[first], vertex];
    return vertex;
  });
  return { indices: indices.map((vertex) => twins[vertex]), seams };
}

/** A shape with only the vertices that are used, in the order of their use. */
function compact(shape: Shape, used: Uint32Array): Shape {
  const indices = used.slice();
  const [places, count] = MeshoptSimplifier.compactMesh(indices);
  const pick = (list: Float32Array) => {
    const size = (list.length * 3) / shape.positions.length;
    const picked = new Float32Array(count * size);
    places.forEach((place, vertex) => {
      for (let at = 0; place < count && at < size; at++) picked[place * size + at] = list[vertex * size + at];
    });
    return picked;
  };
  const [normals, tangents, colors] = [shape.normals, shape.tangents, shape.colors].map((list) => list && pick(list));
  return { positions: pick(shape.positions), normals, tangents, colors, uvs: shape.uvs.map(pick), indices };
}

/** Ever simpler forms of a shape, each with how far it strays. */
export async function simplify(shape: Shape): Promise<{ shape: Shape; error: number }[]> {
  await MeshoptSimplifier.ready;
  const attributes = interleave(shape);
  const { indices, seams } = weld(shape, attributes);
  const vertices = [shape.positions, 3, attributes.values, attributes.stride, attributes.weights, seams] as const;
  const scale = MeshoptSimplifier.getScale(shape.positions, 3);
  const fewer = (count: number) => Math.floor((count * (count > MOST_INDICES_REUSED ? 0.4 : SHARE_KEPT)) / 3) * 3;
  const levels = [];
  let source: { indices: Uint32Array; error: number } = { indices, error: 0 };
  let last = source;
  for (let wanted = fewer(indices.length); wanted >= FEWEST_INDICES; wanted = fewer(wanted)) {
    const [kept, error] = MeshoptSimplifier.simplifyWithAttributes(source.indices, ...vertices, wanted, 1, [
      'Permissive',
    ]);
    if (kept.length === 0 || kept.length > last.indices.length * 0.95) break;
    last = { indices: kept, error: Math.max(last.error, source.error + error * scale) };
    if (wanted > MOST_INDICES_REUSED / 2) source = last;
    levels.push({ shape: compact(shape, kept), error: last.error });
  }
  return levels;
}
