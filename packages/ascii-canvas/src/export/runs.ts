import { startsWide, type Appearance } from '../draw/compose.js';
import { STRIKE, STYLES, UNDERLINE, type GlyphGridData } from '../grid/cells.js';
import { CURRENT_COLOR, shownColor, TRANSPARENT } from '../grid/colors.js';
import { textOf } from '../grid/unicode.js';

/** One glyph, and the cells that it takes. */
export interface PlacedGlyph {
  readonly text: string;
  readonly col: number;
  readonly span: number;
}

/** Neighbours that look alike. A colour is undefined where it is the element's own. */
export interface Run {
  readonly glyphs: PlacedGlyph[];
  readonly fg: number | undefined;
  readonly bg: number | undefined;
  readonly styles: number;
}

export function glyphsOfRow(grid: GlyphGridData, row: number): PlacedGlyph[] {
  const placed: PlacedGlyph[] = [];
  for (let col = 0, span; col < grid.cols; col += span) {
    const at = row * grid.cols + col;
    span = startsWide(grid, at) ? 2 : 1;
    placed.push({ text: textOf(grid.glyphs[at], grid.clusters), col, span });
  }
  return placed;
}

export const textOfRun = ({ glyphs }: Pick<Run, 'glyphs'>): string => glyphs.map(({ text }) => text).join('');

export function withoutEndSpaces(glyphs: PlacedGlyph[]): PlacedGlyph[] {
  return glyphs.slice(0, glyphs.findLastIndex(({ text }) => text !== ' ') + 1);
}

function lookAt(grid: GlyphGridData, at: number, { theme, light }: Appearance): Omit<Run, 'glyphs'> {
  const flags = grid.flags[at];
  const paper = shownColor(grid.bg[at], theme.bg, theme);
  const [fg, bg] = [shownColor(grid.fg[at], paper, theme), paper].map(
    (color) => (light?.shade(color, at, flags) ?? color) >>> 0,
  );
  return {
    fg: grid.fg[at] === CURRENT_COLOR && fg === theme.fg ? undefined : fg,
    bg: grid.bg[at] >= TRANSPARENT && bg === theme.bg ? undefined : bg,
    styles: flags & STYLES,
  };
}

/** Each row as it is shown, lit, without the empty cells at its end. */
export function runsOf(grid: GlyphGridData, appearance: Appearance): Run[][] {
  return Array.from({ length: grid.rows }, (_, row) => {
    const cells = glyphsOfRow(grid, row).map((glyph) => ({
      glyph,
      ...lookAt(grid, row * grid.cols + glyph.col, appearance),
    }));
    const last = cells.findLastIndex(
      ({ glyph, bg, styles }) => glyph.text !== ' ' || bg !== undefined || styles & (UNDERLINE | STRIKE),
    );
    const runs: Run[] = [];
    for (const { glyph, ...look } of cells.slice(0, last + 1)) {
      const run = runs.at(-1);
      if (run && run.fg === look.fg && run.bg === look.bg && run.styles === look.styles) run.glyphs.push(glyph);
      else runs.push({ ...look, glyphs: [glyph] });
    }
    return runs;
  });
}
