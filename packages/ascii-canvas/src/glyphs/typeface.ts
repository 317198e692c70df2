import type { Size } from '../../../core/src/index.js';
import { BOLD, ITALIC, STRIKE, UNDERLINE } from '../grid/cells.js';
import { drawnShape } from './drawn.js';
import { scratchContext, type TileSheet } from './tile-sheet.js';

/** A CSS font. Lengths are in CSS pixels. */
export interface Font {
  readonly family: string;
  readonly size: number;
  readonly weight: string;
  readonly style: string;
  /** Undefined for `normal`. */
  readonly lineHeight?: number;
  readonly letterSpacing: number;
}

/** A glyph's premultiplied RGBA. A cell's foreground colour multiplies it, unless it has colours of its own. */
export interface Painted {
  readonly pixels: Uint8ClampedArray;
  readonly ownColors: boolean;
}

/** Browsers round the metrics of small text to whole pixels. */
const MEASURING_SIZE = 1000;

/** A font, and perhaps a tile sheet that goes before it, as they are at one moment. It paints glyphs at any size. */
export class Typeface {
  /** One cell, in CSS pixels and not rounded. */
  readonly cell: Size;
  /** The height of a cell over its width, as it is drawn at a pixel ratio of 1. */
  readonly tallness: number;
  readonly #context = scratchContext();
  readonly #advances = new Map<string, number>();
  /** As shares of the font size. */
  readonly #metrics: { advance: number; ascent: number; descent: number };

  constructor(
    readonly font: Font,
    readonly sheet?: TileSheet,
  ) {
    this.#context.font = this.cssFont(MEASURING_SIZE);
    const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = this.#context.measureText('M');
    const [advance, ascent, descent] = [width, fontBoundingBoxAscent, fontBoundingBoxDescent].map(
      (length) => length / MEASURING_SIZE,
    );
    this.#metrics = { advance, ascent, descent };
    this.cell = sheet?.tile ?? {
      width: Math.max(1, advance * font.size + font.letterSpacing),
      height: Math.max(1, font.lineHeight ?? (ascent + descent) * font.size),
    };
    this.tallness = this.cellAt(1).height / this.cellAt(1).width;
  }

  /** One cell in whole device pixels. A tile sheet grows only by whole multiples. */
  cellAt(pixelRatio: number): Size {
    const scale = this.sheet ? Math.max(1, Math.round(pixelRatio)) : pixelRatio;
    const [width, height] = [this.cell.width, this.cell.height].map((side) => Math.max(1, Math.round(side * scale)));
    return { width, height };
  }

  cssFont(size: number, styles = 0): string {
    const { style, weight, family } = this.font;
    return `${styles & ITALIC ? 'italic' : style} ${styles & BOLD ? 'bold' : weight} ${size}px ${family}`;
  }

  /** The font's size and baseline in a cell of any size. */
  setIn({ width, height }: Size): { size: number; baseline: number } {
    const { advance, ascent, descent } = this.#metrics;
    const size = this.sheet
      ? Math.min(width / advance, height / (ascent + descent))
      : this.font.size * Math.min(width / this.cell.width, height / this.cell.height);
    return { size, baseline: Math.round((height + (ascent - descent) * size) / 2) };
  }

  /** How far a glyph moves the pen, as a share of the font size. */
  advanceOf(glyph: string): number {
    if (this.#advances.size > 65_536) this.#advances.clear();
    if (!this.#advances.has(glyph)) {
      this.#context.font = this.cssFont(MEASURING_SIZE);
      this.#advances.set(glyph, this.#context.measureText(glyph).width / MEASURING_SIZE);
    }
    return this.#advances.get(glyph)!;
  }

  /** Paints a glyph in white across `span` cells. */
  paint(glyph: string, cell: Size, span = 1, styles = 0): Painted {
    const box = { width: cell.width * span, height: cell.height };
    const { size, baseline } = this.setIn(cell);
    const tile = this.sheet?.paint(glyph, box);
    const { pixels, ownColors } = tile ? { pixels: tile, ownColors: false } : this.#draw(glyph, cell, box, styles);
    const thickness = Math.max(1, Math.round(size / 16));
    const rule = (y: number) => pixels.fill(255, y * box.width * 4, (y + thickness) * box.width * 4);
    if (styles & UNDERLINE) rule(Math.min(baseline + thickness, box.height - thickness));
    if (styles & STRIKE) rule(Math.round(baseline - size * 0.3));
    return { pixels, ownColors };
  }

  #draw(glyph: string, cell: Size, { width, height }: Size, styles: number): Painted {
    const context = this.#context;
    if (context.canvas.width < width) context.canvas.width = width;
    if (context.canvas.height < height) context.canvas.height = height;
    context.reset();
    context.direction = 'ltr'; // It would take the page's, and mirror brackets.
    context.fillStyle = context.strokeStyle = '#fff';

    const shape = drawnShape(glyph, cell);
    context.globalAlpha = shape?.opacity ?? 1;
    if (shape?.stroke) {
      Object.assign(context, { lineWidth: shape.stroke, lineCap: 'square' });
      context.stroke(new Path2D(shape.path));
    } else if (shape) context.fill(new Path2D(shape.path));
    else this.#write(glyph, cell, width, styles);

    const pixels = context.getImageData(0, 0, width, height).data;
    let ownColors = false;
    for (let at = 0; at < pixels.length; at += 4) {
      ownColors ||= pixels[at + 3] > 64 && Math.min(pixels[at], pixels[at + 1], pixels[at + 2]) < 240;
    }
    for (let at = 0; at < pixels.length; at++) {
      const alpha = pixels[at | 3];
      if ((at & 3) < 3) pixels[at] = ownColors ? (pixels[at] * alpha) / 255 : alpha;
    }
    return { pixels, ownColors };
  }

  /** Centres a glyph in its cells. One that would be cut, as those of a fallback font often are, is made to fit. */
  #write(glyph: string, cell: Size, width: number, styles: number): void {
    const context = this.#context;
    const { size, baseline } = this.setIn(cell);
    context.font = this.cssFont(size, styles);
    const ink = context.measureText(glyph);
    const [left, right] = [-ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight];
    const [above, below] = [ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent];
    // Browsers pad these bounds by up to a pixel, so an ordinary letter must not count as too large.
    const slack = glyph < '\x7f' && !(styles & ITALIC) ? 2 : 0;
    const scale = Math.min(1, (width + slack) / (right - left), (cell.height + slack) / (above + below));
    const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
    const x = clamp((width - ink.width * scale) / 2, -left * scale - slack, width - right * scale + slack);
    const y = clamp(baseline, above * scale - slack / 2, cell.height - below * scale + slack / 2);
    context.setTransform(scale, 0, 0, scale, scale < 1 ? x : Math.round(x), Math.round(y));
    context.fillText(glyph, 0, 0);
  }
}
