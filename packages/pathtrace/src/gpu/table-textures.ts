import { createTexture, type Gpu } from '../../../core/src/index.js';
import { TABLE_WIDTH, type Table } from '../scene/table.js';

/** The copies of tables on the GPU. */
export class TableTextures {
  readonly #gpu: Gpu;
  readonly #copies = new Map<Table, { texture: WebGLTexture; rows: number }>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Uploads what has changed. With `scalars`, a shader indexes single numbers in place of `vec4`. */
  get(table: Table, { scalars = false } = {}): WebGLTexture {
    const { gl } = this.#gpu;
    const [storage, format, stretch] = scalars ? [gl.R32F, gl.RED, 4] : [gl.RGBA32F, gl.RGBA, 1];
    const { rows, floats } = table;
    let { first, end } = table.takeStaleRows();
    if (this.#copies.get(table)?.rows !== rows) {
      this.free(table);
      const size = { width: TABLE_WIDTH, height: rows * stretch };
      this.#gpu.checkSize(size, "The scene's table of triangles");
      this.#copies.set(table, { texture: createTexture(gl, size, { storage, filter: gl.NEAREST }), rows });
      [first, end] = [0, rows];
    }
    const { texture } = this.#copies.get(table)!;
    if (first >= end) return texture;
    const [y, height] = [first * stretch, (end - first) * stretch];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, y, TABLE_WIDTH, height, format, gl.FLOAT, floats, first * TABLE_WIDTH * 4);
    return texture;
  }

  free(table: Table): void {
    this.#gpu.gl.deleteTexture(this.#copies.get(table)?.texture ?? null);
    this.#copies.delete(table);
  }

  dispose(): void {
    for (const table of this.#copies.keys()) this.free(table);
  }
}
