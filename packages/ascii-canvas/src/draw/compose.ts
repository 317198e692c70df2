import { LEFT_HALF, QUICK_GLYPHS, RIGHT_HALF, WHOLE, type GlyphAtlas } from '../glyphs/atlas.js';
import { SPACE, STYLES, TAIL, type GlyphGridData, type GridSize } from '../grid/cells.js';
import { shownColor, type Theme } from '../grid/colors.js';
import { isWide } from '../grid/unicode.js';
import type { GridLight } from '../light/grid-light.js';
import type { Layout } from './layout.js';

/** All that a renderer needs for one frame, but the atlas. Colours are RGBA bytes with straight alpha. */
export interface CellFrame {
  readonly layout: Layout;
  /** Three planes of a word for each cell: its slot in the atlas, its foreground and its background. */
  readonly cells: Uint32Array<ArrayBuffer>;
  /** The colour around the cells. */
  readonly margin: number;
}

/** How a grid is shown. */
export interface Appearance {
  readonly theme: Theme;
  readonly light?: GridLight;
}

const toBytes = (color: number) =>
  (~color & 0xff000000) | ((color & 255) << 16) | (color & 0xff00) | ((color >> 16) & 255);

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
function thinOut(cells: Uint32Array, from: GridSize, to: GridSize): Uint32Array<ArrayBuffer> {
  return new Uint32Array(to.cols * to.rows * 3).map((_, at) => {
    const row = Math.floor(((Math.floor(at / to.cols) + 0.5) * from.rows) / to.rows);
    return cells[row * from.cols + Math.floor((((at % to.cols) + 0.5) * from.cols) / to.cols)];
  });
}

/** Turns a grid into what both renderers draw from. It is a copy, so the grid is free to change at once. */
export function compose(
  grid: GlyphGridData,
  layout: Layout,
  atlas: GlyphAtlas,
  { theme, light }: Appearance,
): CellFrame {
  const { glyphs, fg, bg, flags } = grid;
  const { quickSlots } = atlas;
  const count = glyphs.length;
  const cells = new Uint32Array(count * 3);
  for (let at = 0; at < count; at++) {
    const glyph = glyphs[at];
    // No quick glyph below U+1100 is wide.
    const isPlain = (flags[at] & STYLES) === 0 && (glyph < 0x1100 || (glyph < QUICK_GLYPHS && glyphs[at + 1] !== TAIL));
    let slot = isPlain ? quickSlots[glyph] : -1;
    let paper = shownColor(bg[at], theme.bg, theme);
    let ink = shownColor(fg[at], paper, theme);
    if (slot < 0) {
      slot = slotAt(grid, at, atlas);
      if (atlas.tiles[slot].ownColors) ink = 0xffffff;
    }
    if (light) {
      ink = light.shade(ink, at, flags[at]);
      paper = light.shade(paper, at, flags[at]);
    }
    cells[at] = slot;
    cells[at + count] = toBytes(ink);
    cells[at + count * 2] = toBytes(paper);
  }
  atlas.trim(cells.subarray(0, count));
  const isWhole = layout.cols === grid.cols && layout.rows === grid.rows;
  return { layout, cells: isWhole ? cells : thinOut(cells, grid, layout), margin: toBytes(theme.bg) };
}
