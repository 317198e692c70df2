// Turns the kit's nodes, `{ name, at, turn, mesh, skeleton, light, camera, children }`, and clips into a .glb.
import { Document, NodeIO } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { BufferAttribute, BufferGeometry, Color, Matrix4, Triangle, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { rotationOf, times } from './kit.mjs';

const { EXTMeshoptCompression, KHRLightsPunctual, KHRMaterialsUnlit, KHRMeshQuantization } = extensions;
const KEYS_PER_SECOND = 24;

const FINISHES = {
  matte: { roughness: 1 },
  gloss: { roughness: 0.3 },
  glow: { unlit: true },
  haze: { unlit: true, blend: true },
};

/** The vertices of some pieces. A piece's `weights(point)` gives its `{ joint: weight }`, and `alpha(point)` a fade. */
function verticesOf(pieces, joints) {
  const lists = { position: [], normal: [], color: [], joints: [], weights: [] };
  for (const { geometry, color, weights, alpha } of pieces) {
    const { position, normal } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    for (let first = 0; first < position.count; first += 3) {
      const face = new Triangle().setFromAttributeAndIndices(position, first, first + 1, first + 2);
      if (face.getArea() < 1e-9) continue;
      const paint = new Color(
        color.call?.(null, face.getMidpoint(new Vector3()), face.getNormal(new Vector3())) ?? color,
      );
      for (const [corner, point] of [face.a, face.b, face.c].entries()) {
        const pulls = Object.entries(weights?.(point) ?? {});
        lists.position.push(...point.toArray().map((part) => Math.round(part * 2048) / 2048));
        lists.normal.push(...new Vector3().fromBufferAttribute(normal, first + corner));
        lists.color.push(...[...paint, alpha?.(point) ?? 1].map((part) => Math.round(part * 65535)));
        lists.joints.push(...times(4, (slot) => (pulls[slot]?.[1] ? joints.indexOf(pulls[slot][0]) : 0)));
        lists.weights.push(...times(4, (slot) => pulls[slot]?.[1] ?? 0));
      }
    }
  }
  const merged = new BufferGeometry();
  for (const [name, list] of Object.entries(lists)) {
    merged.setAttribute(name, new BufferAttribute(new Float32Array(list), (list.length / lists.position.length) * 3));
  }
  return mergeVertices(merged, 1e-3);
}

export async function writeModel(path, nodes, clips) {
  const document = new Document();
  const buffer = document.createBuffer();
  const named = new Map();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);

  const materials = {};
  for (const [name, { roughness = 1, unlit, blend }] of Object.entries(FINISHES)) {
    const material = (materials[name] = document
      .createMaterial(name)
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness));
    if (unlit) material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
    if (blend) material.setAlphaMode('BLEND').setDoubleSided(true);
  }

  function meshOf(pieces, joints) {
    const mesh = document.createMesh();
    for (const finish of new Set(pieces.map((piece) => piece.finish))) {
      const { index, attributes } = verticesOf(
        pieces.filter((piece) => piece.finish === finish),
        joints,
      );
      const primitive = document
        .createPrimitive()
        .setMaterial(materials[finish])
        .setIndices(accessor('SCALAR', index.array))
        .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
        .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
        .setAttribute('COLOR_0', accessor('VEC4', new Uint16Array(attributes.color.array)).setNormalized(true));
      if (joints) {
        primitive.setAttribute('JOINTS_0', accessor('VEC4', new Uint8Array(attributes.joints.array)));
        primitive.setAttribute('WEIGHTS_0', accessor('VEC4', attributes.weights.array));
      }
      mesh.addPrimitive(primitive);
    }
    return mesh;
  }

  /** A skeleton is `{ joint: [parent, where it rests in the mesh] }`, parents first. */
  function skinOf(skeleton, root) {
    const skin = document.createSkin();
    const inverses = [];
    for (const [name, [parent, rest]] of Object.entries(skeleton)) {
      const at = rest.map((part, axis) => part - (skeleton[parent]?.[1][axis] ?? 0));
      const joint = nodeOf({ name, at });
      (named.get(parent) ?? root).addChild(joint);
      skin.addJoint(joint);
      inverses.push(...new Matrix4().makeTranslation(...rest).invert().elements);
    }
    return skin.setInverseBindMatrices(accessor('MAT4', new Float32Array(inverses)));
  }

  function nodeOf({ name, at = [0, 0, 0], turn = [0, 0, 0], mesh, skeleton, light, camera, children = [] }) {
    const node = document.createNode(name).setTranslation(at).setRotation(rotationOf(turn).toArray());
    named.set(name, node);
    if (mesh) node.setMesh(meshOf(mesh.flat(Infinity), skeleton && Object.keys(skeleton)));
    if (skeleton) node.setSkin(skinOf(skeleton, node));
    if (camera)
      node.setCamera(
        document
          .createCamera(name)
          .setYFov((camera * Math.PI) / 180)
          .setZNear(0.2)
          .setZFar(80),
      );
    if (light) {
      const lamp = document.createExtension(KHRLightsPunctual).createLight(name).setType('point').setRange(light.range);
      lamp
        .setColor(new Color(light.color).toArray())
        .setIntensity(light.energy * Math.PI)
        .setExtras({ attenuation: 0 });
      node.setExtension('KHR_lights_punctual', lamp);
    }
    for (const child of children) (named.get(child.joint) ?? node).addChild(nodeOf(child));
    return node;
  }

  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  for (const node of nodes) scene.addChild(nodeOf(node));

  // A clip's `pose(time)` gives `{ node: { at, shift, turn, scale } }`. `shift` is from where the node rests.
  const tracks = {
    at: ['translation', 'VEC3', (at) => at],
    shift: ['translation', 'VEC3', (shift, node) => node.getTranslation().map((part, axis) => part + shift[axis])],
    turn: ['rotation', 'VEC4', (turn) => rotationOf(turn).toArray()],
    scale: ['scale', 'VEC3', (scale) => scale],
  };
  for (const [name, { duration, pose }] of Object.entries(clips)) {
    const keys = times(Math.round(duration * KEYS_PER_SECOND) + 1, (key) => key / KEYS_PER_SECOND);
    const [input, poses] = [accessor('SCALAR', new Float32Array(keys)), keys.map(pose)];
    const animation = document.createAnimation(name);
    for (const [target, moves] of Object.entries(poses[0])) {
      for (const move of Object.keys(moves)) {
        const [[path, type, convert], node] = [tracks[move], named.get(target)];
        const output = accessor(type, new Float32Array(poses.flatMap((each) => convert(each[target][move], node))));
        const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
        const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel);
      }
    }
  }

  await MeshoptEncoder.ready;
  document.createExtension(KHRMeshQuantization).setRequired(true);
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method: 'filter' });
  const io = new NodeIO().registerExtensions(extensions.ALL_EXTENSIONS);
  await io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder }).write(path, document);
}
