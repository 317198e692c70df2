import { mat4 } from 'gl-matrix';
import { Bounds, identity, type Matrix } from '../bounds.js';
import type { Volume } from '../nodes/volume.js';
import type { Vector } from '../watched.js';

/** A cell with less density and temperature than this shows nothing. */
const FAINTEST = 0.002;
/** The most that a half float holds. */
const LARGEST = 65_504;

/** From the scene to a volume's texture, where its box runs from 0 to 1. Undefined if the box is flat. */
export function toVolumeTexture({ worldMatrix, size }: Volume): Matrix | undefined {
  const fromTexture = mat4.scale(identity(), worldMatrix, [...size]);
  mat4.translate(fromTexture, fromTexture, [-0.5, -0.5, -0.5]);
  return (mat4.invert(identity(), fromTexture) as Matrix | null) ?? undefined;
}

/** A clamped, linearly filtered 3D texture with fixed storage, left bound. */
export function createTexture3D(
  gl: WebGL2RenderingContext,
  [width, height, depth]: Vector,
  storage: GLenum,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_3D, texture);
  gl.texStorage3D(gl.TEXTURE_3D, 1, storage, width, height, depth);
  gl.texParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
    gl.texParameteri(gl.TEXTURE_3D, axis, gl.CLAMP_TO_EDGE);
  return texture;
}

/** A volume as a filtered `sampler3D`, with density in red and temperature in green, for the passes that draw one. */
export class VolumeTexture {
  readonly texture: WebGLTexture;
  /** The part of the texture, from 0 to 1, outside which there is nothing to draw. */
  occupied = new Bounds();
  readonly #gl: WebGL2RenderingContext;
  readonly #volume: Volume;
  readonly #pairs: Float32Array;
  #uploaded: number | undefined;
  /** The density that 1 in the texture stands for. */
  #unit = 1;

  constructor(gl: WebGL2RenderingContext, volume: Volume) {
    this.#gl = gl;
    this.#volume = volume;
    this.#pairs = new Float32Array(volume.density.length * 2);
    this.texture = createTexture3D(gl, volume.cells, gl.RG16F);
  }

  /** Use it in place of the volume's. Densities may be in any unit, so the texture holds them scaled. */
  get extinction(): number {
    return this.#volume.extinction * this.#unit;
  }

  /** Uploads the volume if it has been updated. Call it in `render`, where the pixel store is at its defaults. */
  catchUp(): this {
    const { updates, cells } = this.#volume;
    if (this.#uploaded === updates) return this;
    this.#uploaded = updates;
    this.#interleave();
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_3D, this.texture);
    gl.texSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, cells[0], cells[1], cells[2], gl.RG, gl.FLOAT, this.#pairs);
    return this;
  }

  dispose(): void {
    this.#gl.deleteTexture(this.texture);
  }

  #interleave(): void {
    const { density, temperature, cells } = this.#volume;
    const pairs = this.#pairs;
    const filled = new Bounds();
    let densest = 0;
    for (const each of density) if (each > densest && each < Infinity) densest = each;
    const unit = (this.#unit = densest > 0 ? 2 ** Math.floor(Math.log2(densest)) : 1);
    // One dense cell does not make the rest faint.
    const faintest = FAINTEST / Math.max(unit, 1);
    for (let z = 0, at = 0; z < cells[2]; z++)
      for (let y = 0; y < cells[1]; y++)
        for (let x = 0; x < cells[0]; x++, at++) {
          // A gap in measured data is often NaN, which counts as 0 here.
          const thickness = (pairs[at * 2] = density[at] > 0 ? Math.min(density[at] / unit, LARGEST) : 0);
          const heat = (pairs[at * 2 + 1] = temperature[at] > 0 ? Math.min(temperature[at], LARGEST) : 0);
          if (thickness > faintest || heat > FAINTEST) filled.addPoint(x, y, z);
        }
    this.occupied = new Bounds();
    if (filled.empty) return;
    // Filtering carries a cell as far as the middles of its neighbours.
    for (const corner of [filled.min.map((cell) => cell - 0.5), filled.max.map((cell) => cell + 1.5)]) {
      const [x, y, z] = corner.map((cell, axis) => Math.min(Math.max(cell / cells[axis], 0), 1));
      this.occupied.addPoint(x, y, z);
    }
  }
}
