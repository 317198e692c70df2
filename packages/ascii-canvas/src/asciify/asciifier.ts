import {
  FrameReader,
  type Fit,
  type FrameSource,
  type Moment,
  type Pixels,
  type Size,
} from '../../../core/src/index.js';
import type { Typeface } from '../glyphs/typeface.js';
import { SPACE } from '../grid/cells.js';
import { backdropOf, CURRENT_COLOR, luma, lumaOf, rgb, TRANSPARENT, type Theme } from '../grid/colors.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { measureGlyphs, type GlyphSet } from './glyph-set.js';
import { ToneMatcher } from './one-color.js';
import { Sampler, SAMPLES, SAMPLES_ACROSS, SAMPLES_DOWN } from './sampler.js';
import { TwoColorMatcher } from './two-colors.js';

/** The element's own colour, a colour for each glyph, or that and a background. */
export type PictureColors = 'mono' | 'foreground' | 'full';

export interface AsciifySettings {
  readonly glyphs: string;
  readonly colors: PictureColors;
  readonly fit: Fit;
  readonly typeface: Typeface;
  readonly theme: Theme;
}

/** No source is asked for a longer side than this. */
const MAX_SAMPLED_SIDE = 4096;

/** The power of a cell's brightness that the amount of ink shows. Its colour shows the rest. */
const INK_SHARE = 0.75;

const toByte = (value: number) => Math.max(0, Math.min(255, value + 0.5));

/** Draws a source with as many pixels as the grid has samples, in its own shape, and reads it. */
async function readSource(source: FrameSource, moment: Moment, { cols, rows }: GlyphGrid, area: Size) {
  const shape = source.size ?? area;
  const wanted = Math.max((cols * SAMPLES_ACROSS) / shape.width, (rows * SAMPLES_DOWN) / shape.height);
  const scale = Math.min(wanted, MAX_SAMPLED_SIDE / Math.max(shape.width, shape.height));
  const [width, height] = [shape.width, shape.height].map((side) => Math.max(1, Math.round(side * scale)));
  // It is this element's turn with the source already, so the reader must not queue for it. A source that only scales
  // a picture of its own is prepared at that size.
  const reader = new FrameReader({
    stateful: true,
    prepare: (small) => source.prepare?.(source.sample && source.size ? { ...small, ...source.size } : small),
    pixels: (small) => source.sample?.(small) ?? source.pixels?.(small),
    draw: (frame) => source.draw(frame),
  });
  // Under the frame's own signal, the reader's clock would take the place of the frame's.
  return reader.read({ ...moment, width, height, signal: AbortSignal.any([moment.signal]) });
}

/** Turns pictures into glyphs. It keeps nothing from one frame to the next but tables, so a still picture stays still. */
export class Asciifier {
  readonly #sampler = new Sampler();
  readonly #tones = new Float32Array(SAMPLES);
  readonly #inkFor = new Float32Array(256).map((_, level) => (level / 255) ** INK_SHARE);
  #kit: { glyphs: string; typeface: Typeface; set: GlyphSet; tone: ToneMatcher; two: TwoColorMatcher } | undefined;

  async read(source: FrameSource, moment: Moment, grid: GlyphGrid, settings: AsciifySettings): Promise<void> {
    const cell = settings.typeface.cellAt(1);
    const area = { width: grid.cols * cell.width * 16, height: grid.rows * cell.height * 16 };
    const pixels = await readSource(source, moment, grid, area);
    moment.signal.throwIfAborted();
    this.#convert(pixels, grid, settings, { shape: source.size ?? pixels, area });
  }

  #convert(pixels: Pixels, grid: GlyphGrid, settings: AsciifySettings, shapes: { shape: Size; area: Size }): void {
    const { glyphs, typeface, colors, fit } = settings;
    if (this.#kit?.glyphs !== glyphs || this.#kit.typeface !== typeface) {
      const set = measureGlyphs(glyphs, typeface);
      this.#kit = { glyphs, typeface, set, tone: new ToneMatcher(set), two: new TwoColorMatcher(set) };
    }
    const { set, tone, two } = this.#kit;
    const codes = set.glyphs.map((glyph) => grid.numberOf(glyph));
    const backdrop = backdropOf(settings.theme);
    const sampler = this.#sampler;
    sampler.begin(pixels, grid, { ...shapes, fit, backdrop });

    let [glyph, fg, bg] = [-1, CURRENT_COLOR, TRANSPARENT];
    for (let row = 0, at = 0; row < grid.rows; row++) {
      sampler.readRow(row);
      for (let col = 0; col < grid.cols; col++, at++) {
        const found = sampler.read(col);
        if (found === 'empty') glyph = -1;
        else if (found === 'new') {
          if (colors === 'full') {
            glyph = two.match(sampler);
            ({ fg, bg } = two);
          } else {
            fg = colors === 'mono' ? this.#toTones(backdrop) : this.#splitColor(backdrop);
            glyph = tone.match(this.#tones);
          }
        }
        grid.glyphs[at] = glyph < 0 ? SPACE : codes[glyph];
        grid.fg[at] = glyph < 0 ? CURRENT_COLOR : fg;
        grid.bg[at] = glyph < 0 ? TRANSPARENT : bg;
      }
    }
  }

  /** Ink stands for light on a dark backdrop, and for shade on a light one. Returns its colour. */
  #toTones(backdrop: number): number {
    const { red, green, blue } = this.#sampler;
    const paper = lumaOf(backdrop);
    const scale = 1 / (paper < 128 ? 255 - paper : -paper);
    for (let at = 0; at < SAMPLES; at++) {
      this.#tones[at] = Math.min(1, Math.max(0, (luma(red[at], green[at], blue[at]) - paper) * scale));
    }
    return CURRENT_COLOR;
  }

  /**
   * Shares a cell's difference from the backdrop between the amount of ink, which it leaves in the tones, and the ink's
   * colour, which it returns. If each carried all of it, half as bright would come out a quarter.
   */
  #splitColor(backdrop: number): number {
    const { red, green, blue } = this.#sampler;
    const tones = this.#tones;
    const paperRed = backdrop >> 16;
    const paperGreen = (backdrop >> 8) & 255;
    const paperBlue = backdrop & 255;
    let inkRed = 0;
    let inkGreen = 0;
    let inkBlue = 0;
    let weight = 0;
    for (let at = 0; at < SAMPLES; at++) {
      const tone = Math.max(
        Math.abs(red[at] - paperRed),
        Math.abs(green[at] - paperGreen),
        Math.abs(blue[at] - paperBlue),
      );
      tones[at] = this.#inkFor[tone];
      inkRed += tone * (red[at] - paperRed);
      inkGreen += tone * (green[at] - paperGreen);
      inkBlue += tone * (blue[at] - paperBlue);
      weight += tone;
    }
    if (weight === 0) return backdrop;
    const strongest = Math.max(Math.abs(inkRed), Math.abs(inkGreen), Math.abs(inkBlue), 1e-6) / weight / 255;
    const gain = strongest ** -INK_SHARE / weight;
    return rgb(
      toByte(paperRed + inkRed * gain),
      toByte(paperGreen + inkGreen * gain),
      toByte(paperBlue + inkBlue * gain),
    );
  }
}
