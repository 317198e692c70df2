import { posedPositions, type Eye, type Material } from '../../../scene/src/index.js';
import type { TexelStream } from '../gpu/texel-stream.js';
import { copiesOf, type Draw } from '../plan/draws.js';
import { isBlended } from '../plan/groups.js';
import { nextCorner, topologyOf, type Topology } from './topology.js';

/** Something smaller than its outline would be a blot, so the line is held to this share of its radius. */
const WIDEST_SHARE = 0.5;
const THINNEST_PIXELS = 0.25;

/**
 * Finds the edges at which surfaces turn away from the camera, or end, and adds them to the stream. Each is two texels:
 * its start and width, then its end and 1 (a ridge) or −1 (a valley or an open end). The surface lies on its left.
 */
export class Contours {
  #points = new Float32Array();
  #fronts = new Uint8Array();
  #normals = new Float64Array();

  /** `width` is in pixels. Gives the first texel, and how many edges follow. */
  trace(draws: readonly Draw[], eye: Eye, width: number, stream: TexelStream): { first: number; count: number } {
    const first = stream.length;
    for (const draw of draws) {
      const { material, pose } = draw;
      if (isBlended(material) || material.outline === 0) continue;
      let posed: Float32Array | undefined;
      for (const [{ radius, depth, mirrored, seen }, { weights, activeSkin }, geometry, texel] of copiesOf(draw)) {
        const pixels = Math.min(width * material.outline, (WIDEST_SHARE * radius) / eye.pixelSizeAt(depth));
        if (!seen || !geometry.hasTriangles || pixels < Math.min(THINNEST_PIXELS, width)) continue;
        const topology = topologyOf(geometry);
        const positions = pose ? (posed ??= posedPositions({ geometry, weights, activeSkin })) : geometry.positions;
        this.#place(topology, positions, stream.floats, texel * 4);
        this.#face(topology, eye, mirrored);
        this.#collect(topology, material, mirrored, pixels, stream);
      }
    }
    return { first, count: (stream.length - first) / 2 };
  }

  #place({ vertices }: Topology, positions: Float32Array, rows: Float32Array, first: number): void {
    if (this.#points.length < vertices.length * 3) this.#points = new Float32Array(vertices.length * 3);
    const points = this.#points;
    for (let axis = 0; axis < 3; axis++) {
      const row = first + axis * 4;
      const [x, y, z, shift] = [rows[row], rows[row + 1], rows[row + 2], rows[row + 3]];
      for (let point = 0; point < vertices.length; point++) {
        const at = vertices[point] * 3;
        points[point * 3 + axis] = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + shift;
      }
    }
  }

  #face({ corners }: Topology, { orthographic, forward }: Eye, mirrored: boolean): void {
    if (this.#fronts.length < corners.length / 3) this.#fronts = new Uint8Array(corners.length / 3);
    if (this.#normals.length < corners.length) this.#normals = new Float64Array(corners.length);
    const p = this.#points;
    const fronts = this.#fronts;
    const normals = this.#normals;
    for (let corner = 0, triangle = 0; corner < corners.length; corner += 3, triangle++) {
      const a = corners[corner] * 3;
      const b = corners[corner + 1] * 3;
      const c = corners[corner + 2] * 3;
      const ux = p[b] - p[a];
      const uy = p[b + 1] - p[a + 1];
      const uz = p[b + 2] - p[a + 2];
      const vx = p[c] - p[a];
      const vy = p[c + 1] - p[a + 1];
      const vz = p[c + 2] - p[a + 2];
      const x = (normals[corner] = uy * vz - uz * vy);
      const y = (normals[corner + 1] = uz * vx - ux * vz);
      const z = (normals[corner + 2] = ux * vy - uy * vx);
      const away = orthographic
        ? x * forward[0] + y * forward[1] + z * forward[2]
        : x * p[a] + y * p[a + 1] + z * p[a + 2];
      fronts[triangle] = (mirrored ? away > 0 : away < 0) ? 1 : 0;
    }
  }

  /** Whether the far corner of the twin's triangle lies in front of the edge's own. */
  #isValley(corners: Uint32Array, edge: number, twin: number): boolean {
    const p = this.#points;
    const normals = this.#normals;
    const start = corners[edge] * 3;
    const far = corners[nextCorner(nextCorner(twin))] * 3;
    const face = edge - (edge % 3);
    let height = 0;
    for (let axis = 0; axis < 3; axis++) height += normals[face + axis] * (p[far + axis] - p[start + axis]);
    return height > 0;
  }

  #collect(
    { corners, twins }: Topology,
    material: Material,
    mirrored: boolean,
    width: number,
    stream: TexelStream,
  ): void {
    const points = this.#points;
    const fronts = this.#fronts;
    const { doubleSided } = material;
    // The edge of a card with a cut-out is not the edge of what it shows.
    const showsEnds = material.alphaMode !== 'mask' || !material.colorTexture;
    for (let edge = 0; edge < corners.length; edge++) {
      const front = fronts[(edge / 3) | 0] === 1;
      if (!front && !doubleSided) {
        edge += 2;
        continue;
      }
      const twin = twins[edge];
      if (!(twin < 0 ? showsEnds : front && fronts[(twin / 3) | 0] === 0)) continue;
      const forwards = front !== mirrored;
      const from = corners[forwards ? edge : nextCorner(edge)] * 3;
      const to = corners[forwards ? nextCorner(edge) : edge] * 3;
      const at = stream.reserve(2) * 4;
      const { floats } = stream;
      for (let axis = 0; axis < 3; axis++) {
        floats[at + axis] = points[from + axis];
        floats[at + 4 + axis] = points[to + axis];
      }
      floats[at + 3] = width;
      floats[at + 7] = twin < 0 || this.#isValley(corners, edge, twin) !== mirrored ? -1 : 1;
    }
  }
}
