import type { Gpu } from '../../../core/src/index.js';
import { MODES, type Geometry, type GeometryArray } from '../../../scene/src/index.js';
import { bindAttribute, numbersOf, type Attribute } from './attributes.js';
import { allocateTexels, createTexelTexture, uploadTexels } from './texel-stream.js';

interface Copy {
  readonly array: GeometryArray;
  readonly numbers: Float32Array | Uint16Array | Uint32Array;
  readonly size: number;
  readonly buffer: WebGLBuffer;
  version: number;
}

/** For each morph and vertex, a texel with the offset of the position, then one with that of the normal. */
function createMorphTexture(gpu: Gpu, { morphs, vertexCount }: Geometry): WebGLTexture {
  const count = morphs.length * vertexCount * 2;
  const floats = allocateTexels(count);
  for (const [morph, { positions, normals }] of morphs.entries()) {
    for (const [kind, offsets] of [positions, normals].entries()) {
      for (let at = 0; offsets && at < offsets.length; at++) {
        floats[(morph * vertexCount + Math.floor(at / 3)) * 8 + kind * 4 + (at % 3)] = offsets[at];
      }
    }
  }
  const texture = createTexelTexture(gpu, floats);
  uploadTexels(gpu.gl, floats, count);
  return texture;
}

/** One geometry on the GPU, which follows its changes range by range. */
export class SingleStore {
  readonly morphs: WebGLTexture | null;
  readonly #gl: WebGL2RenderingContext;
  readonly #geometry: Geometry;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #copies: Copy[] = [];

  constructor(gpu: Gpu, geometry: Geometry, attributes: readonly Attribute[]) {
    const gl = (this.#gl = gpu.gl);
    this.#geometry = geometry;
    this.morphs = geometry.morphs.length > 0 ? createMorphTexture(gpu, geometry) : null;
    gl.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    const keep = (copy: Omit<Copy, 'version'>) =>
      this.#copies.push({ ...copy, version: geometry.changes[copy.array].version });
    for (const attribute of attributes) {
      const numbers = numbersOf(geometry, attribute)!;
      keep({ ...attribute, numbers, buffer: bindAttribute(gl, attribute, numbers) });
    }
    if (!geometry.indices) return;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, geometry.indices, gl.STATIC_DRAW);
    keep({ array: 'indices', numbers: geometry.indices, size: 1, buffer });
  }

  draw(instances: number): void {
    const gl = this.#gl;
    const { indices, elementCount, mode } = this.#geometry;
    gl.bindVertexArray(this.#vertexArray);
    for (const copy of this.#copies) this.#catchUp(copy);
    const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    if (indices) gl.drawElementsInstanced(MODES.indexOf(mode), elementCount, type, 0, instances);
    else gl.drawArraysInstanced(MODES.indexOf(mode), 0, elementCount, instances);
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#vertexArray);
    this.#gl.deleteTexture(this.morphs);
    for (const { buffer } of this.#copies) this.#gl.deleteBuffer(buffer);
  }

  #catchUp(copy: Copy): void {
    const gl = this.#gl;
    const { array, numbers, size, buffer, version } = copy;
    const changes = this.#geometry.changes[array];
    if (changes.version === version) return;
    const [first, end] = changes.since(version);
    const target = array === 'indices' ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
    gl.bindBuffer(target, buffer);
    gl.bufferSubData(target, first * size * numbers.BYTES_PER_ELEMENT, numbers.subarray(first * size, end * size));
    copy.version = changes.version;
  }
}
