/** A cell hides what is behind it from a light. */
export const OPAQUE = 1;
/** A cell keeps its colours in any light. */
export const UNLIT = 2;
export const BOLD = 4;
export const ITALIC = 8;
export const UNDERLINE = 16;
export const STRIKE = 32;
/** The flags that change how a glyph is drawn. */
export const STYLES = BOLD | ITALIC | UNDERLINE | STRIKE;

export const SPACE = 0x20;
/** What the right half of a wide glyph holds. */
export const TAIL = 0x110000;
/** Glyphs of several code points are numbered from here, in the order of their grid's `clusters`. */
export const FIRST_CLUSTER = TAIL + 1;

export interface GridSize {
  readonly cols: number;
  readonly rows: number;
}

/** A grid's contents, row by row. This is what arrives when a `GlyphGrid` is sent with `postMessage()`. */
export interface GlyphGridData extends GridSize {
  /** Unicode code points. */
  readonly glyphs: Uint32Array;
  /** `0xRRGGBB`. The byte above is transparency: 0 is solid and 255 is clear. */
  readonly fg: Uint32Array;
  readonly bg: Uint32Array;
  readonly flags: Uint8Array;
  /** The glyphs that have several code points, such as flags and letters with marks. */
  readonly clusters: readonly string[];
}
