import type { Pixels, Rgba } from '../../../core/src/index.js';
import { flatten, wordsOf } from './flatten.js';
import { i420Size, WEIGHTS } from './layout.js';

/** Red and blue share one multiplication, 16 bits apart. Ten bits of each weight are the most that leaves room for. */
const RED_BLUE = 0xff00ff;
const Y_RED_BLUE = (Math.round(WEIGHTS.y[0] * 1024) << 16) | Math.round(WEIGHTS.y[2] * 1024);
const Y_GREEN = Math.round(WEIGHTS.y[1] * 1024);
/** A chroma sample sums eight shares of colour, so these weights have 16 bits after the point. */
const [U_RED, U_GREEN, U_BLUE, V_RED, V_GREEN, V_BLUE] = [...WEIGHTS.u, ...WEIGHTS.v].map((w) => Math.round(w * 8192));

const lumaOf = (redBlue: number, green: number) =>
  ((Math.imul(redBlue, Y_RED_BLUE) >>> 16) + Math.imul(green, Y_GREEN) + 16.5 * 1024) >> 10;

/** Converts the two rows that start at `top` and `bottom`. Returns whether they are opaque. */
function convertRows(
  words: Int32Array,
  top: number,
  bottom: number,
  width: number,
  [upperY, lowerY, u, v]: [Uint16Array, Uint16Array, Uint8Array, Uint8Array],
): boolean {
  let opacity = -1;
  let leftRedBlue = (words[top] & RED_BLUE) + (words[bottom] & RED_BLUE);
  let leftGreen = ((words[top] >> 8) & 255) + ((words[bottom] >> 8) & 255);
  for (let x = 0; x < width; x += 2) {
    const right = x + 1 < width ? x + 1 : x;
    const a = words[top + x];
    const b = words[top + right];
    const c = words[bottom + x];
    const d = words[bottom + right];
    opacity &= a & b & c & d;
    const [aRedBlue, aGreen] = [a & RED_BLUE, (a >> 8) & 255];
    const [bRedBlue, bGreen] = [b & RED_BLUE, (b >> 8) & 255];
    const [cRedBlue, cGreen] = [c & RED_BLUE, (c >> 8) & 255];
    const [dRedBlue, dGreen] = [d & RED_BLUE, (d >> 8) & 255];
    upperY[x >> 1] = lumaOf(aRedBlue, aGreen) | (lumaOf(bRedBlue, bGreen) << 8);
    lowerY[x >> 1] = lumaOf(cRedBlue, cGreen) | (lumaOf(dRedBlue, dGreen) << 8);

    // Three columns weighed as 1, 2, 1 site chroma on the left pixel of each pair.
    const redBlue = leftRedBlue + 2 * (aRedBlue + cRedBlue) + (leftRedBlue = bRedBlue + dRedBlue);
    const green = leftGreen + 2 * (aGreen + cGreen) + (leftGreen = bGreen + dGreen);
    const red = redBlue & 0xffff;
    const blue = redBlue >> 16;
    u[x >> 1] = (Math.imul(red, U_RED) + Math.imul(green, U_GREEN) + Math.imul(blue, U_BLUE) + 128.5 * 65536) >> 16;
    v[x >> 1] = (Math.imul(red, V_RED) + Math.imul(green, V_GREEN) + Math.imul(blue, V_BLUE) + 128.5 * 65536) >> 16;
  }
  return opacity >>> 24 === 255;
}

/** What the `i420` pass makes, on the CPU. With no `matte`, alpha is ignored. */
export function toI420(pixels: Pixels, matte?: Rgba): Uint8Array<ArrayBuffer> {
  const { width, height, bottomUp } = pixels;
  const even = i420Size(pixels);
  const area = even.width * even.height;
  const bytes = new Uint8Array(area * 1.5);
  const words = wordsOf(pixels);
  const startOf = (row: number) => (bottomUp ? height - 1 - row : row) * width;
  const needsMatte = matte && !(pixels.premultiplied && matte[0] + matte[1] + matte[2] === 0);

  for (let row = 0; row < height; row += 2) {
    const opaque = convertRows(words, startOf(row), startOf(Math.min(row + 1, height - 1)), width, [
      new Uint16Array(bytes.buffer, row * even.width, even.width / 2),
      new Uint16Array(bytes.buffer, (row + 1) * even.width, even.width / 2),
      bytes.subarray(area + (row * even.width) / 4),
      bytes.subarray(area * 1.25 + (row * even.width) / 4),
    ]);
    if (needsMatte && !opaque) return toI420(flatten(pixels, matte));
  }
  return bytes;
}
