import type { Geometry, Material, Mesh } from '../../../scene/src/index.js';
import type { TexelStream } from '../gpu/texel-stream.js';
import type { Kept } from '../sieve/question.js';
import { isBlended, type Group, type StorePlan } from './groups.js';
import { PLACEMENT_TEXELS, type Poses } from './placements.js';
import { sight, type Sight, type Sighting } from './sightings.js';

/** One store, drawn with one material at the placements from `first` on. */
export interface Draw {
  readonly group: Group;
  readonly material: Material;
  readonly store: StorePlan;
  readonly first: number;
  readonly sightings: readonly Sighting[];
  /** For a batch, the slot of each sighting, as `~slot` if it is mirrored. */
  readonly slots?: readonly number[];
  readonly mirrored: boolean;
  /** What `Poses` says of a skinned or morphed mesh. */
  readonly pose?: readonly number[];
  /** For a crowd that has been sifted, all that is to be drawn of it. */
  readonly kept?: readonly Kept[];
}

/** The mesh and geometry of each copy in a draw, and the texel of its placement. */
export function* copiesOf({
  group,
  sightings,
  slots,
  first,
}: Draw): Generator<[Sighting, Mesh, Geometry, texel: number]> {
  for (const [index, sighting] of sightings.entries()) {
    const { mesh, levels } = group.members[sighting.member];
    const slot = slots ? Math.max(slots[index], ~slots[index]) : index;
    yield [sighting, mesh, levels[sighting.level].geometry, first + slot * PLACEMENT_TEXELS];
  }
}

function drawBatch(group: Group, sightings: Sighting[], stream: TexelStream): Draw {
  const [store] = group.stores;
  const first = stream.reserve(store.parts.length * PLACEMENT_TEXELS);
  let parts = 0;
  const firstSlots = group.members.map(({ levels }) => (parts += levels.length) - levels.length);
  const slots = sightings.map(({ member, level, mirrored, placer }) => {
    const slot = firstSlots[member] + level;
    placer.write(0, stream.floats, first + slot * PLACEMENT_TEXELS);
    return mirrored ? ~slot : slot;
  });
  return { group, material: group.material, store, first, sightings, slots, mirrored: false };
}

/** Opaque copies go from near to far, so that hidden pixels are never shaded, and blended ones from far to near. */
function drawInstanced(group: Group, all: Sighting[], stream: TexelStream, poses: Poses): Draw[] {
  const { material, stores, members } = group;
  const { mesh } = members[0];
  const pose = mesh.activeSkin || mesh.geometry.morphs.length > 0 ? poses.of(mesh) : undefined;
  const buckets = stores.flatMap((): Sighting[][] => [[], []]);
  for (const sighting of all) buckets[sighting.level * 2 + Number(sighting.mirrored)].push(sighting);
  const way = isBlended(material) ? -1 : 1;
  const draws = buckets.flatMap((sightings, bucket) => {
    if (sightings.length === 0) return [];
    sightings.sort((a, b) => (a.depth - b.depth) * way);
    const first = stream.reserve(sightings.length * PLACEMENT_TEXELS);
    sightings.forEach(({ placer, copy }, index) => placer.write(copy, stream.floats, first + index * PLACEMENT_TEXELS));
    return [{ group, material, store: stores[bucket >> 1], first, sightings, mirrored: bucket % 2 === 1, pose }];
  });
  return way < 0 ? draws.reverse() : draws;
}

/**
 * Where a draw goes in the order. An opaque one counts by its far side, which puts a floor after what stands on it.
 * Only copies in sight count, so that the order is the same with culling on or off.
 */
function rankOf({ material, sightings }: Draw): number {
  const blended = isBlended(material);
  let nearest = Number.MAX_VALUE;
  for (const { seen, depth, radius } of sightings)
    if (seen) nearest = Math.min(nearest, blended ? depth : depth + radius);
  return blended ? -nearest : nearest;
}

/** What an eye draws, in order, with the placements written to the stream. */
export function listDraws(groups: readonly Group[], view: Sight, stream: TexelStream, poses: Poses): Draw[] {
  return groups
    .flatMap((group) => {
      const sightings = sight(group, view);
      if (sightings.length === 0) return [];
      return group.batched ? drawBatch(group, sightings, stream) : drawInstanced(group, sightings, stream, poses);
    })
    .map((draw) => ({ draw, rank: rankOf(draw) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ draw }) => draw);
}
