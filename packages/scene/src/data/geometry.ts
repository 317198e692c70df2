import { choiceParser } from '../../../core/src/index.js';
import { Bounds } from '../bounds.js';
import { optional, watched, Watched } from '../watched.js';
import { floatsFor, invalidData, typed } from './arrays.js';
import { ChangeLog, parseIndex } from './change-log.js';

/** In the order of glTF's and WebGL's numbers. */
export const MODES = [
  'points',
  'lines',
  'line-loop',
  'line-strip',
  'triangles',
  'triangle-strip',
  'triangle-fan',
] as const;
export type Mode = (typeof MODES)[number];

const ARRAYS = ['positions', 'normals', 'tangents', 'colors', 'uvs', 'joints', 'weights', 'indices'] as const;
export type GeometryArray = (typeof ARRAYS)[number];

/** Offsets that are added to a geometry, times a weight. */
export interface MorphTarget<Numbers = Float32Array> {
  readonly name?: string;
  readonly positions?: Numbers;
  readonly normals?: Numbers;
}

/** A `Float32Array` (for indices, a `Uint16Array` or `Uint32Array`) is used as it is. Any other list is copied. */
export interface GeometryOptions {
  positions: ArrayLike<number>;
  /** Without them, triangles are shaded flat, and points and lines are unlit. */
  normals?: ArrayLike<number>;
  /** Four numbers a vertex, as in glTF. Without them, normal maps follow the UVs. */
  tangents?: ArrayLike<number>;
  /** Linear light, three or four numbers a vertex. */
  colors?: ArrayLike<number>;
  /** One set, or a list of sets. (0, 0) is an image's top left. */
  uvs?: ArrayLike<number> | readonly ArrayLike<number>[];
  /** Four or eight places in the skin's joints for each vertex. */
  joints?: ArrayLike<number>;
  /** As many as `joints`. Those of one vertex add up to 1. */
  weights?: ArrayLike<number>;
  indices?: ArrayLike<number>;
  mode?: Mode;
  morphs?: readonly MorphTarget<ArrayLike<number>>[];
  drawCount?: number;
}

const highestOf = (numbers: Uint16Array | Uint32Array | Float32Array) => {
  let highest = -1;
  for (let at = 0; at < numbers.length; at++) if (numbers[at] > highest) highest = numbers[at];
  return highest;
};

function markUsed(indices: Uint16Array | Uint32Array, vertexCount: number): Uint8Array {
  const used = new Uint8Array(vertexCount);
  for (let at = 0; at < indices.length; at++) used[indices[at]] = 1;
  return used;
}

function boxAround(positions: Float32Array, count: number, used: Uint8Array | undefined): Bounds {
  const box = new Bounds();
  for (let vertex = 0; vertex < count; vertex++)
    if (!used || used[vertex])
      box.addPoint(positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
  return box;
}

/** Vertices, and the shapes between them. Write to its arrays in place, then call `update`. */
export class Geometry extends Watched {
  readonly vertexCount: number;
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly tangents?: Float32Array;
  readonly colors?: Float32Array;
  readonly uvs: readonly Float32Array[];
  readonly joints?: Float32Array;
  readonly weights?: Float32Array;
  readonly indices?: Uint16Array | Uint32Array;
  readonly mode: Mode;
  readonly morphs: readonly MorphTarget[];
  /** How many joints its skin must have. */
  readonly jointCount: number;
  /** What has been rewritten in each array. */
  readonly changes = Object.fromEntries(ARRAYS.map((name) => [name, new ChangeLog()])) as Record<
    GeometryArray,
    ChangeLog
  >;
  /** How many indices are drawn, or vertices where there are no indices. By default, all. */
  @watched(optional(parseIndex)) drawCount: number | undefined;
  #bounds: { version: number; box: Bounds } | undefined;

  constructor({ positions, indices, uvs = [], morphs = [], mode = 'triangles', drawCount, ...rest }: GeometryOptions) {
    super();
    const floats = typed<Float32Array>(Float32Array, positions, 'positions');
    const count = (this.vertexCount = Math.ceil(floats.length / 3));
    const take = (given: ArrayLike<number> | undefined, name: string, ...sizes: number[]) =>
      given && floatsFor(given, name, count, sizes);
    const { normals, tangents, colors, joints, weights, ...unknown } = rest;
    this.positions = take(floats, 'positions', 3)!;
    this.normals = take(normals, 'normals', 3);
    this.tangents = take(tangents, 'tangents', 4);
    this.colors = take(colors, 'colors', 3, 4);
    const sets = (typeof uvs[0] === 'number' ? [uvs] : uvs) as ArrayLike<number>[];
    this.uvs = Array.from(sets, (set) => take(set, 'uvs', 2)!);
    this.joints = take(joints, 'joints', 4, 8);
    this.weights = this.joints && take(weights ?? [], 'weights', this.joints.length / (count || 1));
    this.jointCount = this.joints ? highestOf(this.joints) + 1 : 0;
    this.morphs = morphs.map((morph) => ({
      name: morph.name,
      positions: take(morph.positions, "A morph's positions", 3),
      normals: take(morph.normals, "A morph's normals", 3),
    }));
    this.mode = choiceParser(MODES)(mode, 'mode');
    // 65535 ends a strip in WebGL2, so it cannot be a 16-bit index.
    const short = indices instanceof Uint16Array && (count <= 0xffff || !indices.includes(0xffff));
    this.indices = short ? indices : indices && typed<Uint32Array>(Uint32Array, indices, 'indices');
    this.#checkIndices();
    this.configure({ drawCount, ...unknown });
  }

  /** How many indices, or vertices, are drawn now. */
  get elementCount(): number {
    return Math.min(this.drawCount ?? Infinity, this.indices?.length ?? this.vertexCount);
  }

  /** Whether `update` has ever been called. */
  get rewritten(): boolean {
    return ARRAYS.some((name) => this.changes[name].version > 0);
  }

  get hasTriangles(): boolean {
    return this.mode.startsWith('triangle');
  }

  /** The box around what is drawn, before morphs and skinning. */
  get bounds(): Bounds {
    if (this.#bounds?.version === this.version) return this.#bounds.box;
    const { positions, indices, elementCount } = this;
    // Most vertices are used six times, and marking them is quicker than measuring them as often.
    const used = indices && markUsed(indices.subarray(0, elementCount), this.vertexCount);
    const box = boxAround(positions, used?.length ?? elementCount, used);
    this.#bounds = { version: this.version, box };
    return box;
  }

  /** Says that `count` vertices (or indices) of an array were rewritten. Only those are uploaded. */
  update(array: GeometryArray = 'positions', first = 0, count?: number): void {
    const name = choiceParser(ARRAYS)(array, 'The array to update');
    if (name === 'indices') this.#checkIndices(first, count);
    this.changes[name].add(first, count, name === 'indices' ? (this.indices?.length ?? 0) : this.vertexCount);
    this.changed();
  }

  /** The drawn triangles as a plain list, three vertex numbers each, whatever the mode. */
  triangles(): Uint32Array {
    const { indices, mode, elementCount } = this;
    const count = mode === 'triangles' ? Math.floor(elementCount / 3) : Math.max(0, elementCount - 2);
    if (mode === 'triangles' && indices) return new Uint32Array(indices.subarray(0, count * 3));
    const list = new Uint32Array(this.hasTriangles ? count * 3 : 0);
    for (let at = 0; at < list.length; at++) {
      const triangle = Math.floor(at / 3);
      const corner = at % 3;
      let element = at;
      if (mode === 'triangle-fan') element = corner && triangle + corner;
      if (mode === 'triangle-strip') element = triangle + (triangle % 2 && corner ? 3 - corner : corner);
      list[at] = indices ? indices[element] : element;
    }
    return list;
  }

  #checkIndices(first = 0, count = Infinity): void {
    const highest = this.indices ? highestOf(this.indices.subarray(first, first + count)) : -1;
    if (highest < this.vertexCount) return;
    throw invalidData(`An index is ${highest}, but the geometry has only ${this.vertexCount} vertices.`);
  }
}
