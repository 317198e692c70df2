import type { Layout } from '../draw/layout.js';
import { glyphsOfRow, withoutEndSpaces } from '../export/runs.js';
import type { Typeface } from '../glyphs/typeface.js';
import { FIRST_CLUSTER, type GlyphGridData } from '../grid/cells.js';

/** A row counts as still once its glyphs have stayed this long. Laying out moving text would cost more than drawing it. */
const STILL_MS = 200;

/** What is on the screen. */
export interface Shown {
  readonly grid: GlyphGridData;
  readonly layout: Layout;
  readonly typeface: Typeface;
}

function sameRow(a: Uint32Array, b: Uint32Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Whether a selection or a search may be colouring some text. Nothing tells of a search, but its box takes the focus. */
const mayMarkText = (page: Document) => page.getSelection()?.type === 'Range' || !page.hasFocus();

/** Invisible text over the canvas, glyph on glyph, to be selected, found, copied and read aloud. */
export class TextLayer {
  readonly element = Object.assign(document.createElement('pre'), { className: 'text', part: 'text' });
  readonly #shown: () => Shown | undefined;
  #lines: { element: HTMLElement; text?: string; isCurrent: boolean }[] = [];
  #placing: unknown[] = [];
  #lastGlyphs: Uint32Array | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #changedSince = false;

  constructor(shown: () => Shown | undefined) {
    this.#shown = shown;
  }

  /** The grid may have changed. After a rest, its text follows at once. */
  follow(): void {
    this.#changedSince = true;
    this.#timer ??= setTimeout(() => this.#check(true));
  }

  #check(wasResting: boolean): void {
    const shown = this.#shown();
    this.#timer = shown && this.#changedSince ? setTimeout(() => this.#check(false), STILL_MS) : undefined;
    const isStill = wasResting || !this.#changedSince;
    this.#changedSince = false;
    this.element.classList.toggle('unmarked', !!shown && !isStill && !mayMarkText(this.element.ownerDocument));
    if (!shown) return;

    const { glyphs, cols } = shown.grid;
    const measures = this.#place(shown);
    for (const [row, line] of this.#lines.entries()) {
      const [start, end] = [row * cols, (row + 1) * cols];
      const isSame = this.#lastGlyphs !== undefined && sameRow(glyphs, this.#lastGlyphs, start, end);
      // Another grid may give a cluster's number to other text.
      if (isSame && line.isCurrent && glyphs.subarray(start, end).every((glyph) => glyph < FIRST_CLUSTER)) continue;
      line.isCurrent = isStill || isSame || !this.#lastGlyphs;
      const placed = line.isCurrent ? withoutEndSpaces(glyphsOfRow(shown.grid, row)) : [];
      const text = placed.map((glyph) => glyph.text).join('');
      if (text === line.text) continue;
      line.text = text;

      // Each stretch of glyphs of one width is spaced out to its cells.
      const stretches: { text: string; spacing: number }[] = [];
      for (const glyph of placed) {
        const spacing = glyph.span * measures.cellWidth - shown.typeface.advanceOf(glyph.text) * measures.fontSize;
        if (stretches.at(-1)?.spacing === spacing) stretches.at(-1)!.text += glyph.text;
        else stretches.push({ text: glyph.text, spacing });
      }
      const spans = stretches.map(({ text: textContent, spacing }) => {
        const span = Object.assign(document.createElement('span'), { textContent });
        span.style.letterSpacing = `${spacing}px`;
        return span;
      });
      line.element.replaceChildren(...(text ? spans : [document.createElement('br')]));
    }
    this.#lastGlyphs = glyphs.slice();
  }

  /** Lays the rows over the cells, and starts afresh if those have moved. */
  #place({ grid, layout, typeface }: Shown): { cellWidth: number; fontSize: number } {
    const width = (layout.cell.width * layout.cols) / grid.cols / devicePixelRatio;
    const height = (layout.cell.height * layout.rows) / grid.rows / devicePixelRatio;
    const fontSize = typeface.setIn({ width, height }).size;
    const placing = [typeface, grid.cols, grid.rows, width, height, layout.left, layout.top];
    if (placing.some((value, at) => value !== this.#placing[at])) {
      this.#placing = placing;
      this.#lastGlyphs = undefined;
      this.#lines = Array.from({ length: grid.rows }, (_, row) => {
        const element = document.createElement('div');
        // Placed one by one, since browsers round a line's height and the error would add up.
        element.style.height = `${Math.round((row + 1) * height) - Math.round(row * height)}px`;
        return { element, isCurrent: false };
      });
      this.element.replaceChildren(...this.#lines.map(({ element }) => element));
      const lengths = {
        left: layout.left / devicePixelRatio,
        top: layout.top / devicePixelRatio,
        fontSize,
        lineHeight: height,
      };
      for (const [property, value] of Object.entries(lengths))
        Object.assign(this.element.style, { [property]: `${value}px` });
    }
    return { cellWidth: width, fontSize };
  }
}
