import {
  identity,
  type Bounds,
  type Material,
  type Mesh,
  type SceneContents,
  type Vector,
} from '../../../scene/src/index.js';
import { copiesOf, isTinted, WHITE } from './copies.js';
import { Emitters } from './emitters.js';
import { layOut, type Layout, type Piece } from './layout.js';
import { featuresOf, flagsOf, MAPS } from './materials.js';
import { Trees } from './trees.js';
import { Triangles } from './triangles.js';

export const areSame = (a: readonly unknown[] | undefined, b: readonly unknown[]): boolean =>
  a?.length === b.length && a.every((part, at) => part === b[at]);

/** A round point near the scene. Tracing about it keeps 32-bit floats precise, and it seldom moves. */
function originNear({ center, radius }: Bounds): Vector {
  const step = 2 ** Math.ceil(Math.log2(16 * radius || 1));
  return center.map((part) => Math.round(part / step) * step + 0);
}

const shapeOf = (mesh: Mesh) => {
  const { geometry, weights, activeSkin: skin } = mesh;
  return [geometry, geometry.version, weights, skin, skin?.version, flagsOf(mesh)];
};
const placeOf = ({ worldVersion, instances, material }: Mesh) => [
  worldVersion,
  instances,
  instances?.version,
  material.variation,
];

/** A scene as the shaders read it. Only what has changed is written again. */
export class TracedScene {
  readonly triangles = new Triangles();
  readonly trees = new Trees();
  readonly emitters = new Emitters();
  materials: Material[] = [];
  /** The parts of the shader that it needs. */
  features: Record<string, boolean> = {};
  /** The point of the scene that its positions are measured from. */
  origin: Vector = [0, 0, 0];
  bakedTriangles = 0;
  /** Grows at any change. */
  version = 0;
  /** Grows when something moves. */
  poseVersion = 0;
  /** Grows when triangles or placements come to stand for other ones. */
  layoutVersion = 0;
  #contents: SceneContents | undefined;
  #layoutKey: unknown[] | undefined;
  #placesKey: unknown[] | undefined;
  #pieceKeys: unknown[][] = [];

  catchUp(contents: SceneContents): void {
    if (contents === this.#contents) return;
    const layout = layOut(contents.meshes);
    this.#follow(layout, contents.bounds);
    const rewritten = this.#writePieces(layout);
    const placesKey = layout.placed.flatMap(({ meshes }) => meshes.flatMap(placeOf));
    if (rewritten.length > 0 || !areSame(this.#placesKey, placesKey)) {
      this.trees.update(layout, this.triangles.boxes, rewritten, this.origin);
      this.poseVersion++;
    }
    this.#placesKey = placesKey;
    this.emitters.list(layout.baked, this.triangles.corners.floats);
    this.features.EMITTERS = this.emitters.count > 0;
    this.#contents = contents;
    this.version++;
  }

  /** Takes on a layout, and starts afresh if it is not the last one. */
  #follow(layout: Layout, bounds: Bounds): void {
    const pieces = [...layout.baked, ...layout.placed];
    const meshes = pieces.flatMap((piece) => piece.meshes);
    this.materials = [...new Set(meshes.map(({ material }) => material))];
    const uvs = this.materials.some((material) => MAPS.some(({ property }) => material[property]));
    const tints = meshes.some((mesh) => mesh.geometry.colors || isTinted(mesh));
    this.features = { ...featuresOf(this.materials), MAPS: uvs, TINTS: tints, PLACEMENTS: layout.placed.length > 0 };
    this.origin = originNear(bounds);
    this.bakedTriangles = layout.bakedTriangles;

    const key = [uvs, tints, ...this.origin, layout.bakedTriangles, ...pieces.map(({ count }) => count), ...meshes];
    if (areSame(this.#layoutKey, key)) return;
    this.#layoutKey = key;
    this.#pieceKeys = [];
    this.#placesKey = undefined;
    this.triangles.resize(layout.triangles, { uvs, tints });
    this.trees.reset(layout);
    this.layoutVersion++;
  }

  /** Gives the first triangle of each piece that it writes. */
  #writePieces({ baked, placed }: Layout): number[] {
    const numbers = new Map(this.materials.map((material, number) => [material, number]));
    const write = ({ first, meshes: [mesh] }: Piece, index: number) => {
      const isBaked = index < baked.length;
      const material = numbers.get(mesh.material)!;
      const key = [material, ...shapeOf(mesh), ...(isBaked ? placeOf(mesh) : [])];
      if (areSame(this.#pieceKeys[index], key)) return [];
      this.#pieceKeys[index] = key;
      const copies = isBaked ? copiesOf(mesh, this.origin) : [{ matrix: identity(), tint: WHITE }];
      this.triangles.write(first, mesh, copies, { material, flags: flagsOf(mesh) });
      return [first];
    };
    return [...baked, ...placed].flatMap(write);
  }
}
