import type { Mesh, Skin, Vector } from '../../../scene/src/index.js';
import { identity } from '../../../scene/src/index.js';
import type { TexelStream } from '../gpu/texel-stream.js';

/** A placement is three rows of a matrix into the eye's space, and a colour. */
export const PLACEMENT_TEXELS = 4;

const IDENTITY = /* @__PURE__ */ identity();

/** The determinant of the first three numbers of three rows, or columns, that are four numbers apart. */
const determinantAt = (m: ArrayLike<number>, at: number): number =>
  m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) -
  m[at + 1] * (m[at + 4] * m[at + 10] - m[at + 6] * m[at + 8]) +
  m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]);

/** What the copies of one mesh have in common, read once. */
export class Placer {
  readonly #world: ArrayLike<number>;
  readonly #instances: Mesh['instances'];
  readonly #variation: number;
  readonly #mirrored: boolean;
  readonly #origin: Vector;

  constructor({ activeSkin: skin, worldMatrix, instances, material }: Mesh, origin: Vector) {
    this.#world = skin ? IDENTITY : worldMatrix;
    this.#instances = skin ? undefined : instances;
    this.#variation = material.variation;
    this.#mirrored = determinantAt(skin?.matrices ?? worldMatrix, 0) < 0;
    this.#origin = origin;
  }

  /** Whether a copy's triangles wind the other way. */
  isMirrored(copy: number): boolean {
    return this.#mirrored !== (!!this.#instances && determinantAt(this.#instances.matrices, copy * 16) < 0);
  }

  write(copy: number, floats: Float32Array, texel: number): void {
    const world = this.#world;
    const instances = this.#instances;
    const local = instances?.matrices ?? IDENTITY;
    let to = texel * 4;
    for (let row = 0; row < 3; row++) {
      for (let from = copy * 16; from < copy * 16 + 16; from += 4) {
        const shift = (from & 15) === 12 ? world[row + 12] - this.#origin[row] : 0;
        floats[to++] =
          world[row] * local[from] + world[row + 4] * local[from + 1] + world[row + 8] * local[from + 2] + shift;
      }
    }
    if (instances) instances.writeTint(copy, this.#variation, floats, to);
    else floats.fill(1, to, to + 4);
  }
}

/** Puts each skin's joints, and each mesh's morph weights, into the stream once a frame, for all eyes. */
export class Poses {
  readonly #stream: TexelStream;
  readonly #joints = new Map<Skin, number>();

  constructor(stream: TexelStream) {
    this.#stream = stream;
  }

  /** The first texel of the joints, the first of the morphs in use, and how many those are. */
  of({ activeSkin: skin, weights, geometry }: Mesh): [number, number, number] {
    const stream = this.#stream;
    const first = stream.length;
    for (const [morph, weight] of weights.entries()) {
      if (!weight || morph >= geometry.morphs.length) continue;
      const texel = stream.reserve(1);
      stream.floats.set([morph, weight], texel * 4);
    }
    const count = stream.length - first;
    return [skin ? this.#jointsOf(skin) : 0, first, count];
  }

  #jointsOf(skin: Skin): number {
    if (this.#joints.has(skin)) return this.#joints.get(skin)!;
    const { matrices, joints } = skin;
    const first = this.#stream.reserve(joints.length * 3);
    const { floats } = this.#stream;
    for (let joint = 0; joint < joints.length; joint++) {
      for (let at = 0; at < 12; at++)
        floats[(first + joint * 3) * 4 + at] = matrices[joint * 16 + (at & 3) * 4 + (at >> 2)];
    }
    this.#joints.set(skin, first);
    return first;
  }
}
