import { mat3, mat4 } from 'gl-matrix';
import { posedPositions, type Geometry, type Mesh } from '../../../scene/src/index.js';
import type { Copy } from './copies.js';
import { emptyBox } from './split.js';
import { Table } from './table.js';

/** What goes into the spare numbers beside a triangle's first two corners. */
export interface Marks {
  readonly material: number;
  readonly flags: number;
}

/** Normals are posed as positions are, but without the joints' translations. */
function posedNormals({ geometry, weights, activeSkin: skin }: Mesh): Float32Array | undefined {
  const { normals: positions, morphs, joints, vertexCount } = geometry;
  if (!positions) return undefined;
  const turned = morphs.map(({ normals }) => ({ positions: normals }));
  return posedPositions({
    geometry: { positions, morphs: turned, joints, weights: geometry.weights, vertexCount } as unknown as Geometry,
    weights,
    activeSkin: skin && { matrices: skin.matrices.map((value, at) => (at % 16 < 12 ? value : 0)) },
  });
}

/** The scene's triangles, as tables with a texel for each corner. */
export class Triangles {
  readonly corners = new Table();
  readonly normals = new Table();
  /** The first two sets. */
  readonly uvs = new Table();
  readonly tints = new Table();
  boxes = new Float32Array();
  #wanted = { uvs: false, tints: false };

  /** Every triangle must then be written again. */
  resize(count: number, wanted: { uvs: boolean; tints: boolean }): void {
    this.#wanted = wanted;
    this.boxes = new Float32Array(count * 6);
    this.corners.resize(count * 3).fill(0, 0, 12);
    this.normals.resize(count * 3);
    this.uvs.resize(wanted.uvs ? count * 3 : 0);
    this.tints.resize(wanted.tints ? count * 3 : 0);
  }

  /** Writes a mesh as it is posed now, once for each copy, from the triangle `first` on. */
  write(first: number, mesh: Mesh, copies: readonly Copy[], { material, flags }: Marks): void {
    const list = mesh.geometry.triangles();
    const [positions, normals] = [posedPositions(mesh), posedNormals(mesh)];
    const mirroredBySkin = !!mesh.activeSkin && mat4.determinant(mesh.activeSkin.matrices) < 0;
    let start = first * 3;
    for (const { matrix, tint } of copies) {
      // A mirror turns triangles over, so their corners are taken the other way round.
      const vertices = mat4.determinant(matrix) < 0 !== mirroredBySkin ? list.toReversed() : list;
      this.#writeCorners(start, vertices, positions, matrix, [material, flags, 0]);
      this.#writeNormals(start, vertices, normals, mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create());
      if (this.#wanted.uvs) this.#writeUvs(start, vertices, mesh.geometry);
      if (this.#wanted.tints) this.#writeTints(start, vertices, mesh.geometry, tint);
      start += list.length;
    }
    const { uvs, tints } = this.#wanted;
    for (const table of [this.corners, this.normals, uvs && this.uvs, tints && this.tints]) {
      if (table) table.touch(first * 3, start - first * 3);
    }
  }

  #writeCorners(start: number, vertices: Uint32Array, from: Float32Array, matrix: Float64Array, marks: number[]): void {
    const { boxes } = this;
    const { floats } = this.corners;
    for (let corner = 0; corner < vertices.length; corner++) {
      const vertex = vertices[corner] * 3;
      const [at, box] = [(start + corner) * 4, (start + corner - (corner % 3)) * 2];
      if (corner % 3 === 0) emptyBox(boxes, box);
      for (let axis = 0; axis < 3; axis++) {
        const turned = matrix[axis] * from[vertex] + matrix[axis + 4] * from[vertex + 1];
        const value = (floats[at + axis] = turned + matrix[axis + 8] * from[vertex + 2] + matrix[axis + 12]);
        if (value < boxes[box + axis]) boxes[box + axis] = value;
        if (value > boxes[box + axis + 3]) boxes[box + axis + 3] = value;
      }
      floats[at + 3] = marks[corner % 3];
    }
  }

  /** A geometry without normals gets zeros, which the shader takes to mean flat. */
  #writeNormals(start: number, vertices: Uint32Array, from: Float32Array | undefined, turn: mat3): void {
    const floats = this.normals.floats.fill(0, start * 4, (start + vertices.length) * 4);
    for (let corner = 0; from && corner < vertices.length; corner++) {
      const [vertex, at] = [vertices[corner] * 3, (start + corner) * 4];
      const x = turn[0] * from[vertex] + turn[3] * from[vertex + 1] + turn[6] * from[vertex + 2];
      const y = turn[1] * from[vertex] + turn[4] * from[vertex + 1] + turn[7] * from[vertex + 2];
      const z = turn[2] * from[vertex] + turn[5] * from[vertex + 1] + turn[8] * from[vertex + 2];
      const length = Math.sqrt(x * x + y * y + z * z) || 1;
      floats[at] = x / length;
      floats[at + 1] = y / length;
      floats[at + 2] = z / length;
    }
  }

  #writeUvs(start: number, vertices: Uint32Array, { uvs }: Geometry): void {
    const { floats } = this.uvs;
    for (let at = 0; at < vertices.length * 4; at++) {
      floats[start * 4 + at] = uvs[(at >> 1) & 1]?.[vertices[at >> 2] * 2 + (at & 1)] ?? 0;
    }
  }

  #writeTints(start: number, vertices: Uint32Array, { colors, vertexCount }: Geometry, tint: Copy['tint']): void {
    const { floats } = this.tints;
    const size = colors ? colors.length / vertexCount : 0;
    for (let at = 0; at < vertices.length * 4; at++) {
      const channel = at & 3;
      floats[start * 4 + at] = tint[channel] * (channel < size ? colors![vertices[at >> 2] * size + channel] : 1);
    }
  }
}
