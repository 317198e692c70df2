import { Geometry, MODES } from '../data/geometry.js';
import { dracoDecoder } from './decoders/load.js';
import type { GltfFile } from './file.js';
import { checkLimit, damaged, itemOf } from './refusals.js';
import type { Attributes, MeshJson, PrimitiveJson } from './schema.js';

const PER_SET = 4;
const [SET_LIMIT, KEPT] = [4, 8];

/** The eight joints that pull a vertex most, of however many sets of four, with weights that add up to 1. */
function influencesOf(jointSets: Float32Array[], weightSets: Float32Array[]) {
  const sets = Math.min(jointSets.length, weightSets.length, SET_LIMIT);
  if (sets === 0) return {};
  const count = jointSets[0].length / PER_SET;
  const width = Math.min(sets * PER_SET, KEPT);
  const [joints, weights] = [new Float32Array(count * width), new Float32Array(count * width)];
  const slots = Array.from({ length: sets * PER_SET }, (_, slot) => slot);
  const read = (from: Float32Array[], vertex: number, slot: number) => from[slot >> 2][vertex * PER_SET + (slot & 3)];
  for (let vertex = 0; vertex < count; vertex++) {
    if (slots.length > KEPT) slots.sort((a, b) => read(weightSets, vertex, b) - read(weightSets, vertex, a));
    let total = 0;
    for (let place = 0; place < width; place++) total += read(weightSets, vertex, slots[place]);
    for (let place = 0; place < width; place++) {
      const weight = total > 0 ? read(weightSets, vertex, slots[place]) / total : Number(place === 0);
      weights[vertex * width + place] = weight;
      joints[vertex * width + place] = weight > 0 ? read(jointSets, vertex, slots[place]) : 0;
    }
  }
  return { joints, weights };
}

async function readGeometry({ accessors, views }: GltfFile, primitive: PrimitiveJson, mesh: MeshJson) {
  const { attributes, targets = [], mode = 4 } = primitive;
  const packed = primitive.extensions?.KHR_draco_mesh_compression;
  const indices = packed
    ? (await dracoDecoder())(itemOf(views, packed.bufferView, 'buffer view'), primitive, accessors)
    : primitive.indices === undefined
      ? undefined
      : accessors.numbers(primitive.indices);

  const read = (from: Attributes, name: string, ...widths: number[]) =>
    from[name] === undefined ? undefined : accessors.floats(from[name], ...widths);
  // Some exporters write zeros where they have none.
  const directions = (name: string, width: number) => {
    const list = read(attributes, name, width);
    return list?.some((part, at) => part !== 0 && at % width < 3) ? list : undefined;
  };
  const sets = (name: string, width: number, from = 0): Float32Array[] => {
    const set = read(attributes, `${name}_${from}`, width);
    return set ? [set, ...sets(name, width, from + 1)] : [];
  };
  if (!MODES[mode]) throw damaged(`one of its primitives has the mode ${mode}, which glTF does not have`);
  return new Geometry({
    mode: MODES[mode],
    indices,
    positions: read(attributes, 'POSITION', 3)!,
    normals: directions('NORMAL', 3),
    tangents: directions('TANGENT', 4),
    colors: read(attributes, 'COLOR_0', 3, 4),
    uvs: sets('TEXCOORD', 2),
    ...influencesOf(sets('JOINTS', PER_SET), sets('WEIGHTS', PER_SET)),
    morphs: targets.map((target, index) => ({
      name: mesh.extras?.targetNames?.[index],
      positions: read(target, 'POSITION', 3),
      normals: read(target, 'NORMAL', 3),
    })),
  });
}

/** The geometry of each primitive of some meshes. One without positions is left out, as the specification asks. */
export async function readGeometries(file: GltfFile, meshes: Set<MeshJson>): Promise<Map<PrimitiveJson, Geometry>> {
  const positions = [...meshes].flatMap(({ primitives }) =>
    primitives.flatMap((each) => each.attributes.POSITION ?? []),
  );
  const vertices = [...new Set(positions)].reduce((sum, index) => sum + file.accessors.layout(index).count, 0);
  checkLimit('vertices', vertices, 'it has # vertices', 'Simplify it');

  const geometries = new Map<PrimitiveJson, Geometry>();
  for (const mesh of meshes) {
    for (const primitive of mesh.primitives) {
      if (primitive.attributes.POSITION === undefined) continue;
      geometries.set(primitive, await readGeometry(file, primitive, mesh));
      await file.pace();
    }
  }
  return geometries;
}
