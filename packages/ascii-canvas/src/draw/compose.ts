import { LEFT_HALF, RIGHT_HALF, WHOLE, type GlyphAtlas } from '../glyphs/atlas.js';
import { SPACE, STYLES, TAIL, type GlyphGridData, type GridSize } from '../grid/cells.js';
import { CURRENT_COLOR, shownColor, TRANSPARENT, type Theme } from '../grid/colors.js';
import { isWide } from '../grid/unicode.js';
import type { GridLight } from '../light/grid-light.js';
import type { Layout } from './layout.js';

/** All that a renderer needs for one frame, but the atlas. Colours are as in a grid, with the theme's and the light in them. */
export interface CellFrame {
  readonly layout: Layout;
  /** Three planes of a word for each cell: its slot in the atlas, its foreground and its background. */
  readonly cells: Int32Array<ArrayBuffer>;
  /** The colour around the cells. */
  readonly margin: number;
}

/** How a grid is shown. */
export interface Appearance {
  readonly theme: Theme;
  readonly light?: GridLight;
}

const WHITE = 0xffffff;

/** Whether the cell holds a wide glyph whose right half follows. Direct writes can leave either half alone. */
export const startsWide = ({ glyphs, clusters, cols }: GlyphGridData, at: number): boolean =>
  glyphs[at + 1] === TAIL && (at + 1) % cols > 0 && isWide(glyphs[at], clusters);

function slotAt(grid: GlyphGridData, at: number, atlas: GlyphAtlas): number {
  const { glyphs, clusters } = grid;
  const styles = grid.flags[at] & STYLES;
  if (glyphs[at] !== TAIL) return atlas.slotOf(glyphs[at], clusters, startsWide(grid, at) ? LEFT_HALF : WHOLE, styles);
  if (at > 0 && startsWide(grid, at - 1)) return atlas.slotOf(glyphs[at - 1], clusters, RIGHT_HALF, styles);
  return atlas.slotOf(SPACE, clusters, WHOLE, styles);
}

/** Picks the nearest cells, for a frame that is too small for them all. */
function thinOut(cells: Int32Array, from: GridSize, to: GridSize): Int32Array<ArrayBuffer> {
  return new Int32Array(to.cols * to.rows * 3).map((_, at) => {
    const row = Math.floor(((Math.floor(at / to.cols) + 0.5) * from.rows) / to.rows);
    return cells[row * from.cols + Math.floor((((at % to.cols) + 0.5) * from.cols) / to.cols)];
  });
}

/** The slot of a plain glyph that is painted already, or else -1. */
const quickSlot = (quickSlots: Int32Array, glyph: number, flags: number): number =>
  glyph >= 0 && glyph < quickSlots.length && (flags & STYLES) === 0 ? quickSlots[glyph] : -1;

/** Finishes each cell from `at` on that has a plain glyph and shows opaque colours, and returns the first other. */
function writePlain(cells: Int32Array, flags: Uint8Array, quickSlots: Int32Array, theme: Theme, at: number): number {
  const count = flags.length;
  const themeFg = theme.fg | 0;
  const themeBg = theme.bg | 0;
  for (; at < count; at++) {
    const slot = quickSlot(quickSlots, cells[at], flags[at]);
    if (slot < 0) break;
    let fg = cells[at + count];
    let bg = cells[at + count * 2];
    if ((fg | bg) >> 24 !== 0) {
      if (fg === (CURRENT_COLOR | 0)) fg = themeFg;
      if (bg === (TRANSPARENT | 0)) bg = themeBg;
      if ((fg | bg) >> 24 !== 0) break;
      cells[at + count] = fg;
      cells[at + count * 2] = bg;
    }
    cells[at] = slot;
  }
  return at;
}

function writeCells(cells: Int32Array, grid: GlyphGridData, atlas: GlyphAtlas, theme: Theme): void {
  const { glyphs, fg, bg, flags } = grid;
  const { quickSlots } = atlas;
  const count = glyphs.length;
  [glyphs, fg, bg].forEach((plane, index) => cells.set(plane, count * index));
  for (let at = 0; (at = writePlain(cells, flags, quickSlots, theme, at)) < count; at++) {
    const paper = (cells[at + count * 2] = shownColor(bg[at], theme.bg, theme));
    const quick = quickSlot(quickSlots, cells[at], flags[at]);
    const slot = (cells[at] = quick < 0 ? slotAt(grid, at, atlas) : quick);
    cells[at + count] = quick < 0 && atlas.tiles[slot].ownColors ? WHITE : shownColor(fg[at], paper, theme);
  }
}

function shadeCells(cells: Int32Array, flags: Uint8Array, light: GridLight): void {
  const count = flags.length;
  for (let at = 0; at < count; at++) {
    cells[at + count] = light.shade(cells[at + count], at, flags[at]);
    cells[at + count * 2] = light.shade(cells[at + count * 2], at, flags[at]);
  }
}

/** Turns a grid into what both renderers draw from, in `cells`. The grid is then free to change. */
export function compose(
  cells: Int32Array<ArrayBuffer>,
  grid: GlyphGridData,
  { layout, atlas, theme, light }: Appearance & { layout: Layout; atlas: GlyphAtlas },
): CellFrame {
  writeCells(cells, grid, atlas, theme);
  if (light) shadeCells(cells, grid.flags, light);
  atlas.trim(cells.subarray(0, grid.glyphs.length));
  const isWhole = layout.cols === grid.cols && layout.rows === grid.rows;
  return { layout, cells: isWhole ? cells : thinOut(cells, grid, layout), margin: theme.bg };
}
