import { invalidValue, Listeners, type ColorInput } from '../../../core/src/index.js';
import { blit, type BlitOptions } from './blit.js';
import { BOLD, ITALIC, OPAQUE, SPACE, STRIKE, TAIL, UNDERLINE, UNLIT, type GlyphGridData } from './cells.js';
import { ClusterTable } from './clusters.js';
import { cellColor, CURRENT_COLOR, TRANSPARENT } from './colors.js';
import { checkGridSize, parseSide } from './limits.js';
import { print, type PrintOptions } from './print.js';
import { glyphEnd, isWide, lengthOf, textOf } from './unicode.js';

/** One character as people see it, or its code point. */
export type GlyphInput = string | number;

/** What one cell holds. */
export interface GlyphCell {
  /** Empty in the right half of a wide glyph. */
  readonly glyph: string;
  readonly fg: number;
  readonly bg: number;
  readonly flags: number;
}

function blankCells(givenCols: number, givenRows: number) {
  checkGridSize(givenCols, givenRows, 'The grid');
  const [cols, rows] = [parseSide(givenCols, "A grid's cols"), parseSide(givenRows, "A grid's rows")];
  const count = cols * rows;
  const buffer = new ArrayBuffer(count * 13);
  const plane = (index: number, value: number) => new Uint32Array(buffer, index * count * 4, count).fill(value);
  const flags = new Uint8Array(buffer, count * 12);
  return { cols, rows, glyphs: plane(0, SPACE), fg: plane(1, CURRENT_COLOR), bg: plane(2, TRANSPARENT), flags };
}

/**
 * Cells of a glyph and two colours. It needs no DOM. Writing outside it is clipped, and a colour or flags that are left
 * out stay as the cell had them.
 */
export class GlyphGrid implements GlyphGridData {
  /** A flag: the cell casts a shadow. */
  static readonly OPAQUE = OPAQUE;
  /** A flag: the cell keeps its colours in any light. */
  static readonly UNLIT = UNLIT;
  static readonly BOLD = BOLD;
  static readonly ITALIC = ITALIC;
  static readonly UNDERLINE = UNDERLINE;
  static readonly STRIKE = STRIKE;
  /** A colour: the element's CSS background shows, and `blit()` keeps what is beneath. */
  static readonly TRANSPARENT = TRANSPARENT;
  /** A colour: the element's CSS `color`. */
  static readonly CURRENT_COLOR = CURRENT_COLOR;

  declare readonly cols: number;
  declare readonly rows: number;
  declare readonly glyphs: Uint32Array;
  declare readonly fg: Uint32Array;
  declare readonly bg: Uint32Array;
  declare readonly flags: Uint8Array;
  readonly clusters: readonly string[];
  readonly #clusters = new ClusterTable([]);
  readonly #listeners = new Listeners();
  #listenersKnow = false;
  #wallChanges = 0;

  constructor(cols: number, rows: number) {
    Object.assign(this, blankCells(cols, rows));
    this.clusters = this.#clusters.texts;
  }

  /** Makes a grid around the arrays of one that came from another thread. They are not copied. */
  static from(data: GlyphGridData, name = 'The grid'): GlyphGrid {
    if (data instanceof GlyphGrid && data.glyphs.length > 0) return data;
    const { cols, rows, glyphs, fg, bg, flags, clusters = [] } = data ?? {};
    const fits = (array: Uint32Array | Uint8Array, bytes: number) =>
      array?.BYTES_PER_ELEMENT === bytes && array.length === cols * rows;
    if (!fits(glyphs, 4) || !fits(fg, 4) || !fits(bg, 4) || !fits(flags, 1)) {
      throw invalidValue(name, data, 'a GlyphGrid, with arrays of cols × rows cells that were not transferred away');
    }
    checkGridSize(parseSide(cols, `${name}'s cols`), parseSide(rows, `${name}'s rows`), name);
    const grid = Object.assign(new GlyphGrid(1, 1), { cols, rows, glyphs, fg, bg, flags });
    for (const cluster of clusters) grid.#clusters.texts.push(String(cluster));
    return grid;
  }

  /** The memory of all four arrays, to name in a transfer: `postMessage(grid, [grid.buffer])`. */
  get buffer(): ArrayBufferLike {
    return this.glyphs.buffer;
  }

  /** @internal Goes up whenever a method changes which cells are opaque. */
  get wallChanges(): number {
    return this.#wallChanges;
  }

  /** Writes one glyph. A wide one takes the next cell too, and writing over either half clears both. */
  put(x: number, y: number, glyph?: GlyphInput, fg?: ColorInput, bg?: ColorInput, flags?: number): void {
    const code = glyph === undefined ? undefined : this.numberOf(glyph);
    const ink = fg === undefined ? undefined : cellColor(fg, 'fg');
    const paper = bg === undefined ? undefined : cellColor(bg, 'bg');
    const col = Math.floor(x);
    const row = Math.floor(y);
    if (code === undefined || !isWide(code, this.clusters)) return this.#write(col, row, code, ink, paper, flags);
    const isWhole = col >= 0 && col + 1 < this.cols;
    this.#write(col + 1, row, SPACE, ink, paper, flags);
    this.#write(col, row, isWhole ? code : SPACE, ink, paper, flags);
    if (isWhole && row >= 0 && row < this.rows) this.glyphs[row * this.cols + col + 1] = TAIL;
  }

  /** Writes text, with line breaks and tabs. With a `width`, it wraps between words. Returns the number of lines. */
  print(x: number, y: number, text: string, fg?: ColorInput, bg?: ColorInput, options?: PrintOptions): number {
    return print(this, Math.floor(x), Math.floor(y), String(text), fg, bg, options);
  }

  /** Writes a rectangle. Without a glyph, it changes only the colours or the flags. */
  fill(
    x: number,
    y: number,
    width: number,
    height: number,
    glyph?: GlyphInput,
    fg?: ColorInput,
    bg?: ColorInput,
    flags?: number,
  ): void {
    const code = glyph === undefined ? undefined : this.numberOf(glyph);
    const step = code !== undefined && isWide(code, this.clusters) ? 2 : 1;
    const left = Math.max(0, Math.floor(x));
    const right = Math.min(this.cols, Math.floor(x) + width);
    const bottom = Math.min(this.rows, Math.floor(y) + height);
    for (let row = Math.max(0, Math.floor(y)); row < bottom; row++) {
      for (let col = left; col < right; col += step)
        this.put(col, row, col + step - 1 < right ? code : SPACE, fg, bg, flags);
    }
  }

  /** Empties every cell and its flags. */
  clear(fg: ColorInput = CURRENT_COLOR, bg: ColorInput = TRANSPARENT): void {
    const paper = cellColor(bg, 'bg');
    this.fg.fill(cellColor(fg, 'fg'));
    this.bg.fill(paper);
    this.glyphs.fill(SPACE);
    this.flags.fill(0);
    this.#wallChanges++;
    this.#changed();
  }

  /** Lays another grid, or a part of it, over this one. What is transparent in it lets this one show. */
  blit(source: GlyphGridData, x = 0, y = 0, options?: BlitOptions): void {
    blit(this, source === this ? this.clone() : source, Math.floor(x), Math.floor(y), options);
  }

  /** Undefined outside the grid. */
  get(x: number, y: number): GlyphCell | undefined {
    if (!(x >= 0 && x < this.cols && y >= 0 && y < this.rows)) return undefined;
    const at = Math.floor(y) * this.cols + Math.floor(x);
    const glyph = this.glyphs[at] === TAIL ? '' : textOf(this.glyphs[at], this.clusters);
    return { glyph, fg: this.fg[at], bg: this.bg[at], flags: this.flags[at] };
  }

  /** Keeps the cells at the top left. The arrays are new ones afterwards. */
  resize(cols: number, rows: number): void {
    if (cols === this.cols && rows === this.rows) return;
    const next = blankCells(cols, rows);
    const kept = Math.min(next.cols, this.cols);
    for (let row = 0; row < Math.min(next.rows, this.rows); row++) {
      const from = row * this.cols;
      for (const plane of ['glyphs', 'fg', 'bg', 'flags'] as const) {
        next[plane].set(this[plane].subarray(from, from + kept), row * next.cols);
      }
      if (this.glyphs[from + kept] === TAIL) next.glyphs[row * next.cols + kept - 1] = SPACE;
    }
    Object.assign(this, next);
    this.#wallChanges++;
    this.#changed();
  }

  clone(): GlyphGrid {
    const copy = GlyphGrid.from({ ...blankCells(this.cols, this.rows), clusters: this.clusters });
    for (const plane of ['glyphs', 'fg', 'bg', 'flags'] as const) copy[plane].set(this[plane]);
    return copy;
  }

  /** @internal Calls back at the first change since `markSeen()`. Returns the function that stops it. */
  subscribe(changed: () => void): () => void {
    this.markSeen();
    return this.#listeners.add(changed);
  }

  /** @internal */
  markSeen(): void {
    this.#listenersKnow = false;
  }

  #changed(): void {
    if (this.#listenersKnow) return;
    this.#listenersKnow = true;
    this.#listeners.notify();
  }

  /** @internal What `glyphs` holds for a glyph. */
  numberOf(glyph: GlyphInput): number {
    if (typeof glyph === 'number' && glyph >>> 0 === glyph && glyph !== TAIL) return glyph;
    if (typeof glyph !== 'string') throw invalidValue('glyph', glyph, 'a character, or its code point');
    const first = glyph.codePointAt(0) ?? SPACE;
    if (glyph.length <= lengthOf(first)) return first;
    const known = this.#clusters.find(glyph);
    if (known !== undefined) return known;
    if (glyphEnd(glyph, 0) < glyph.length) throw invalidValue('glyph', glyph, 'one character (print() writes more)');
    return this.#clusters.add(glyph, this.glyphs);
  }

  #write(col: number, row: number, code?: number, fg?: number, bg?: number, flags?: number): void {
    const { cols, glyphs } = this;
    if (!(col >= 0 && col < cols && row >= 0 && row < this.rows)) return;
    const at = row * cols + col;
    if (code !== undefined) {
      if (col > 0 && glyphs[at] === TAIL) glyphs[at - 1] = SPACE;
      if (col + 1 < cols && glyphs[at + 1] === TAIL) glyphs[at + 1] = SPACE;
      glyphs[at] = code;
    }
    if (fg !== undefined) this.fg[at] = fg;
    if (bg !== undefined) this.bg[at] = bg;
    if (flags !== undefined) {
      if ((this.flags[at] ^ flags) & OPAQUE) this.#wallChanges++;
      this.flags[at] = flags;
    }
    this.#changed();
  }
}
