import { fittedSize, type Fit, type Pixels, type Size } from '../../../core/src/index.js';
import { toBytes } from '../draw/stamp.js';
import type { GridSize } from '../grid/cells.js';

/** A cell is looked at as this many samples. */
export const SAMPLES_ACROSS = 4;
export const SAMPLES_DOWN = 8;
export const SAMPLES = SAMPLES_ACROSS * SAMPLES_DOWN;

/** The mean of two pixels, all four bytes at once. */
const average = (a: number, b: number) => ((a | b) - (((a ^ b) & 0xfefefefe) >>> 1)) | 0;

/**
 * For each sample along one axis, the pixels that it averages. `shown` is the picture's length as a share of the grid's.
 * Beside the picture they are -1.
 */
function tapsAlong(samples: number, each: number, pixels: number, shown: number): Int32Array {
  const step = pixels / shown / samples / each;
  const start = (pixels - pixels / shown) / 2;
  return new Int32Array(samples * each).map((_, tap) => {
    const pixel = Math.floor(start + (tap + 0.5) * step);
    return pixel >= 0 && pixel < pixels ? pixel : -1;
  });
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
  #taps = 2;
  #samples = new Int32Array();
  #columns: Int32Array = new Int32Array();
  #lines: Int32Array = new Int32Array();

  /** `shape` is the picture's true shape, and `area` that of the grid. */
  begin(pixels: Pixels, grid: GridSize, placing: { shape: Size; area: Size; fit: Fit; backdrop: number }): void {
    const { data, width, height, bottomUp } = pixels;
    const { shape, area, fit } = placing;
    // Where the grid has the picture's shape, as nearly as whole cells can, a sliver of margin would show as an edge.
    const isAlike =
      Math.abs(shape.height / shape.width / (area.height / area.width) - 1) * Math.min(grid.cols, grid.rows) < 0.6;
    const shown = isAlike ? area : fittedSize(shape, area, fit);
    this.#words = new Int32Array(data.buffer, data.byteOffset, width * height);
    this.#premultiplied = pixels.premultiplied;
    this.#backdrop = toBytes(placing.backdrop);
    const [across, down] = [shown.width / area.width, shown.height / area.height];
    const pixelsASample = Math.max(
      width / across / grid.cols / SAMPLES_ACROSS,
      height / down / grid.rows / SAMPLES_DOWN,
    );
    // A sample averages pixels along its diagonal, which crosses every level and upright line.
    const taps = (this.#taps = pixelsASample > 2.2 ? 4 : 2);
    this.#samples = new Int32Array(grid.cols * SAMPLES);
    this.#columns = tapsAlong(grid.cols * SAMPLES_ACROSS, taps, width, across);
    this.#lines = tapsAlong(grid.rows * SAMPLES_DOWN, taps, height, down).map((y) =>
      y < 0 ? -1 : (bottomUp ? height - 1 - y : y) * width,
    );
  }

  /** Takes the samples of a row of cells, walking the picture line by line, which is how it lies in memory. */
  readRow(row: number): void {
    const words = this.#words;
    const columns = this.#columns;
    const samples = this.#samples;
    const taps = this.#taps;
    const across = samples.length / SAMPLES_DOWN;
    for (let y = 0; y < SAMPLES_DOWN; y++) {
      const line = (row * SAMPLES_DOWN + y) * taps;
      for (let pair = 0; pair < taps; pair += 2) {
        const upper = this.#lines[line + pair];
        const lower = this.#lines[line + pair + 1];
        for (let x = 0, tap = pair, at = y * across; x < across; x++, tap += taps, at++) {
          const first = (upper | columns[tap]) < 0 ? 0 : words[upper + columns[tap]];
          const second = (lower | columns[tap + 1]) < 0 ? 0 : words[lower + columns[tap + 1]];
          const mean = (first & second) >> 24 === -1 ? average(first, second) : this.#blend(first, second);
          samples[at] = pair === 0 ? mean : average(samples[at], mean);
        }
      }
    }
  }

  /** Says whether a cell of that row has none of the picture, the samples of the cell before it, or others. */
  read(col: number): 'empty' | 'same' | 'new' {
    const { red, green, blue } = this;
    const samples = this.#samples;
    const across = samples.length / SAMPLES_DOWN;
    const before = col > 0 ? SAMPLES_ACROSS : 0;
    let seen = 0;
    let changes = col > 0 ? 0 : 1;
    for (let start = col * SAMPLES_ACROSS; start < samples.length; start += across) {
      for (let at = start; at < start + SAMPLES_ACROSS; at++) {
        seen |= samples[at];
        changes |= samples[at] ^ samples[at - before];
      }
    }
    if (seen >> 24 === 0) return 'empty';
    if (changes === 0) return 'same';
    for (let start = col * SAMPLES_ACROSS, sample = 0; start < samples.length; start += across) {
      for (let at = start; at < start + SAMPLES_ACROSS; at++, sample++) {
        red[sample] = samples[at] & 255;
        green[sample] = (samples[at] >> 8) & 255;
        blue[sample] = (samples[at] >> 16) & 255;
      }
    }
    return 'new';
  }

  /** The mean of two pixels over the backdrop. Its alpha is 0 only if both of theirs are. */
  #blend(first: number, second: number): number {
    if ((first | second) >> 24 === 0) return this.#backdrop & 0xffffff;
    return average(this.#overBackdrop(first), this.#overBackdrop(second)) | 0xff000000;
  }

  #overBackdrop(word: number): number {
    const alpha = word >>> 24;
    const weight = this.#premultiplied ? 255 : alpha;
    let result = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      const sum = ((word >> shift) & 255) * weight + ((this.#backdrop >> shift) & 255) * (255 - alpha);
      result |= Math.min(255, (sum + 127) / 255) << shift;
    }
    return result;
  }
}
