import { meanOf, REGIONS, toRegions, type GlyphSet } from './glyph-set.js';

/** How much more a wrong tone counts than the same error in one region. A set with even shades need not strain for it. */
const TONE_WEIGHT = { withShades: 5, without: 24 };
/** Edges are matched as stronger than they are, or a soft one would get the same glyph as flat colour. */
const EDGE_GAIN = 1.6;

/** Leaves how each region differs from the mean. Most letters are heavier in their middle, which counts for little. */
function toShape(regions: Float32Array, gain: number): Float32Array {
  const mean = meanOf(regions);
  const bulge = ((regions[2] + regions[3] + regions[4] + regions[5]) / 4 - mean) * 0.75;
  for (let region = 0; region < REGIONS; region++) {
    regions[region] = (regions[region] - mean - (region >= 2 && region < 6 ? bulge : -bulge)) * gain;
  }
  return regions;
}

/** Chooses the glyph whose ink is most like a cell's tones, in amount and in place. */
export class ToneMatcher {
  /** Of the glyphs from lightest to heaviest: its place in the set, its tone, and how each region differs from that. */
  readonly #order: Uint16Array;
  readonly #tones: Float32Array;
  readonly #shapes: Float32Array;
  /** For each of 256 tones, the first glyph that is at least as heavy. */
  readonly #nearest: Uint16Array;
  readonly #toneWeight: number;
  readonly #wanted = new Float32Array(REGIONS);

  constructor({ masks }: GlyphSet) {
    const weights = masks.map(meanOf);
    const heaviest = Math.max(...weights) || 1;
    const hasShades = masks.some((mask) => mask.every((covered) => covered > 0.1 && covered < 0.9));
    this.#toneWeight = TONE_WEIGHT[hasShades ? 'withShades' : 'without'];
    this.#order = Uint16Array.from(masks.keys()).sort((a, b) => weights[a] - weights[b]);
    this.#tones = Float32Array.from(this.#order, (glyph) => weights[glyph] / heaviest);

    // Letters keep off the top and bottom of a cell, so each region counts against the most that any glyph gives it.
    const regions = [...this.#order].map((glyph) => toRegions(masks[glyph], new Float32Array(REGIONS)));
    const fullest = regions[0].map((_, region) => Math.max(heaviest / 2, ...regions.map((each) => each[region])));
    const shares = regions.map((each) => each.map((ink, region) => ink / fullest[region]));
    this.#shapes = Float32Array.from(shares.flatMap((each) => [...toShape(each, 1)]));
    this.#nearest = new Uint16Array(256).map((_, level) =>
      Math.max(
        0,
        this.#tones.findIndex((tone) => tone >= level / 255),
      ),
    );
  }

  /** `tones` are a cell's samples, from 0 for no ink to 1 for the heaviest glyph. */
  match(tones: Float32Array): number {
    const wanted = toRegions(tones, this.#wanted);
    const tone = meanOf(wanted);
    toShape(wanted, EDGE_GAIN);
    const glyphTones = this.#tones;
    const shapes = this.#shapes;
    const start = this.#nearest[(tone * 255) | 0];
    let best = start;
    let least = Infinity;
    // Outwards from the nearest tone, until the tone alone is a worse error than the best glyph's whole.
    for (let step = -1; step <= 1; step += 2) {
      for (let glyph = step < 0 ? start - 1 : start; glyph >= 0 && glyph < glyphTones.length; glyph += step) {
        const off = glyphTones[glyph] - tone;
        let error = off * off * this.#toneWeight;
        if (error >= least) break;
        for (let region = 0; region < REGIONS; region++) {
          const difference = shapes[glyph * REGIONS + region] - wanted[region];
          error += difference * difference;
        }
        if (error < least) {
          least = error;
          best = glyph;
        }
      }
    }
    return this.#order[best];
  }
}
