import { invalidValue, type ColorInput } from '../../../core/src/index.js';
import { SPACE } from './cells.js';
import type { GlyphGrid } from './glyph-grid.js';
import { glyphEnd, lengthOf, widthAt } from './unicode.js';

export interface PrintOptions {
  /** The cells to wrap and align in, counted from `x`. Without it nothing wraps, and the box ends at the grid's edge. */
  readonly width?: number;
  readonly align?: 'left' | 'center' | 'right';
  readonly flags?: number;
}

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SHARE_BEFORE = { left: 0, center: 0.5, right: 1 };

export const nextTabStop = (col: number): number => col + 8 - (col % 8);

const advance = (text: string, at: number, end: number, col: number) =>
  text.charCodeAt(at) === TAB ? nextTabStop(col) : col + widthAt(text, at, end);

const isBlank = (unit: number) => unit === SPACE || unit === TAB;
const isBreak = (unit: number) => unit === LINE_FEED || unit === RETURN;

/** Where the line that starts at `start` ends: at a line break, or else between words, or else within one. */
function lineEnd(text: string, start: number, width: number): number {
  let gap = start;
  for (let at = start, col = 0; at < text.length;) {
    const unit = text.charCodeAt(at);
    if (isBreak(unit)) return at;
    const end = glyphEnd(text, at);
    const next = advance(text, at, end, col);
    // Chinese and Japanese have no spaces, and may break before any wide glyph.
    if ((isBlank(unit) || next === col + 2) && !isBlank(text.charCodeAt(at - 1))) gap = at;
    if (next > width && col > 0) return gap > start ? gap : at;
    col = next;
    at = end;
  }
  return text.length;
}

/** Steps over the spaces at which a line was wrapped, and one line break. */
function nextLine(text: string, end: number): number {
  let at = end;
  while (isBlank(text.charCodeAt(at))) at++;
  if (text.charCodeAt(at) === RETURN) at++;
  return text.charCodeAt(at) === LINE_FEED ? at + 1 : at;
}

function measure(text: string, start: number, stop: number): number {
  let col = 0;
  for (let at = start, end; at < stop; at = end) col = advance(text, at, (end = glyphEnd(text, at)), col);
  return col;
}

/** The glyph from `at` to `end` as `put()` takes it, with no new string for a single code point. */
export function glyphAt(text: string, at: number, end: number): string | number {
  const first = text.codePointAt(at)!;
  return end === at + lengthOf(first) ? first : text.slice(at, end);
}

export function print(
  grid: GlyphGrid,
  x: number,
  y: number,
  text: string,
  fg?: ColorInput,
  bg?: ColorInput,
  options?: PrintOptions,
): number {
  const width = options?.width ?? Infinity;
  const share = SHARE_BEFORE[options?.align ?? 'left'];
  if (share === undefined) throw invalidValue('align', options?.align, '"left", "center" or "right"');
  if (!(width >= 1)) throw invalidValue('width', width, 'a number of at least 1');
  const box = width === Infinity ? grid.cols - x : width;

  let lines = 0;
  for (let start = 0; start < text.length; lines++) {
    const stop = lineEnd(text, start, width);
    const left = share === 0 ? x : x + Math.floor((box - measure(text, start, stop)) * share);
    for (let at = start, col = 0; at < stop;) {
      const end = glyphEnd(text, at);
      const next = advance(text, at, end, col);
      if (text.charCodeAt(at) === TAB) grid.fill(left + col, y + lines, next - col, 1, SPACE, fg, bg, options?.flags);
      else if (next > col) grid.put(left + col, y + lines, glyphAt(text, at, end), fg, bg, options?.flags);
      col = next;
      at = end;
    }
    start = nextLine(text, stop);
  }
  return lines;
}
