import type { Size } from '../../../core/src/index.js';
import { FIRST_CLUSTER } from '../grid/cells.js';
import { isWide, textOf } from '../grid/unicode.js';
import type { Painted, Typeface } from './typeface.js';

/** Which part of its glyph a cell shows. */
export const [WHOLE, LEFT_HALF, RIGHT_HALF] = [0, 1, 2];

/** Up to the end of braille, a plain glyph's slot is found in an array. */
const QUICK_GLYPHS = 0x2900;

/** How many pixels of glyphs that are not on show may be kept. */
const SPARE_PIXELS = 2 ** 20;

function halfOf({ pixels, ownColors }: Painted, part: number, { width, height }: Size): Painted {
  const half = new Uint8ClampedArray(pixels.length / 2);
  for (let y = 0; y < height; y++) {
    const start = (y * 2 + part - LEFT_HALF) * width * 4;
    half.set(pixels.subarray(start, start + width * 4), y * width * 4);
  }
  return { pixels: half, ownColors };
}

/** The glyphs of one typeface at one cell size, each painted once, without colour, into a numbered slot. */
export class GlyphAtlas {
  /** By slot. A slot that is used again holds another object, by which its copies know that they are stale. */
  readonly tiles: Painted[] = [];
  /** By code point, the slot of a narrow, unstyled glyph that takes the cell's colour, or else -1. */
  readonly quickSlots = new Int32Array(QUICK_GLYPHS).fill(-1);
  /** Goes up whenever a tile is painted. */
  version = 0;
  readonly #slots = new Map<number | string, number>();
  readonly #free: number[] = [];
  #shown = 0;

  constructor(
    readonly typeface: Typeface,
    readonly cell: Size,
  ) {}

  slotOf(glyph: number, clusters: readonly string[], part: number, styles: number): number {
    const key = glyph < FIRST_CLUSTER ? (glyph << 8) | styles | part : `${styles | part} ${textOf(glyph, clusters)}`;
    let slot = this.#slots.get(key);
    if (slot !== undefined) return slot;

    const painted = this.typeface.paint(textOf(glyph, clusters), this.cell, part === WHOLE ? 1 : 2, styles);
    slot = this.#free.pop() ?? this.tiles.length;
    this.tiles[slot] = part === WHOLE ? painted : halfOf(painted, part, this.cell);
    this.#slots.set(key, slot);
    const isPlain = (styles | part) === 0 && !painted.ownColors && !isWide(glyph, clusters);
    if (isPlain && glyph < QUICK_GLYPHS) this.quickSlots[glyph] = slot;
    this.version++;
    return slot;
  }

  /** Once too many glyphs have piled up, frees every slot but these, which are those of a whole frame. */
  trim(shownSlots: Int32Array): void {
    const spare = Math.max(512, SPARE_PIXELS / (this.cell.width * this.cell.height));
    if (this.#slots.size <= this.#shown + spare) return;
    const shown = new Set(shownSlots);
    for (const [key, slot] of this.#slots) {
      if (shown.has(slot)) continue;
      this.#slots.delete(key);
      this.#free.push(slot);
    }
    for (const [glyph, slot] of this.quickSlots.entries()) if (!shown.has(slot)) this.quickSlots[glyph] = -1;
    this.#shown = shown.size;
  }
}

/** Tells one copy of an atlas, such as a texture or a worker's, which tiles it lacks. */
export class AtlasFollower {
  #known: Painted[] = [];
  #atlas: GlyphAtlas | undefined;
  #version = -1;

  news(atlas: GlyphAtlas): [slot: number, tile: Painted][] {
    if (atlas === this.#atlas && atlas.version === this.#version) return [];
    const news = [...atlas.tiles.entries()].filter(([slot, tile]) => tile !== this.#known[slot]);
    this.#known = [...atlas.tiles];
    this.#atlas = atlas;
    this.#version = atlas.version;
    return news;
  }
}
