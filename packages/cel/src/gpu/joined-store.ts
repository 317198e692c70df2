import type { Geometry } from '../../../scene/src/index.js';
import { sameItems } from '../plan/same-items.js';
import type { Kept } from '../sieve/question.js';
import { bindAttribute, numbersOf, type Attribute } from './attributes.js';

const FLUSHED_INDICES = 6000;

/** A function of its own, which the engine compiles much sooner than a loop inside another. */
function copyShifted(list: Uint32Array, shift: number, into: Uint32Array, at: number): void {
  for (let index = 0; index < list.length; index++) into[at + index] = list[index] + shift;
}

/**
 * Several geometries in one set of buffers, to be drawn in one call. Each vertex knows its part's slot and is placed by
 * the shader, so the parts may still move, and give the same pixels as they would alone.
 */
export class JoinedStore {
  readonly #gl: WebGL2RenderingContext;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffers: WebGLBuffer[];
  readonly #triangles: Uint32Array[];
  /** The first vertex of each part. */
  readonly #starts: number[];
  #loose: WebGLBuffer | null = null;
  /** The parts that each eye saw last. Its index buffer is written again only when they change. */
  readonly #lists: { parts: readonly number[]; length: number; buffer: WebGLBuffer }[] = [];

  constructor(gl: WebGL2RenderingContext, parts: readonly Geometry[], attributes: readonly Attribute[]) {
    this.#gl = gl;
    let vertexCount = 0;
    const starts = (this.#starts = parts.map((part) => (vertexCount += part.vertexCount) - part.vertexCount));
    const triangles = new Map([...new Set(parts)].map((part) => [part, part.triangles()]));
    this.#triangles = parts.map((part) => triangles.get(part)!);

    gl.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    this.#buffers = attributes.map((attribute) => {
      const joined = new Float32Array(vertexCount * attribute.size);
      for (const [slot, part] of parts.entries())
        joined.set(numbersOf(part, attribute)!, starts[slot] * attribute.size);
      return bindAttribute(gl, attribute, joined);
    });
    const slots = new Float32Array(vertexCount);
    for (const slot of parts.keys()) slots.fill(slot, starts[slot], starts[slot + 1]);
    this.#buffers.push(bindAttribute(gl, { array: 'slots', set: 0, size: 1 }, slots));
    // Repeats of one geometry are always drawn from this list.
    if (triangles.size === 1) this.#bindList(0, [...parts.keys()]);
    gl.bindVertexArray(null);
  }

  /** Draws the first `share` of `parts`, where `~slot` stands for a mirrored part. Each eye has a `list` of its own. */
  draw(list: number, parts: readonly number[], instances = 1, share = 1): void {
    const gl = this.#gl;
    const length = this.#bindList(list, parts);
    gl.drawElementsInstanced(gl.TRIANGLES, Math.round(length * share), gl.UNSIGNED_INT, 0, instances);
  }

  /** Draws what the sieve kept. `startCall` places the copies of each call. */
  drawKept({ indices, ends }: Kept, startCall: (call: number) => void): void {
    if (indices.length === 0) return;
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#loose ??= gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
    let flushed = 0;
    for (const [call, end] of ends.entries()) {
      const start = call > 0 ? ends[call - 1] : 0;
      if (end === start) continue;
      startCall(call);
      gl.drawElementsInstanced(gl.TRIANGLES, end - start, gl.UNSIGNED_SHORT, start * indices.BYTES_PER_ELEMENT, 1);
      if (end - flushed < FLUSHED_INDICES && end < indices.length) continue;
      // The renderer fills these in while it sets up the next.
      gl.flush();
      flushed = end;
    }
  }

  dispose(): void {
    this.#gl.deleteBuffer(this.#loose);
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
    this.#lists.forEach(({ buffer }) => this.#gl.deleteBuffer(buffer));
  }

  /** Gives how many indices it has. */
  #bindList(list: number, parts: readonly number[]): number {
    const gl = this.#gl;
    const known = (this.#lists[list] ??= { parts: [], length: 0, buffer: gl.createBuffer() });
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, known.buffer);
    if (!sameItems(known.parts, parts)) {
      const indices = this.#indicesOf(parts);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.DYNAMIC_DRAW);
      Object.assign(known, { parts, length: indices.length });
    }
    return known.length;
  }

  #indicesOf(parts: readonly number[]): Uint32Array {
    const lists = parts.map((slot) => (slot < 0 ? this.#triangles[~slot].toReversed() : this.#triangles[slot]));
    const indices = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const [index, list] of lists.entries()) {
      const start = this.#starts[Math.max(parts[index], ~parts[index])];
      copyShifted(list, start, indices, at);
      at += list.length;
    }
    return indices;
  }
}
