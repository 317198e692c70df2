// The part of the package that needs no DOM and no Lit, for a game's worker or a server.
export { gridToAnsi, gridToText } from './export/text.js';
export { loadTextArt } from './files/load.js';
export type { BlitOptions } from './grid/blit.js';
export type { GlyphGridData } from './grid/cells.js';
export { CP437 } from './grid/cp437.js';
export { GlyphGrid, type GlyphCell, type GlyphInput } from './grid/glyph-grid.js';
export type { PrintOptions } from './grid/print.js';
