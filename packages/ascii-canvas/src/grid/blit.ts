import { FIRST_CLUSTER, SPACE, TAIL, type GlyphGridData } from './cells.js';
import { alphaOf, CURRENT_COLOR, over } from './colors.js';
import type { GlyphGrid } from './glyph-grid.js';

/** The part of the source to copy. By default, all of it. */
export interface BlitOptions {
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
}

const layOver = (top: number, under: number) => (top === CURRENT_COLOR ? top : over(top, under));

export function blit(target: GlyphGrid, source: GlyphGridData, x: number, y: number, part?: BlitOptions): void {
  const fromX = Math.floor(part?.x ?? 0);
  const fromY = Math.floor(part?.y ?? 0);
  const left = Math.max(0, -x, -fromX);
  const right = Math.min(part?.width ?? Infinity, source.cols - fromX, target.cols - x);
  const bottom = Math.min(part?.height ?? Infinity, source.rows - fromY, target.rows - y);

  for (let row = Math.max(0, -y, -fromY); row < bottom; row++) {
    for (let col = left; col < right; col++) {
      const from = (fromY + row) * source.cols + fromX + col;
      const to = (y + row) * target.cols + x + col;
      const code = source.glyphs[from];
      const paper = source.bg[from];
      const bg = layOver(paper, target.bg[to]);

      if ((code === SPACE || code === 0) && paper > 0xffffff && paper !== CURRENT_COLOR) {
        // A blank pane of glass: the glyph beneath stays, and takes its tint.
        const fg = target.fg[to] === CURRENT_COLOR ? undefined : over(paper, target.fg[to]);
        if (alphaOf(paper) > 0) target.put(x + col, y + row, undefined, fg, bg);
        continue;
      }
      const isCut = code === TAIL ? col === left : col + 1 >= right && source.glyphs[from + 1] === TAIL;
      const glyph = code >= FIRST_CLUSTER ? source.clusters[code - FIRST_CLUSTER] : code;
      // The glyph goes first and alone, since a wide one would colour the next cell before that is blended.
      if (isCut || code !== TAIL) target.put(x + col, y + row, isCut ? SPACE : glyph);
      target.put(x + col, y + row, undefined, source.fg[from], bg, source.flags[from]);
    }
  }
}
