import type { Painted } from '../glyphs/typeface.js';

/** A tile as the pixels that differ from its commoner colour, which is all that is left once that is filled in. */
export interface Stamp {
  /** Whether the cell is filled with its foreground, as a nearly solid glyph is. */
  readonly inverted: boolean;
  /** Whether each pixel is only a share of the foreground. */
  readonly isMask: boolean;
  /** From the cell's corner, in the image. */
  readonly offsets: Int32Array;
  /** A mask's share of the other colour, from 1 to 255, or else the tile's RGBA. */
  readonly values: Int32Array;
}

export function toStamp({ pixels }: Painted, width: number, stride: number): Stamp {
  const texels = [...new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4)];
  const isMask = texels.every((texel) => texel === Math.imul(texel >>> 24, 0x01010101));
  const count = (value: number) => texels.filter((texel) => texel === value).length;
  const inverted = isMask && count(-1) > count(0);
  const inked = [...texels.keys()].filter((at) => texels[at] !== (inverted ? -1 : 0));
  return {
    inverted,
    isMask,
    offsets: Int32Array.from(inked, (at) => Math.floor(at / width) * stride + (at % width)),
    values: Int32Array.from(inked, (at) => (isMask ? (inverted ? ~texels[at] : texels[at]) & 255 : texels[at])),
  };
}

/** A grid's colour as the RGBA bytes of a pixel. */
export const toBytes = (color: number): number =>
  (~color & 0xff000000) | ((color & 255) << 16) | (color & 0xff00) | ((color >> 16) & 255);

/** The shader's sum for one pixel, for translucent cells and coloured tiles. It gives straight alpha. */
function blend(texel: number, fg: number, bg: number): number {
  const front = (fg >>> 24) / 65_025;
  const back = ((bg >>> 24) * (255 - (texel >>> 24))) / 65_025;
  const alpha = Math.round(((texel >>> 24) * front + back) * 255);
  let pixel = alpha << 24;
  for (let shift = 0; alpha > 0 && shift < 24; shift += 8) {
    const sum = ((texel >> shift) & 255) * ((fg >> shift) & 255) * front + ((bg >> shift) & 255) * back;
    pixel |= Math.min(255, Math.round((Math.round(sum) * 255) / alpha)) << shift;
  }
  return pixel;
}

/** The pixel of a cell that shows only this colour. */
export const solid = (color: number): number => (color >> 24 === 0 ? toBytes(color) : blend(0, 0, toBytes(color)));

/** Writes a glyph over a cell that is filled already. */
export function stampCell(pixels: Int32Array, corner: number, stamp: Stamp, fg: number, bg: number): void {
  const { offsets, values, isMask, inverted } = stamp;
  const top = toBytes(inverted ? bg : fg);
  const under = toBytes(inverted ? fg : bg);
  if (!isMask || (fg | bg) >> 24 !== 0) {
    for (let at = 0; at < offsets.length; at++) {
      pixels[corner + offsets[at]] = blend(isMask ? Math.imul(values[at], 0x01010101) : values[at], top, under);
    }
    return;
  }
  // Red and blue are mixed in one word. Adding a value's top byte to it before shifting divides it by 255,
  // and for green that sum is a product with 257, which can be made ahead.
  const redBlue = (Math.imul(under & 0xff00ff, 255) + 0x800080) | 0;
  const redBlueStep = (top & 0xff00ff) - (under & 0xff00ff);
  const green = (((under >> 8) & 255) * 255 + 0x80) * 257;
  const greenStep = (((top >> 8) & 255) - ((under >> 8) & 255)) * 257;
  for (let at = 0, end = offsets.length; at < end; at++) {
    const share = values[at];
    const outer = (redBlue + Math.imul(redBlueStep, share)) | 0;
    const middle = (green + Math.imul(greenStep, share)) | 0;
    pixels[(corner + offsets[at]) | 0] =
      (((outer + ((outer >>> 8) & 0xff00ff)) >>> 8) & 0xff00ff) | ((middle >> 8) & 0xff00) | 0xff000000;
  }
}
