import { rgb } from '../grid/colors.js';
import { meanOf, REGIONS, toRegions, type GlyphSet } from './glyph-set.js';
import { SAMPLES, type Sampler } from './sampler.js';

/** How many glyphs are tried in full for one cell. */
const SHORTLIST = 6;
/** A cell with no sample this far from its mean, over the three channels, is one colour. */
const FLAT_DISTANCE = 4;

/**
 * Chooses a glyph and two colours: the means of the pixels that it covers and leaves. The error of that choice is least
 * for the glyph that correlates best with the cell, so only that needs comparing.
 */
export class TwoColorMatcher {
  fg = 0;
  bg = 0;
  readonly #masks: readonly Float32Array[];
  readonly #areas: number[];
  /** Each mask less its mean, scaled so that a product with a cell, squared, is the error that it removes. */
  readonly #patterns: Float32Array;
  readonly #coarsePatterns: Float32Array[];
  readonly #lightest: number;
  /** By a cell's outline, in which each region is below, near or above the mean. Filled in on first need. */
  readonly #shortlists: (Uint16Array | undefined)[] = Array.from({ length: 3 ** REGIONS });
  readonly #values = new Float32Array(SAMPLES);
  readonly #regions = new Float32Array(REGIONS);

  constructor({ masks }: GlyphSet) {
    this.#masks = masks;
    this.#areas = masks.map(meanOf);
    const patterns = masks.map((mask, glyph) => {
      const area = this.#areas[glyph];
      return mask.map((covered) => (covered - area) / Math.sqrt(Math.max(1e-6, area * (1 - area))));
    });
    this.#patterns = Float32Array.from(patterns.flatMap((pattern) => [...pattern]));
    this.#coarsePatterns = patterns.map((pattern) => toRegions(pattern, new Float32Array(REGIONS)));
    this.#lightest = this.#areas.indexOf(Math.min(...this.#areas));
  }

  /** Returns the glyph's place in the set, and leaves its colours in `fg` and `bg`. */
  match({ red, green, blue }: Sampler): number {
    const meanRed = meanOf(red);
    const meanGreen = meanOf(green);
    const meanBlue = meanOf(blue);

    // The colour that stands out most gives the axis along which the cell is told apart.
    let farthest = 0;
    let distance = 0;
    for (let at = 0; at < SAMPLES; at++) {
      const own = Math.abs(red[at] - meanRed) + Math.abs(green[at] - meanGreen) + Math.abs(blue[at] - meanBlue);
      if (own > distance) farthest = at;
      distance = Math.max(distance, own);
    }
    if (distance < FLAT_DISTANCE) {
      this.fg = this.bg = rgb(meanRed + 0.5, meanGreen + 0.5, meanBlue + 0.5);
      return this.#lightest;
    }
    const alongRed = (red[farthest] - meanRed) * 0.3;
    const alongGreen = (green[farthest] - meanGreen) * 0.59;
    const alongBlue = (blue[farthest] - meanBlue) * 0.11;
    const values = this.#values;
    for (let at = 0; at < SAMPLES; at++) {
      values[at] =
        (red[at] - meanRed) * alongRed + (green[at] - meanGreen) * alongGreen + (blue[at] - meanBlue) * alongBlue;
    }

    const glyph = this.#bestOf(this.#shortlistFor(values), values);
    const mask = this.#masks[glyph];
    let inkRed = 0;
    let inkGreen = 0;
    let inkBlue = 0;
    for (let at = 0; at < SAMPLES; at++) {
      inkRed += mask[at] * (red[at] - meanRed);
      inkGreen += mask[at] * (green[at] - meanGreen);
      inkBlue += mask[at] * (blue[at] - meanBlue);
    }
    const front = 1 / (SAMPLES * this.#areas[glyph] + 1e-3);
    const back = 1 / (SAMPLES * (1 - this.#areas[glyph]) + 1e-3);
    this.fg = rgb(meanRed + inkRed * front + 0.5, meanGreen + inkGreen * front + 0.5, meanBlue + inkBlue * front + 0.5);
    this.bg = rgb(meanRed - inkRed * back + 0.5, meanGreen - inkGreen * back + 0.5, meanBlue - inkBlue * back + 0.5);
    return glyph;
  }

  #shortlistFor(values: Float32Array): Uint16Array {
    const regions = toRegions(values, this.#regions);
    let margin = 0;
    for (let region = 0; region < REGIONS; region++) margin = Math.max(margin, Math.abs(regions[region]) * 0.4);
    let outline = 0;
    for (let region = REGIONS - 1; region >= 0; region--) {
      outline = outline * 3 + Number(regions[region] > margin) + Number(regions[region] >= -margin);
    }
    return (this.#shortlists[outline] ??= this.#rank(outline));
  }

  /** From the outline alone, and not the cell that first had it, so that no frame depends on those before. */
  #rank(outline: number): Uint16Array {
    const signs = this.#regions.map((_, region) => (Math.floor(outline / 3 ** region) % 3) - 1);
    const scores = this.#coarsePatterns.map((pattern) => Math.abs(product(pattern, 0, signs)));
    return Uint16Array.from({ length: Math.min(SHORTLIST, scores.length) }, () => {
      const best = scores.indexOf(Math.max(...scores));
      scores[best] = -1;
      return best;
    });
  }

  #bestOf(glyphs: Uint16Array, values: Float32Array): number {
    let best = this.#lightest;
    let most = 0;
    for (const glyph of glyphs) {
      const score = Math.abs(product(this.#patterns, glyph * SAMPLES, values));
      if (score > most) best = glyph;
      most = Math.max(most, score);
    }
    return best;
  }
}

function product(patterns: Float32Array, start: number, values: Float32Array): number {
  let even = 0;
  let odd = 0;
  for (let at = 0; at < values.length; at += 2) {
    even += patterns[start + at] * values[at];
    odd += patterns[start + at + 1] * values[at + 1];
  }
  return even + odd;
}
