import { copyUpright, type Pixels, type Size } from '../../../core/src/index.js';
import { MAX_COLORS, Palette } from './palette.js';

/** The index of a pixel that a frame leaves alone. */
export const UNDRAWN = MAX_COLORS;
const EVEN_SAMPLES = 2000;

/** An 8×8 Bayer matrix. Unlike error diffusion, it does not crawl from frame to frame. */
const THRESHOLDS = /* @__PURE__ */ Uint8Array.from({ length: 64 }, (_, at) => {
  const [x, y] = [at & 7, at >> 3];
  return [0, 1, 2].reduce((rank, bit) => rank * 4 + (((x ^ y) >> bit) & 1) * 2 + ((y >> bit) & 1), 0);
});

/** Lists the pixels that are visible, with the top bit of alpha set, and not as `shown`. Returns how many. */
function findChanges(words: Int32Array, shown: Int32Array, changes: Int32Array): number {
  let count = 0;
  for (let at = 0; at < words.length; at++) if (words[at] !== shown[at] && words[at] < 0) changes[count++] = at;
  return count;
}

/** Colours from all over what changed, and one of each kind besides, so that a small detail is not missed. */
function sample(words: Int32Array, changes: Int32Array): Int32Array {
  const step = Math.ceil(changes.length / EVEN_SAMPLES) | 1;
  const samples = [];
  for (let at = 0; at < changes.length; at += step) samples.push(words[changes[at]]);
  const met = new Uint8Array(16 ** 3);
  for (let at = 0; at < changes.length; at++) {
    const word = words[changes[at]];
    const kind = ((word >> 4) & 0xf) | ((word >> 8) & 0xf0) | ((word >> 12) & 0xf00);
    if (!met[kind]) samples.push(word);
    met[kind] = 1;
  }
  return Int32Array.from(samples);
}

function dither(words: Int32Array, changes: Int32Array, width: number, palette: Palette, indices: Uint8Array): void {
  let last = 0;
  let mix = 0;
  for (let at = 0, y = 0; at < changes.length; at++) {
    const place = changes[at];
    while (place >= (y + 1) * width) y++;
    if (words[place] !== last) mix = palette.mixFor((last = words[place]));
    indices[place] = mix >> 16 > THRESHOLDS[((y & 7) << 3) | ((place - y * width) & 7)] ? mix >> 8 : mix;
  }
}

/** Turns pictures into a GIF's indices. Only the pixels that change are drawn, so what stands still cannot flicker. */
export class Indexer {
  readonly #width: number;
  readonly #clears: boolean;
  readonly #changes: Int32Array;
  readonly #indices: Uint8Array;
  #words: Int32Array;
  #shown: Int32Array;
  #palette: Palette | undefined;

  /** `clears` says that each frame starts on an empty screen, as a transparent one must. */
  constructor({ width, height }: Size, clears: boolean) {
    this.#width = width;
    this.#clears = clears;
    [this.#changes, this.#words, this.#shown] = [0, 1, 2].map(() => new Int32Array(width * height));
    this.#indices = new Uint8Array(width * height);
  }

  /** The indices are good until the next call. */
  index(picture: Pixels): { indices: Uint8Array; palette: Palette } {
    const words = this.#words;
    copyUpright(picture, words);
    const changes = this.#changes.subarray(0, findChanges(words, this.#shown, this.#changes));
    const samples = sample(words, changes);
    const palette = (this.#palette = this.#palette?.suitedTo(samples) ?? Palette.of(samples));
    dither(words, changes, this.#width, palette, this.#indices.fill(UNDRAWN));
    if (!this.#clears) [this.#words, this.#shown] = [this.#shown, words];
    return { indices: this.#indices, palette };
  }
}
