import { mat4 } from 'gl-matrix';
import type { SceneNode } from '../nodes/node.js';
import { floatsFor } from './arrays.js';

/** The joints that bend a mesh. As in glTF, they alone place it: the mesh's own transform has no effect. */
export class Skin {
  readonly joints: readonly SceneNode[];
  /** 16 numbers for each joint. Without them, vertices are given in the space of their joints. */
  readonly inverseBindMatrices?: Float32Array;
  readonly #matrices: Float32Array;
  #version = -1;

  constructor({
    joints,
    inverseBindMatrices,
  }: {
    joints: readonly SceneNode[];
    inverseBindMatrices?: ArrayLike<number>;
  }) {
    this.joints = [...joints];
    this.inverseBindMatrices =
      inverseBindMatrices && floatsFor(inverseBindMatrices, 'inverseBindMatrices', joints.length, [16]);
    this.#matrices = new Float32Array(joints.length * 16);
  }

  /** Grows whenever a joint moves. */
  get version(): number {
    return this.joints.reduce((sum, joint) => sum + joint.worldVersion, 0);
  }

  /** For each joint, the matrix from the geometry to the world as posed now. */
  get matrices(): Float32Array {
    const { version } = this;
    if (version === this.#version) return this.#matrices;
    this.#version = version;
    for (const [index, { worldMatrix }] of this.joints.entries()) {
      const matrix = this.#matrices.subarray(index * 16, index * 16 + 16);
      const inverseBind = this.inverseBindMatrices?.subarray(index * 16, index * 16 + 16);
      if (inverseBind) mat4.multiply(matrix, worldMatrix, inverseBind);
      else matrix.set(worldMatrix);
    }
    return this.#matrices;
  }
}
