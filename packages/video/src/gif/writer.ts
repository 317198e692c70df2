import { GIFEncoder } from 'gifenc';
import { toImageData } from '../../../core/src/index.js';
import { flatten } from '../../../passes/src/index.js';
import type { OpenWriter } from '../writers/writer.js';
import { MAX_COLORS, Palette } from './palette.js';

const UNDRAWN = MAX_COLORS;
const EVEN_SAMPLES = 3000;
/** What becomes of a frame when the next is shown. */
const [KEEP, CLEAR] = [1, 2];

/** An 8×8 Bayer matrix. Unlike error diffusion, it does not crawl from frame to frame. */
const THRESHOLDS = /* @__PURE__ */ Float32Array.from({ length: 64 }, (_, at) => {
  const [x, y] = [at & 7, at >> 3];
  return [0, 1, 2].reduce((rank, bit) => rank * 4 + (((x ^ y) >> bit) & 1) * 2 + ((y >> bit) & 1), 0) + 0.5;
});

/** A visible pixel has the top bit of its alpha set. One that is as it was in `before` is left on the screen. */
const needsDrawing = (words: Int32Array, before: Int32Array | undefined, at: number) =>
  words[at] < 0 && (before === undefined || words[at] !== before[at]);

/** Colours from all over what is to be drawn, and one of each kind besides, so that a small detail is not missed. */
function sample(words: Int32Array, before: Int32Array | undefined): Int32Array {
  const step = Math.ceil(words.length / EVEN_SAMPLES) | 1;
  const met = new Uint8Array(16 ** 3);
  const samples = [];
  for (let at = 0, untilNext = 0; at < words.length; at++) {
    if (!needsDrawing(words, before, at)) continue;
    const word = words[at];
    const kind = ((word >> 4) & 0xf) | ((word >> 8) & 0xf0) | ((word >> 12) & 0xf00);
    if (untilNext-- > 0 && met[kind]) continue;
    if (untilNext < 0) untilNext = step - 1;
    met[kind] = 1;
    samples.push(word);
  }
  return Int32Array.from(samples);
}

function dither(words: Int32Array, before: Int32Array | undefined, width: number, palette: Palette): Uint8Array {
  const indices = new Uint8Array(words.length).fill(UNDRAWN);
  for (let y = 0, at = 0; at < words.length; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (needsDrawing(words, before, at)) indices[at] = palette.pick(words[at], THRESHOLDS[((y & 7) << 3) | (x & 7)]);
    }
  }
  return indices;
}

/** A looping GIF. Only the pixels that change are drawn again, so what stands still cannot flicker. */
export const openWriter: OpenWriter = ({ size: { width, height }, matte, fps }, outlet) => {
  const gif = GIFEncoder({ auto: false });
  let global: Palette | undefined;
  let palette: Palette | undefined;
  let before: Int32Array | undefined;
  // Delays are whole hundredths. Rounding the times, and not the delays, keeps the length right.
  const hundredthsAt = (index: number) => Math.round((index * 100) / fps);

  async function flush(): Promise<void> {
    const bytes = gif.bytes();
    gif.reset();
    await outlet.write(bytes);
  }

  gif.writeHeader();
  return {
    add({ picture, index, span }) {
      const indices = outlet.clock.time('convert', () => {
        const words = new Int32Array(toImageData(matte ? flatten(picture, matte) : picture).data.buffer);
        const samples = sample(words, before);
        palette = palette?.suitedTo(samples) ?? Palette.of(samples);
        const result = dither(words, before, width, palette);
        // A transparent frame clears the one before, and so draws everything.
        before = matte && words;
        return result;
      });
      const first = global === undefined;
      global ??= palette;
      outlet.clock.time('encode', () =>
        gif.writeFrame(indices, width, height, {
          first,
          palette: first || palette !== global ? palette?.table : undefined,
          delay: (hundredthsAt(index + span) - hundredthsAt(index)) * 10,
          transparent: !first || !matte,
          transparentIndex: UNDRAWN,
          dispose: matte ? KEEP : CLEAR,
        }),
      );
      outlet.frames++;
      return flush();
    },
    finish() {
      gif.finish();
      return flush();
    },
  };
};
