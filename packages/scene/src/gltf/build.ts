import { Instances } from '../data/instances.js';
import type { Material } from '../data/material.js';
import { Skin } from '../data/skin.js';
import { Pool } from '../nodes/lights.js';
import { Mesh } from '../nodes/mesh.js';
import { Model } from '../nodes/model.js';
import { SceneNode } from '../nodes/node.js';
import { readClips, type BuiltNode } from './clips.js';
import { once, type GltfFile } from './file.js';
import { readGeometries } from './geometries.js';
import { chooseNodes } from './hierarchy.js';
import { fitLights, readCamera, readLight, thinLights } from './lights.js';
import { materialReader } from './materials.js';
import { checkLimit, itemOf } from './refusals.js';
import type { Attributes, MeshJson, NodeJson, PrimitiveJson } from './schema.js';

const mappingsOf = ({ extensions }: PrimitiveJson) => extensions?.KHR_materials_variants?.mappings ?? [];

function readInstances({ accessors }: GltfFile, attributes: Attributes): Instances {
  const read = (name: string, ...widths: number[]) =>
    attributes[name] === undefined ? undefined : accessors.floats(attributes[name], ...widths);
  const [rotations, scales, colors] = [read('ROTATION', 4), read('SCALE', 3), read('_COLOR_0', 3, 4)];
  const { count } = accessors.layout(Object.values(attributes)[0]!);
  return new Instances({ positions: read('TRANSLATION', 3) ?? new Float32Array(count * 3), rotations, scales, colors });
}

/** Gives a function that makes the meshes of a node, once their geometries and materials are read. */
async function meshMaker(file: GltfFile, used: Set<MeshJson>, variants: Map<string, Map<Mesh, Material>>) {
  const readMaterial = materialReader(file);
  const primitives = [...used].flatMap((mesh) => mesh.primitives);
  const wanted = new Set(primitives.flatMap((each) => [each, ...mappingsOf(each)].map(({ material }) => material)));
  const [geometries, ...loaded] = await Promise.all([
    readGeometries(file, used),
    ...[...wanted].map(async (index) => [index, await readMaterial(index)] as const),
  ]);
  const materials = new Map(loaded);
  const names = file.json.extensions?.KHR_materials_variants?.variants.map(({ name }) => name) ?? [];
  for (const name of names) variants.set(name, new Map());

  return (node: NodeJson, json: MeshJson): Mesh[] => {
    const instancing = node.extensions?.EXT_mesh_gpu_instancing;
    const shared = {
      name: json.name,
      weights: node.weights ?? json.weights,
      instances: instancing && readInstances(file, instancing.attributes),
    };
    return json.primitives.flatMap((primitive) => {
      const geometry = geometries.get(primitive);
      if (!geometry) return [];
      const mesh = new Mesh({ ...shared, geometry, material: materials.get(primitive.material) });
      for (const { material, variants: indices } of mappingsOf(primitive)) {
        for (const index of indices) variants.get(itemOf(names, index, 'variant'))!.set(mesh, materials.get(material)!);
      }
      return [mesh];
    });
  };
}

/** A node that holds one thing becomes that thing, so that `find` gives the mesh or light itself. */
function readNode({ json: root }: GltfFile, json: NodeJson, meshes: Mesh[], isShown: boolean): SceneNode {
  const { camera, matrix, translation, rotation, scale, extensions = {} } = json;
  const light = extensions.KHR_lights_punctual?.light;
  const parts: SceneNode[] = [...meshes];
  if (isShown && light !== undefined) {
    parts.push(readLight(itemOf(root.extensions?.KHR_lights_punctual?.lights, light, 'light')));
  }
  const node = parts.length === 1 ? parts[0] : new SceneNode({ children: parts });
  if (json.name) node.name = json.name;
  if (isShown && camera !== undefined) {
    const lens = readCamera(itemOf(root.cameras, camera, 'camera'));
    lens.name ||= json.name || `camera_${camera}`;
    node.add(lens);
  }
  if (matrix) node.matrix = matrix;
  if (translation) node.position = translation;
  if (rotation) node.rotation = rotation;
  if (scale) node.scale = scale;
  node.hidden = extensions.KHR_node_visibility?.visible === false;
  return node;
}

/** Turns a file into the scene's own types. */
export async function buildModel(file: GltfFile): Promise<Model> {
  const { json, accessors, warnings } = file;
  const { shown, kept } = chooseNodes(json);
  const nodes = json.nodes ?? [];
  const meshOf = nodes.map(({ mesh }, index) =>
    mesh !== undefined && shown.has(index) ? itemOf(json.meshes, mesh, 'mesh') : undefined,
  );
  const count = meshOf.reduce((sum, mesh) => sum + (mesh?.primitives.length ?? 0), 0);
  checkLimit('meshes', count, 'it shows # meshes', 'Join them, or use instancing');
  const variants = new Map<string, Map<Mesh, Material>>();
  const makeMeshes = await meshMaker(file, new Set(meshOf.filter((mesh) => mesh !== undefined)), variants);

  const built: BuiltNode[] = [];
  for (const [index, each] of nodes.entries()) {
    const meshes = meshOf[index] ? makeMeshes(each, meshOf[index]) : [];
    built.push({ meshes, node: readNode(file, each, meshes, shown.has(index)) });
    await file.pace();
  }

  const skinAt = once((index: number) => {
    const { joints, inverseBindMatrices: inverses } = itemOf(json.skins, index, 'skin');
    return new Skin({
      joints: joints.map((joint) => built[joint].node),
      inverseBindMatrices:
        inverses === undefined ? undefined : accessors.floats(inverses, 16).subarray(0, joints.length * 16),
    });
  });
  for (const [index, { children = [], skin }] of nodes.entries()) {
    for (const child of children) built[index].node.add(built[child].node);
    if (skin !== undefined) for (const mesh of built[index].meshes) mesh.skin = skinAt(skin);
  }

  // Measuring each mesh also finds a skin that does not fit it, while that can still be told as the file's fault.
  for (const { meshes } of built) if (meshes.some((mesh) => !mesh.ownBounds.empty)) await file.pace();
  const children = [...kept].map((index) => built[index].node);
  const model = new Model({ children, clips: readClips(file, built), variants, warnings });
  const pools = model.descendants().filter((node) => node instanceof Pool);
  fitLights(pools, model.bounds);
  warnings.push(...thinLights(pools));
  return model;
}
