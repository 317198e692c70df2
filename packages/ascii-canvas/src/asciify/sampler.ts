import { fittedSize, type Fit, type Pixels, type Size } from '../../../core/src/index.js';
import type { GridSize } from '../grid/cells.js';

/** A cell is looked at as this many samples. */
export const SAMPLES_ACROSS = 4;
export const SAMPLES_DOWN = 8;
export const SAMPLES = SAMPLES_ACROSS * SAMPLES_DOWN;

/** No sample averages more than this many pixels a side, evenly spread. */
const MAX_TAPS = 4;

/**
 * For each sample along one axis, the pixels that it averages. `shown` is the picture's length as a share of the grid's.
 * A sample beside the picture has -1.
 */
function tapsAlong(samples: number, pixels: number, shown: number): { taps: Int32Array; each: number } {
  const step = pixels / shown / samples;
  const each = Math.min(MAX_TAPS, Math.ceil(step - 0.1) || 1);
  const start = (pixels - pixels / shown) / 2;
  const taps = new Int32Array(samples * each).map((_, tap) => {
    const pixel = Math.floor(start + ((tap + 0.5) * step) / each);
    return pixel >= 0 && pixel < pixels ? pixel : -1;
  });
  return { taps, each };
}

/** Reads a picture cell by cell, laid over a backdrop. */
export class Sampler {
  /** The samples of the cell last read, row by row, from 0 to 255. */
  readonly red = new Int32Array(SAMPLES);
  readonly green = new Int32Array(SAMPLES);
  readonly blue = new Int32Array(SAMPLES);
  #words: Int32Array = new Int32Array();
  #premultiplied = false;
  #backdrop = 0;
  #columns = tapsAlong(1, 1, 1);
  #lines = this.#columns;

  /** `shape` is the picture's true shape, and `area` that of the grid. */
  begin(pixels: Pixels, grid: GridSize, placing: { shape: Size; area: Size; fit: Fit; backdrop: number }): void {
    const { data, width, height, bottomUp } = pixels;
    const { shape, area, fit } = placing;
    const shown = fittedSize(shape, area, fit);
    this.#words = new Int32Array(data.buffer, data.byteOffset, width * height);
    this.#premultiplied = pixels.premultiplied;
    this.#backdrop = placing.backdrop;
    this.#columns = tapsAlong(grid.cols * SAMPLES_ACROSS, width, shown.width / area.width);
    const { taps, each } = tapsAlong(grid.rows * SAMPLES_DOWN, height, shown.height / area.height);
    this.#lines = { each, taps: taps.map((y) => (y < 0 ? -1 : (bottomUp ? height - 1 - y : y) * width)) };
  }

  /** Returns whether any of the picture is in the cell. */
  read(col: number, row: number): boolean {
    const { red, green, blue } = this;
    const words = this.#words;
    const { taps: columns, each: across } = this.#columns;
    const { taps: lines, each: down } = this.#lines;
    const scale = Math.ceil(65_536 / (across * down));
    let seen = 0;
    for (let y = 0, sample = 0; y < SAMPLES_DOWN; y++) {
      const firstLine = (row * SAMPLES_DOWN + y) * down;
      for (let x = 0; x < SAMPLES_ACROSS; x++, sample++) {
        const firstColumn = (col * SAMPLES_ACROSS + x) * across;
        let redBlue = 0;
        let greens = 0;
        for (let line = firstLine; line < firstLine + down; line++) {
          const start = lines[line];
          for (let column = firstColumn; column < firstColumn + across; column++) {
            let word = (start | columns[column]) < 0 ? 0 : words[start + columns[column]];
            seen |= word;
            if (word >>> 24 !== 255) word = this.#overBackdrop(word);
            redBlue = (redBlue + (word & 0xff00ff)) | 0;
            greens = (greens + (word & 0xff00)) | 0;
          }
        }
        red[sample] = Math.imul(redBlue & 0xffff, scale) >> 16;
        green[sample] = Math.imul(greens >> 8, scale) >> 16;
        blue[sample] = Math.imul(redBlue >> 16, scale) >> 16;
      }
    }
    return seen >>> 24 !== 0;
  }

  #overBackdrop(word: number): number {
    const alpha = word >>> 24;
    const weight = this.#premultiplied ? 255 : alpha;
    let result = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      const sum = ((word >> shift) & 255) * weight + ((this.#backdrop >> (16 - shift)) & 255) * (255 - alpha);
      result |= Math.min(255, (sum + 127) / 255) << shift;
    }
    return result;
  }
}
