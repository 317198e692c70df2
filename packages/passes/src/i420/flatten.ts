import type { Pixels, Rgba } from '../../../core/src/index.js';

/** One number a pixel, with red in the lowest byte. */
export const wordsOf = ({ data }: Pixels): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** The picture over an opaque colour. One that is opaque already comes back as it is. */
export function flatten(pixels: Pixels, matte: Rgba): Pixels {
  const words = wordsOf(pixels);
  let at = 0;
  while (at < words.length && words[at] >>> 24 === 255) at++;
  if (at === words.length) return pixels;

  const data = new Uint8ClampedArray(pixels.data);
  const flat = { ...pixels, data };
  const flatWords = wordsOf(flat);
  const [red, green, blue] = matte;
  const bare = (255 << 24) | (Math.round(blue * 255) << 16) | (Math.round(green * 255) << 8) | Math.round(red * 255);
  for (; at < words.length; at++) {
    const word = words[at];
    const through = 255 - (word >>> 24);
    if (through === 0) continue;
    if (word === 0) {
      flatWords[at] = bare;
      continue;
    }
    const own = pixels.premultiplied ? 1 : 1 - through / 255;
    data[at * 4] = (word & 255) * own + red * through;
    data[at * 4 + 1] = ((word >> 8) & 255) * own + green * through;
    data[at * 4 + 2] = ((word >> 16) & 255) * own + blue * through;
    data[at * 4 + 3] = 255;
  }
  return flat;
}
