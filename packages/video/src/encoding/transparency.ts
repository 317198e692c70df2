import { copyUpright, type Pixels, type Size } from '../../../core/src/index.js';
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

function copyAlpha(words: Int32Array, { width, height }: Size, even: Size, alpha: Uint8Array): void {
  for (let y = 0; y < even.height; y++) {
    const from = Math.min(y, height - 1) * width;
    const to = y * even.width;
    for (let x = 0; x < width; x++) alpha[to + x] = words[from + x] >>> 24;
    alpha[to + even.width - 1] = alpha[to + width - 1];
  }
}

/**
 * Makes a function that gives a picture as the two I420 frames of transparent VP9: its straight colour, and its alpha
 * in place of luma. They are good until the next call.
 */
export function alphaSplitter(size: Size): (pixels: Pixels) => Uint8Array<ArrayBuffer>[] {
  const even = i420Size(size);
  const [color, alpha] = [0, 1].map(() => new Uint8Array(even.width * even.height * 1.5).fill(128));
  const words = new Int32Array(size.width * size.height);
  const straight = { ...size, data: new Uint8Array(words.buffer), bottomUp: false, premultiplied: false };
  return (pixels) => {
    copyUpright(pixels, words);
    bleed(words, size.width);
    copyAlpha(words, size, even, alpha);
    return [toI420(straight, undefined, color), alpha];
  };
}
