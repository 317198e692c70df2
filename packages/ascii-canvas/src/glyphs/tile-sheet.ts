import { decodeImage, nameOfFile, RenderwrightError, type Size } from '../../../core/src/index.js';
import { CP437 } from '../grid/cp437.js';

const TILES_A_SIDE = 16;

export const scratchContext = (): OffscreenCanvasRenderingContext2D =>
  new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/** Makes the sheet's background clear, and premultiplies. It is transparent already, or else magenta, or else black. */
function removeKey(rgba: Uint8ClampedArray): void {
  const isMagenta = (at: number) => rgba[at] > 250 && rgba[at + 1] < 5 && rgba[at + 2] > 250;
  const hasAlpha = rgba.some((value, at) => at % 4 === 3 && value === 0);
  const hasMagenta = !hasAlpha && rgba.some((_, at) => at % 4 === 0 && isMagenta(at));
  for (let at = 0; at < rgba.length; at += 4) {
    if (hasAlpha) for (let channel = at; channel < at + 3; channel++) rgba[channel] *= rgba[at + 3] / 255;
    else if (!hasMagenta) rgba[at + 3] = Math.max(rgba[at], rgba[at + 1], rgba[at + 2]);
    else if (isMagenta(at)) rgba.fill(0, at, at + 4);
  }
}

/** The source pixels that each of `to` pixels covers, with their shares. */
function coverage(from: number, to: number): [index: number, share: number][][] {
  return Array.from({ length: to }, (_, pixel) => {
    const [start, end] = [(pixel * from) / to, ((pixel + 1) * from) / to];
    return Array.from({ length: Math.ceil(end) - Math.floor(start) }, (_, offset) => {
      const index = Math.floor(start) + offset;
      return [index, ((Math.min(end, index + 1) - Math.max(start, index)) * to) / from];
    });
  });
}

/** A picture of the 256 glyphs of code page 437, sixteen to a row. */
export class TileSheet {
  readonly tile: Size;
  readonly #rgba: Uint8ClampedArray;

  private constructor({ width, height, data }: ImageData) {
    this.tile = { width: width / TILES_A_SIDE, height: height / TILES_A_SIDE };
    removeKey((this.#rgba = data));
  }

  static async load(file: string | URL | Blob): Promise<TileSheet> {
    const bitmap = await decodeImage(file, 'none');
    const { width, height } = bitmap;
    const context = scratchContext();
    Object.assign(context.canvas, { width, height });
    context.setTransform(1, 0, 0, -1, 0, height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    if (width % TILES_A_SIDE === 0 && height % TILES_A_SIDE === 0) {
      return new TileSheet(context.getImageData(0, 0, width, height));
    }
    const fault = `The tileset ${nameOfFile(file)} is ${width}×${height}, which does not divide into 16×16 tiles`;
    throw new RenderwrightError('invalid-image', `${fault}. Use a code page 437 sheet with no borders.`);
  }

  /** A glyph's premultiplied pixels, averaged by area: whole multiples stay hard, and others keep even strokes. */
  paint(glyph: string, { width, height }: Size): Uint8ClampedArray | undefined {
    const index = glyph.length === 1 ? CP437.lastIndexOf(glyph) : -1;
    if (index < 0) return undefined;
    const { tile } = this;
    const [left, top] = [(index % TILES_A_SIDE) * tile.width, Math.floor(index / TILES_A_SIDE) * tile.height];
    const [columns, lines] = [coverage(tile.width, width), coverage(tile.height, height)];
    const pixels = new Uint8ClampedArray(width * height * 4);
    for (let at = 0; at < pixels.length; at++) {
      let sum = 0;
      for (const [y, down] of lines[Math.floor(at / 4 / width)]) {
        for (const [x, across] of columns[(at >> 2) % width]) {
          sum += this.#rgba[((top + y) * tile.width * TILES_A_SIDE + left + x) * 4 + (at & 3)] * down * across;
        }
      }
      pixels[at] = sum;
    }
    return pixels;
  }
}
