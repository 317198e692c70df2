import type { Size } from '../../../core/src/index.js';

const [RED, BLUE] = [0.2126, 0.0722];
const GREEN = 1 - RED - BLUE;
const scaled = (weights: number[], levels: number) => weights.map((weight) => (weight * levels) / 255);

/** BT.709 in limited range: what red, green and blue each add to a plane, which starts at 16 or 128. */
export const WEIGHTS = {
  y: /* @__PURE__ */ scaled([RED, GREEN, BLUE], 219),
  u: /* @__PURE__ */ scaled([-RED, -GREEN, 1 - BLUE], 112 / (1 - BLUE)),
  v: /* @__PURE__ */ scaled([1 - RED, -GREEN, -BLUE], 112 / (1 - RED)),
};

/** Where the planes of a frame lie in its bytes. The size is even. */
export interface I420Layout extends Size {
  /** Y, U and V, as `VideoFrame` takes them. */
  readonly planes: { offset: number; stride: number }[];
  readonly byteLength: number;
}

/** An odd side grows by one pixel, a copy of its neighbour. Rows are padded until a chroma row fills whole texels. */
export function i420Layout(picture: Size): I420Layout {
  const width = picture.width + (picture.width & 1);
  const height = picture.height + (picture.height & 1);
  const stride = Math.ceil(width / 8) * 8;
  const luma = stride * height;
  const planes = [
    { offset: 0, stride },
    { offset: luma, stride: stride / 2 },
    { offset: luma * 1.25, stride: stride / 2 },
  ];
  return { width, height, planes, byteLength: luma * 1.5 };
}
