import type { Pixels, Rgba } from '../../../core/src/index.js';
import { flatten, wordsOf } from './flatten.js';
import { i420Size } from './layout.js';

/** Flat colour is looked for this many pixels at a time. Drawn pictures are full of it. */
const SPAN = 32;

/** Two rows of a picture, and where they go. Luma is written two samples at a time. */
interface RowPair {
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  readonly upperY: Uint16Array;
  readonly lowerY: Uint16Array;
  readonly u: Uint8Array;
  readonly v: Uint8Array;
}

/**
 * Converts columns `from` to `to`, and returns the AND of their pixels. The numbers are `WEIGHTS` in fixed point,
 * written out since constants make this loop half again as fast. Red and blue travel together, 16 bits apart.
 */
function convert({ top, bottom, upperY, lowerY, u, v }: RowPair, from: number, to: number): number {
  const luma = (redBlue: number, green: number) =>
    ((Math.imul(redBlue, (187 << 16) | 63) >>> 16) + green * 629 + 16.5 * 1024) >> 10;
  const left = Math.max(0, from - 1);
  let leftRedBlue = (top[left] & 0xff00ff) + (bottom[left] & 0xff00ff);
  let leftGreen = ((top[left] >> 8) & 255) + ((bottom[left] >> 8) & 255);
  let all = -1;
  for (let x = from; x < to; x += 2) {
    const right = x + 1 < to ? x + 1 : x;
    const a = top[x];
    const b = top[right];
    const c = bottom[x];
    const d = bottom[right];
    all &= a & b & c & d;
    upperY[x >> 1] = luma(a & 0xff00ff, (a >> 8) & 255) | (luma(b & 0xff00ff, (b >> 8) & 255) << 8);
    lowerY[x >> 1] = luma(c & 0xff00ff, (c >> 8) & 255) | (luma(d & 0xff00ff, (d >> 8) & 255) << 8);

    // Three columns weighed as 1, 2, 1 site chroma on the left pixel of each pair.
    const rightRedBlue = (b & 0xff00ff) + (d & 0xff00ff);
    const rightGreen = ((b >> 8) & 255) + ((d >> 8) & 255);
    const redBlue = leftRedBlue + 2 * ((a & 0xff00ff) + (c & 0xff00ff)) + rightRedBlue;
    const green = leftGreen + 2 * (((a >> 8) & 255) + ((c >> 8) & 255)) + rightGreen;
    const red = redBlue & 0xffff;
    const blue = redBlue >> 16;
    u[x >> 1] = (blue * 3598 - red * 824 - green * 2774 + 128.5 * 65536) >> 16;
    v[x >> 1] = (red * 3598 - green * 3268 - blue * 330 + 128.5 * 65536) >> 16;
    leftRedBlue = rightRedBlue;
    leftGreen = rightGreen;
  }
  return all;
}

/** The even column up to which both rows keep the colours that they have at `from`. */
function endOfFlat({ top, bottom }: RowPair, from: number): number {
  const a = top[from];
  const c = bottom[from];
  const last = top.length - 1;
  let x = from;
  while (x < last && ((top[x] ^ a) | (top[x + 1] ^ a) | (bottom[x] ^ c) | (bottom[x + 1] ^ c)) === 0) x += 2;
  return x;
}

/** Returns whether the rows are opaque. */
function convertRows(rows: RowPair): boolean {
  const { top, upperY, lowerY, u, v } = rows;
  let all = -1;
  for (let x = 0; x < top.length;) {
    const end = endOfFlat(rows, x);
    if (end - x < SPAN) {
      all &= convert(rows, x, (x = Math.min(end + SPAN, top.length)));
      continue;
    }
    // The first pair takes in the colour to its left. The second stands for the rest.
    all &= convert(rows, x, x + 4);
    const second = (x >> 1) + 1;
    upperY.fill(upperY[second], second, end >> 1);
    lowerY.fill(lowerY[second], second, end >> 1);
    u.fill(u[second], second, end >> 1);
    v.fill(v[second], second, end >> 1);
    x = end;
  }
  return all >>> 24 === 255;
}

/** What the `i420` pass makes, on the CPU. With no `matte`, alpha is ignored. `into` is memory to reuse. */
export function toI420(pixels: Pixels, matte?: Rgba, into?: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const { width, height, bottomUp } = pixels;
  const even = i420Size(pixels);
  const [area, half] = [even.width * even.height, even.width / 2];
  const bytes = into ?? new Uint8Array(area * 1.5);
  const pairs = new Uint16Array(bytes.buffer, bytes.byteOffset, area / 2);
  const words = wordsOf(pixels);
  const needsMatte = matte && !(pixels.premultiplied && matte[0] + matte[1] + matte[2] === 0);

  function rowAt(y: number): Int32Array {
    const start = (bottomUp ? height - 1 - y : y) * width;
    return words.subarray(start, start + width);
  }

  for (let y = 0; y < height; y += 2) {
    const opaque = convertRows({
      top: rowAt(y),
      bottom: rowAt(Math.min(y + 1, height - 1)),
      upperY: pairs.subarray(y * half),
      lowerY: pairs.subarray((y + 1) * half),
      u: bytes.subarray(area + (y * half) / 2),
      v: bytes.subarray(area * 1.25 + (y * half) / 2),
    });
    if (needsMatte && !opaque) return toI420(flatten(pixels, matte), undefined, bytes);
  }
  return bytes;
}
