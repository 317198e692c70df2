import { invalidValue } from '../../../core/src/index.js';
import type { Typeface } from '../glyphs/typeface.js';
import { glyphEnd, widthAt } from '../grid/unicode.js';
import { SAMPLES, SAMPLES_ACROSS, SAMPLES_DOWN } from './sampler.js';

/** A cell's shape in brief: two regions across and four down. */
export const REGIONS = 8;

const MAX_GLYPHS = 1024;

const span = (first: number, count: number) =>
  String.fromCodePoint(...Array.from({ length: count }, (_, at) => first + at));

const NAMED_SETS = new Map([
  ['ascii', () => span(0x20, 95)],
  ['blocks', () => ` ${span(0x2580, 32)}`],
  ['braille', () => ` ${span(0x2801, 255)}`],
]);

/** The glyphs that a picture may be made of. */
export interface GlyphSet {
  readonly glyphs: readonly string[];
  /** For each glyph, how much of each sample it covers, from 0 to 1. */
  readonly masks: readonly Float32Array[];
}

/** Averages a cell's samples into its regions. */
export function toRegions(samples: ArrayLike<number>, regions: Float32Array): Float32Array {
  for (let region = 0; region < REGIONS; region++) {
    const at = (region >> 1) * SAMPLES_ACROSS * 2 + (region & 1) * 2;
    regions[region] =
      (samples[at] + samples[at + 1] + samples[at + SAMPLES_ACROSS] + samples[at + SAMPLES_ACROSS + 1]) / 4;
  }
  return regions;
}

/** `choice` is one or more names of sets, or else the glyphs themselves. */
function listGlyphs(choice: string): string[] {
  const sets = choice
    .toLowerCase()
    .match(/[^\s,+]+/g)
    ?.map((name) => NAMED_SETS.get(name)?.());
  const text = sets?.every(Boolean) ? sets.join('') : choice.normalize();
  const glyphs = new Set<string>();
  for (let at = 0, end; at < text.length && glyphs.size <= MAX_GLYPHS; at = end) {
    if (widthAt(text, at, (end = glyphEnd(text, at))) > 0) glyphs.add(text.slice(at, end));
  }
  if (glyphs.size > 0 && glyphs.size <= MAX_GLYPHS) return [...glyphs];
  throw invalidValue('<rw-ascii-canvas> glyphs', choice, `"ascii", "blocks", "braille", or 1 to ${MAX_GLYPHS} glyphs`);
}

/** Glyphs are measured at a size of their own, so that the choice does not depend on the size of the frame. */
export function measureGlyphs(choice: string, typeface: Typeface): GlyphSet {
  const { tallness } = typeface;
  const [across, down] = [6, Math.max(1, Math.round((6 * SAMPLES_ACROSS * tallness) / SAMPLES_DOWN))];
  const cell = { width: across * SAMPLES_ACROSS, height: down * SAMPLES_DOWN };
  const glyphs = listGlyphs(choice);
  const masks = glyphs.map((glyph) => {
    const { pixels } = typeface.paint(glyph, cell);
    const mask = new Float32Array(SAMPLES);
    for (let at = 0; at < cell.width * cell.height; at++) {
      const sample = Math.floor(at / cell.width / down) * SAMPLES_ACROSS + Math.floor((at % cell.width) / across);
      mask[sample] += pixels[at * 4 + 3];
    }
    return mask.map((sum) => sum / (255 * across * down));
  });
  return { glyphs, masks };
}

export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / values.length;
}
