import type { Pixels } from '../../../core/src/index.js';

/** `toImageData` for one frame after another: it writes `into` the same memory, a word for each pixel. */
export function copyUpright({ data, width, height, bottomUp, premultiplied }: Pixels, into: Int32Array): void {
  const words = new Int32Array(data.buffer, data.byteOffset, width * height);
  for (let y = 0; y < height; y++) {
    const start = (bottomUp ? height - 1 - y : y) * width;
    into.set(words.subarray(start, start + width), y * width);
  }
  if (!premultiplied) return;
  const bytes = new Uint8ClampedArray(into.buffer);
  for (let at = 0; at < into.length; at++) {
    const alpha = into[at] >>> 24;
    if (alpha === 255 || alpha === 0) continue;
    for (let channel = at * 4; channel < at * 4 + 3; channel++) bytes[channel] *= 255 / alpha;
  }
}
