import { RenderwrightError } from '../../../core/src/index.js';
import type { Mesh } from '../../../scene/src/index.js';
import { copyCount } from './copies.js';

const MAX_TRIANGLES = 1_500_000;
const MAX_PLACEMENTS = 500_000;
/** Copies are quicker to trace when written out, but not worth more triangles than this. */
const MOST_REPEATED = 20_000;

/** A run of the triangle tables. */
export interface Piece {
  readonly first: number;
  readonly count: number;
  /** One mesh if the piece is baked. Otherwise, all that are drawn with its triangles. */
  readonly meshes: readonly Mesh[];
}

/** Which triangles go where. */
export interface Layout {
  /** Written out in the scene's space, once for each copy, under one tree. They come first. */
  readonly baked: readonly Piece[];
  readonly bakedTriangles: number;
  /** Written once, in their own space, each under a tree of its own. */
  readonly placed: readonly Piece[];
  readonly triangles: number;
}

function triangleCount({ geometry: { hasTriangles, mode, elementCount } }: Mesh): number {
  if (!hasTriangles) return 0;
  return mode === 'triangles' ? Math.floor(elementCount / 3) : Math.max(0, elementCount - 2);
}

const copiesIn = (meshes: readonly Mesh[]) => meshes.reduce((sum, mesh) => sum + copyCount(mesh), 0);

/** Meshes that differ only in where they are. */
function groupAlike(meshes: readonly Mesh[]): Mesh[][] {
  const numbers = new Map<unknown, number>();
  const numberOf = (part: unknown) => numbers.get(part) ?? numbers.set(part, numbers.size).size - 1;
  const groups = new Map<string, Mesh[]>();
  for (const mesh of meshes) {
    const { geometry, material, castShadow, activeSkin } = mesh;
    const key = (activeSkin || geometry.morphs.length > 0 ? [mesh] : [geometry, material, castShadow])
      .map(numberOf)
      .join();
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(mesh);
  }
  return [...groups.values()];
}

function checkLimit(amount: number, limit: number, what: string): void {
  if (amount <= limit) return;
  const [found, allowed] = [amount, limit].map((number) => number.toLocaleString('en'));
  const message = `The scene has ${found} ${what}, and the path tracer takes ${allowed}. Hide or simplify some meshes.`;
  throw new RenderwrightError('too-large', message);
}

export function layOut(meshes: readonly Mesh[]): Layout {
  const groups = groupAlike(meshes.filter((mesh) => triangleCount(mesh) * copyCount(mesh) > 0));
  const repeatsOf = (group: Mesh[]) => (copiesIn(group) - 1) * triangleCount(group[0]);
  let repeated = 0;
  const fewRepeats = groups.toSorted((a, b) => repeatsOf(a) - repeatsOf(b));
  const small = new Set(fewRepeats.filter((group) => (repeated += repeatsOf(group)) <= MOST_REPEATED));
  const large = groups.filter((group) => !small.has(group));

  let triangles = 0;
  const pieceOf = (meshes: Mesh[], count: number): Piece => ({ meshes, count, first: (triangles += count) - count });
  const baked = [...small].flat().map((mesh) => pieceOf([mesh], triangleCount(mesh) * copyCount(mesh)));
  const bakedTriangles = triangles;
  const placed = large.map((group) => pieceOf(group, triangleCount(group[0])));
  checkLimit(triangles, MAX_TRIANGLES, 'different triangles');
  checkLimit(copiesIn(large.flat()), MAX_PLACEMENTS, 'instances');
  return { baked, bakedTriangles, placed, triangles };
}
