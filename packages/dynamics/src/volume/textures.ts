import type { Uniforms } from '../../../core/src/index.js';
import { createTexture3D, VolumeTexture, type Matrix, type SceneView, type Volume } from '../../../scene/src/index.js';
import { LightGrid } from './light-grid.js';

/** A volume and its light on the GPU. The light is worked out again only when it or the smoke changes. */
export class LitVolume {
  readonly cells: VolumeTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #volume: Volume;
  readonly #grid: LightGrid;
  readonly #light: WebGLTexture;
  #litFor = '';

  constructor(gl: WebGL2RenderingContext, volume: Volume) {
    this.#gl = gl;
    this.#volume = volume;
    this.cells = new VolumeTexture(gl, volume);
    this.#grid = new LightGrid(volume);
    this.#light = createTexture3D(gl, this.#grid.cells, gl.RGBA16F);
  }

  use(view: SceneView, toTexture: Matrix): Uniforms {
    const { updates, extinction } = this.#volume;
    const key = JSON.stringify([updates, extinction, toTexture, view.key, view.ambient, view.pools]);
    if (key !== this.#litFor) {
      const [gl, { cells, texels }] = [this.#gl, this.#grid];
      this.#grid.fill(view, toTexture, this.cells.occupied);
      gl.bindTexture(gl.TEXTURE_3D, this.#light);
      gl.texSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, cells[0], cells[1], cells[2], gl.RGBA, gl.FLOAT, texels);
      this.#litFor = key;
    }
    return { cells: this.cells.texture, lights: this.#light };
  }

  dispose(): void {
    this.cells.dispose();
    this.#gl.deleteTexture(this.#light);
  }
}
