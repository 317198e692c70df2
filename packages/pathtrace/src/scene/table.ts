/** Texels in a row of a table's texture. Every device takes this width. */
export const TABLE_WIDTH = 2048;
const ROW = TABLE_WIDTH * 4;

/** A list of `vec4` that shaders read by index. It knows which of its rows are yet to be uploaded. */
export class Table {
  floats = new Float32Array(ROW);
  #stale = { first: 0, end: 1 };

  get rows(): number {
    return this.floats.length / ROW;
  }

  /** Makes room for exactly the rows that so many texels need. What it held is not kept. */
  resize(texels: number): Float32Array {
    const rows = Math.max(1, Math.ceil(texels / TABLE_WIDTH));
    if (rows !== this.rows) this.floats = new Float32Array(rows * ROW);
    this.#stale = { first: 0, end: rows };
    return this.floats;
  }

  assign(floats: ArrayLike<number>): void {
    this.resize(floats.length / 4).set(floats);
  }

  /** Says that some texels were rewritten. */
  touch(first: number, count: number): void {
    const stale = this.#stale;
    stale.first = Math.min(stale.first, Math.floor(first / TABLE_WIDTH));
    stale.end = Math.max(stale.end, Math.ceil((first + count) / TABLE_WIDTH));
  }

  takeStaleRows(): { first: number; end: number } {
    const stale = this.#stale;
    this.#stale = { first: Infinity, end: 0 };
    return stale;
  }
}

export const TABLE_GLSL = `
ivec2 cellOf(int index) { return ivec2(index & ${TABLE_WIDTH - 1}, index >> ${Math.log2(TABLE_WIDTH)}); }
vec4 entry(sampler2D table, int index) { return texelFetch(table, cellOf(index), 0); }
`;
