import { quantize } from 'gifenc';

/** The last of a GIF's 256 indices is kept for pixels that are not drawn. */
export const MAX_COLORS = 255;
/** A colour this far from every entry, squared, shows as wrong or as coarse dither. */
const FAR = 12 ** 2;
/** A full palette is given up only for a picture that it fits much worse than the one that it was made for. */
const MISFIT_SHARE = 0.1;
/** Or for a colour that it has nothing like. */
const ALIEN = 48 ** 2;

const channelsOf = (word: number) => [word & 255, (word >> 8) & 255, (word >> 16) & 255];

const quantized = (samples: Int32Array, count: number) => quantize(new Uint8Array(samples.slice().buffer), count);

/** A GIF's colours, and the choice among them. A colour is a word, with red in its lowest byte. */
export class Palette {
  readonly colors: readonly number[][];
  readonly #words: Int32Array;
  /** For each cell of 4×4×4 colours, once it has been met: a flag, and the two entries whose mix comes closest. */
  readonly #pairs = new Int32Array(1 << 18);
  /** How far off a colour may be before it counts as a misfit, squared. */
  #tolerance = FAR;

  constructor(colors: readonly number[][]) {
    this.colors = colors;
    this.#words = Int32Array.from(colors, ([red, green, blue]) => red | (green << 8) | (blue << 16));
  }

  /** All 256 entries, as the file has them. */
  get table(): number[][] {
    return Array.from({ length: MAX_COLORS + 1 }, (_, index) => this.colors[index] ?? [0, 0, 0]);
  }

  /** The best palette for samples of a picture. */
  static of(samples: Int32Array): Palette {
    const palette = new Palette(samples.length > 0 ? quantized(samples, MAX_COLORS) : [[0, 0, 0]]);
    const errors = samples.map((word) => palette.#errorOf(word)).sort();
    palette.#tolerance = Math.max(FAR, 2 * (errors[Math.floor(errors.length * 0.99)] ?? 0));
    return palette;
  }

  /** This palette while it serves. For new colours it grows, and keeps its entries; only a full one is replaced. */
  suitedTo(samples: Int32Array): Palette {
    const room = MAX_COLORS - this.colors.length;
    const misfits = samples.filter((word) => this.#errorOf(word) > (room > 0 ? FAR / 4 : this.#tolerance));
    if (misfits.length === 0) return this;
    if (room === 0) {
      const hasAlien = misfits.some((word) => this.#errorOf(word) > this.#tolerance + ALIEN);
      return hasAlien || misfits.length > samples.length * MISFIT_SHARE ? Palette.of(samples) : this;
    }
    const grown = new Palette([...this.colors, ...quantized(misfits, room)]);
    return grown.colors.length === MAX_COLORS ? grown.suitedTo(samples) : grown;
  }

  /** From the lowest byte up: the entry nearest to a colour, one beyond it, and how many 64ths of that one to mix in. */
  mixFor(word: number): number {
    const pair = this.#pairOf(word) & 0xffff;
    const from = this.#words[pair & 255];
    const to = this.#words[pair >> 8];
    let along = 0;
    let length = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      const start = (from >> shift) & 255;
      const step = ((to >> shift) & 255) - start;
      along += (((word >> shift) & 255) - start) * step;
      length += step * step;
    }
    return along > 0 ? (Math.min(64, (along * 64) / length + 0.5) << 16) | pair : pair;
  }

  #pairOf(word: number): number {
    const cell = ((word >> 2) & 0x3f) | ((word >> 4) & 0xfc0) | ((word >> 6) & 0x3f000);
    return this.#pairs[cell] || (this.#pairs[cell] = this.#findPair(word));
  }

  #findPair(word: number): number {
    const wanted = channelsOf(word);
    const near = this.#nearest(wanted, -1);
    const beyond = wanted.map((channel, at) => 2 * channel - this.colors[near][at]);
    return (1 << 16) | (this.#nearest(beyond, this.colors.length > 1 ? near : -1) << 8) | near;
  }

  #nearest([red, green, blue]: number[], except: number): number {
    const words = this.#words;
    let best = 0;
    let least = 1 << 30;
    for (let index = 0; index < words.length; index++) {
      const word = words[index];
      const r = (word & 255) - red;
      const g = ((word >> 8) & 255) - green;
      const b = (word >> 16) - blue;
      if (r * r + g * g + b * b >= least || index === except) continue;
      least = r * r + g * g + b * b;
      best = index;
    }
    return best;
  }

  #errorOf(word: number): number {
    const entry = this.colors[this.#pairOf(word) & 255];
    return channelsOf(word).reduce((sum, channel, at) => sum + (channel - entry[at]) ** 2, 0);
  }
}
