import type { Geometry, Level, Material, Mesh, SceneLevels } from '../../../scene/src/index.js';
import { attributesOf, layoutOf, type Attribute } from '../gpu/attributes.js';

/** A larger mesh gains nothing from sharing its draw. */
const MAX_JOINED_VERTICES = 16_384;
const MAX_BATCH_VERTICES = 262_144;
/** This many meshes with one geometry are drawn as instances, which stores it once. */
const FEWEST_INSTANCED = 32;
/** Each instance has a cost of its own, so a small geometry is repeated in its buffers up to this many vertices. */
const REPEATED_VERTICES = 16_384;
const MOST_REPEATS = 64;

/** What one set of buffers holds: a geometry, its repeats, or the geometries of a batch. */
export interface StorePlan {
  readonly key: string;
  readonly parts: readonly Geometry[];
  readonly attributes: readonly Attribute[];
  readonly layout: string;
}

/** Meshes with one material that are drawn together. */
export interface Group {
  readonly material: Material;
  /** `levels` starts with the full geometry. */
  readonly members: readonly { readonly mesh: Mesh; readonly levels: readonly Level[] }[];
  /** A batch has one store, with every level of every member. Other groups share a geometry, and have one a level. */
  readonly batched: boolean;
  readonly stores: readonly StorePlan[];
}

export const isBlended = ({ alphaMode, transmission }: Material): boolean => alphaMode === 'blend' || transmission > 0;

/** Whether it has many opaque copies of one small geometry. */
export const isSolidCrowd = ({ material, batched, stores }: Group): boolean =>
  !batched && material.alphaMode === 'opaque' && !isBlended(material) && stores.some(({ parts }) => parts.length > 1);

const ids = /* @__PURE__ */ new WeakMap<object, number>();
let lastId = 0;
const idOf = (thing: object) => ids.get(thing) ?? (ids.set(thing, ++lastId), lastId);

/** Whether its buffers never change, so that it can share them. */
export const isRigid = (geometry: Geometry): boolean =>
  geometry.hasTriangles &&
  !geometry.rewritten &&
  geometry.drawCount === undefined &&
  !geometry.joints &&
  geometry.morphs.length === 0;

function planStore(parts: Geometry[], material: Material): StorePlan {
  const attributes = attributesOf(parts[0], material);
  const layout = layoutOf(attributes);
  return { key: `${layout} ${parts.map(idOf).join()}`, parts, attributes, layout };
}

function planInstanced(members: Group['members']): Group {
  const [{ mesh, levels }] = members;
  const copies = members.reduce((sum, member) => sum + (member.mesh.instances?.capacity ?? 1), 0);
  // Few of the copies are in sight at any one level. A power of 4 stays the same while they come and go.
  const most = copies < FEWEST_INSTANCED ? 1 : Math.min(4 ** Math.floor(Math.log2(copies / 8) / 2), MOST_REPEATS);
  const stores = levels.map(({ geometry }) => {
    const repeats = isRigid(geometry) ? Math.floor(REPEATED_VERTICES / geometry.vertexCount) : 1;
    return planStore(Array<Geometry>(Math.max(1, Math.min(repeats, most))).fill(geometry), mesh.material);
  });
  return { material: mesh.material, members, batched: false, stores };
}

function planBatches(members: Group['members']): Group[] {
  const { material } = members[0].mesh;
  const batches: Group['members'][number][][] = [];
  let room = 0;
  for (const member of members) {
    const vertices = member.levels.reduce((sum, { geometry }) => sum + geometry.vertexCount, 0);
    if (vertices > room && batches.push([])) room = MAX_BATCH_VERTICES;
    batches[batches.length - 1].push(member);
    room -= vertices;
  }
  return batches.map((batch) => {
    const parts = batch.flatMap(({ levels }) => levels.map(({ geometry }) => geometry));
    return parts.length > 1
      ? { material, members: batch, batched: true, stores: [planStore(parts, material)] }
      : planInstanced(batch);
  });
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Sorts meshes into as few draws as it can. It depends on the meshes alone, never on the camera or on earlier frames. */
export function planGroups(meshes: readonly Mesh[], sceneLevels: SceneLevels): Group[] {
  const members = meshes
    .filter(({ geometry }) => geometry.vertexCount > 0)
    .map((mesh) => ({ mesh, levels: [{ geometry: mesh.geometry, error: 0 }, ...sceneLevels.of(mesh)] }));
  const alike = groupBy(members, ({ mesh, levels }) => {
    const standsAlone = isBlended(mesh.material) || mesh.activeSkin || mesh.geometry.morphs.length > 0;
    return standsAlone ? mesh : `${idOf(mesh.material)} ${levels.map(({ geometry }) => idOf(geometry)).join()}`;
  });
  const batchable = groupBy(alike, (same) => {
    const [{ mesh, levels }] = same;
    const layouts = new Set(levels.map(({ geometry }) => layoutOf(attributesOf(geometry, mesh.material))));
    const small = levels.every(({ geometry }) => isRigid(geometry) && geometry.vertexCount <= MAX_JOINED_VERTICES);
    const few = same.length < FEWEST_INSTANCED && same.every((member) => !member.mesh.instances);
    return small && few && layouts.size === 1 && !isBlended(mesh.material)
      ? `${idOf(mesh.material)} ${[...layouts][0]}`
      : same;
  });
  return batchable.flatMap((sets) => (sets.length > 1 ? planBatches(sets.flat()) : planInstanced(sets[0])));
}
