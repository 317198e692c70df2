import { toImageData, type Pixels } from '../../../core/src/index.js';
import { i420Size, toI420 } from '../../../passes/src/index.js';

/** Gives each clear pixel beside a visible one its colour, or halved chroma and compression would darken the edge. */
function bleed(words: Int32Array, width: number): void {
  const lend = (from: number, to: number) => {
    if (words[to] >>> 24 === 0 && words[from] >>> 24 !== 0) words[to] = words[from] & 0xffffff;
  };
  for (let at = 0; at < words.length - 1; at++) {
    const below = at + width < words.length ? at + width : at;
    if (words[at] === words[at + 1] && words[at] === words[below]) continue;
    lend(at, at + 1);
    lend(at + 1, at);
    lend(at, below);
    lend(below, at);
  }
}

/** A picture as the two I420 frames of transparent VP9: its straight colour, and its alpha in place of luma. */
export function splitAlpha(pixels: Pixels): [color: Uint8Array<ArrayBuffer>, alpha: Uint8Array<ArrayBuffer>] {
  const { data, width, height } = toImageData(pixels);
  const words = new Int32Array(data.buffer);
  bleed(words, width);

  const even = i420Size(pixels);
  const alpha = new Uint8Array(even.width * even.height * 1.5).fill(128, even.width * even.height);
  for (let y = 0, at = 0; y < even.height; y++) {
    const row = Math.min(y, height - 1) * width;
    for (let x = 0; x < even.width; x++) alpha[at++] = words[row + Math.min(x, width - 1)] >>> 24;
  }
  return [toI420({ data, width, height, bottomUp: false, premultiplied: false }), alpha];
}
