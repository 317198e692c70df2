import { invalidValue, parseBoolean, splitList, type Parser } from '../../../core/src/index.js';
import { Bounds } from '../bounds.js';
import { Geometry } from '../data/geometry.js';
import { Instances } from '../data/instances.js';
import { Material } from '../data/material.js';
import { Skin } from '../data/skin.js';
import { posedBounds } from '../deform.js';
import { instanceOf, optional, parseAmount, parseDistance, parseNumber, watched, type Vector } from '../watched.js';
import { SceneNode, type NodeOptions } from './node.js';

/** A simpler stand-in for a mesh's geometry. */
export interface Level {
  readonly geometry: Geometry;
  /** How far it strays from the full geometry, in the geometry's units. It is drawn where that is too small to see. */
  readonly error: number;
}

type Settings = 'material' | 'skin' | 'weights' | 'instances' | 'levels' | 'maxDistance' | 'castShadow';
export type MeshOptions = NodeOptions & Pick<Mesh, 'geometry'> & Partial<Pick<Mesh, Settings>>;

const parseGeometry = instanceOf(Geometry, 'a Geometry');
const parseWeights: Parser<number[]> = (value, name) => splitList(value).map((weight) => parseNumber(weight, name));
const parseLevels: Parser<Level[]> = (value, name) => {
  if (!Array.isArray(value)) throw invalidValue(name, value, 'an array of { geometry, error }');
  for (const { geometry, error } of value as Level[]) {
    parseGeometry(geometry, "A level's geometry");
    parseAmount(error, "A level's error");
  }
  return (value as Level[]).toSorted((a, b) => a.error - b.error);
};

/** A geometry with a material, drawn once or at each of its instances. */
export class Mesh extends SceneNode {
  @watched(parseGeometry) geometry!: Geometry;
  @watched(instanceOf(Material, 'a Material')) material!: Material;
  @watched(optional(instanceOf(Skin, 'a Skin'))) skin: Skin | undefined;
  /** One for each of the geometry's morphs. */
  @watched(parseWeights) weights: Vector = [];
  @watched(optional(instanceOf(Instances, 'Instances'))) instances: Instances | undefined;
  /** Its levels of detail. By default they are made where they help; `[]` keeps the full geometry always. */
  @watched(optional(parseLevels)) levels: readonly Level[] | undefined;
  /** It, or one of its instances, is left out when its middle is farther than this from the camera. */
  @watched(parseDistance) maxDistance = Infinity;
  @watched(parseBoolean) castShadow = true;
  #local: { key: unknown[]; bounds: Bounds } | undefined;
  #world: { local: Bounds; version: number; bounds: Bounds } | undefined;

  constructor({ geometry, material = new Material(), children, ...options }: MeshOptions) {
    super({ children });
    this.geometry = geometry;
    this.material = material;
    this.configure(options);
  }

  /** Its skin, if the geometry has the joints to follow it. A skinned mesh has no instances. */
  get activeSkin(): Skin | undefined {
    return this.geometry.joints && this.skin;
  }

  override get ownBounds(): Bounds {
    const { geometry, instances, weights, activeSkin: skin } = this;
    const key = [geometry, geometry.version, weights, instances, instances?.version, skin, skin?.version];
    if (!this.#local?.key.every((part, at) => part === key[at])) this.#local = { key, bounds: this.#measure() };
    const local = this.#local.bounds;
    if (skin) return local;
    if (this.#world?.local !== local || this.#world.version !== this.worldVersion) {
      this.#world = { local, version: this.worldVersion, bounds: new Bounds().add(local, this.worldMatrix) };
    }
    return this.#world.bounds;
  }

  #measure(): Bounds {
    const one = posedBounds(this);
    const { instances } = this;
    if (!instances || this.activeSkin) return one;
    const all = new Bounds();
    for (let index = 0; index < instances.count; index++) all.add(one, instances.matrices, index * 16);
    return all;
  }
}
