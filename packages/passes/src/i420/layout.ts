import type { Pixels, Size } from '../../../core/src/index.js';

const [RED, BLUE] = [0.2126, 0.0722];
const GREEN = 1 - RED - BLUE;
const scaled = (weights: number[], levels: number) => weights.map((weight) => (weight * levels) / 255);

/** BT.709 in limited range: what red, green and blue each add to a plane, which starts at 16 or 128. */
export const WEIGHTS = {
  y: /* @__PURE__ */ scaled([RED, GREEN, BLUE], 219),
  u: /* @__PURE__ */ scaled([-RED, -GREEN, 1 - BLUE], 112 / (1 - BLUE)),
  v: /* @__PURE__ */ scaled([1 - RED, -GREEN, -BLUE], 112 / (1 - RED)),
};

/** The size of a picture as I420: an odd side grows by one pixel, a copy of its neighbour. */
export const i420Size = ({ width, height }: Size): Size => ({
  width: width + (width & 1),
  height: height + (height & 1),
});

/** The `i420` pass pads its rows until a row of chroma fills whole texels. */
export const paddedWidth = (width: number): number => Math.ceil(width / 8) * 8;

/**
 * The frame in the bytes of the `i420` pass, which are the frame already if its width is a multiple of 8. Otherwise it
 * is copied `into` other memory without the padding, since Firefox's `VideoFrame` ignores a layout that has any.
 */
export function unpadI420(
  packed: Pixels['data'],
  picture: Size,
  into?: Uint8Array<ArrayBuffer>,
): Uint8Array<ArrayBuffer> {
  const { width, height } = i420Size(picture);
  const stride = paddedWidth(width);
  if (stride === width) return new Uint8Array(packed.buffer, packed.byteOffset, packed.length);
  const bytes = into ?? new Uint8Array(width * height * 1.5);
  for (let row = 0, from = 0, to = 0; row < height * 2; row++) {
    const share = row < height ? 1 : 0.5;
    bytes.set(packed.subarray(from, from + width * share), to);
    from += stride * share;
    to += width * share;
  }
  return bytes;
}
