import { vec3 } from 'gl-matrix';
import type { Piece } from './layout.js';
import { emissionOf } from './materials.js';
import { Table } from './table.js';

function areaAt(corners: Float32Array, triangle: number): number {
  const [a, b, c] = [0, 4, 8].map((at) => corners.subarray(triangle * 12 + at, triangle * 12 + at + 3));
  return vec3.length(vec3.cross([0, 0, 0], vec3.sub([0, 0, 0], b, a), vec3.sub([0, 0, 0], c, a))) / 2;
}

/** The glowing triangles, listed so that a shader can pick one in proportion to its power. */
export class Emitters {
  /** For each: the power of it and all before it, and its triangle. */
  readonly table = new Table();
  count = 0;
  /** The sum of area times red, green and blue. */
  power = 0;

  list(pieces: readonly Piece[], corners: Float32Array): void {
    const texels: number[] = [];
    this.power = 0;
    for (const { first, count, meshes } of pieces) {
      const brightness = emissionOf(meshes[0].material).reduce((sum, channel) => sum + channel);
      for (let triangle = first; brightness > 0 && triangle < first + count; triangle++) {
        const area = areaAt(corners, triangle);
        if (area > 0) texels.push((this.power += area * brightness), triangle, 0, 0);
      }
    }
    this.count = texels.length / 4;
    this.table.assign(texels);
  }
}
