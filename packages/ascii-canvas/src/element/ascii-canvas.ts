import type { Listen, PictureEventMap } from '../../../element/src/index.js';
import type { Appearance } from '../draw/compose.js';
import { writeHtml, writeSvg } from '../export/markup.js';
import { gridToText, writeAnsi } from '../export/text.js';
import type { CellPosition } from './box.js';
import { DrawingElement } from './drawing-element.js';

/** A pointer, mouse or wheel event that has passed through an `<rw-ascii-canvas>`. `cell` is null beside the grid. */
export type CellEvent<Base extends MouseEvent = PointerEvent> = Base & { readonly cell: CellPosition | null };

const POINTER_EVENTS = [
  ...(['down', 'up', 'move', 'over', 'out', 'enter', 'leave'] as const).flatMap(
    (name) => [`pointer${name}`, `mouse${name}`] as const,
  ),
  ...(['pointercancel', 'click', 'auxclick', 'dblclick', 'contextmenu', 'wheel'] as const),
];

/** The events of `<rw-ascii-canvas>`. */
export type AsciiCanvasEventMap = PictureEventMap & {
  [Type in (typeof POINTER_EVENTS)[number]]: CellEvent<HTMLElementEventMap[Type]>;
};

/**
 * A grid of glyphs: written by a program, opened from a file, or made from a picture. CSS gives its font and colours.
 *
 * @tag rw-ascii-canvas
 * @fires pointerdown - As on any element, with the `cell` under the pointer.
 * @fires pointermove - As on any element, with the `cell` under the pointer.
 * @fires pointerup - As on any element, with the `cell` under the pointer.
 * @fires click - As on any element, with the `cell` under the pointer.
 * @csspart text - The invisible text that can be selected.
 */
export class AsciiCanvasElement extends DrawingElement {
  declare addEventListener: Listen<AsciiCanvasEventMap>;
  declare removeEventListener: Listen<AsciiCanvasEventMap>;

  constructor() {
    super();
    const addCell = (event: Event) => {
      const { clientX, clientY } = event as MouseEvent;
      let cell: CellPosition | null | undefined;
      Object.defineProperty(event, 'cell', { configurable: true, get: () => (cell ??= this.cellAt(clientX, clientY)) });
    };
    for (const type of POINTER_EVENTS) this.addEventListener(type, addCell, { capture: true, passive: true });
  }

  /** What `lightAt()` gives, for every cell in turn: three numbers each. It is good until the light changes. */
  get lightLevels(): Float32Array {
    return this.lighting.current(this.grid).levels;
  }

  /** The cell at a point of the window, or null. */
  cellAt(clientX: number, clientY: number): CellPosition | null {
    const size = this.box.pixelSize;
    if (!size) return null;
    return this.box.cellAt(clientX, clientY, this.layoutIn(size), this.grid);
  }

  /** The red, green and blue light on a cell, in linear: 1 shows its colours as written. None outside the grid. */
  lightAt(x: number, y: number): [red: number, green: number, blue: number] {
    const { grid } = this;
    if (!(x >= 0 && x < grid.cols && y >= 0 && y < grid.rows)) return [0, 0, 0];
    const { levels } = this.lighting.current(grid);
    const at = (Math.floor(y) * grid.cols + Math.floor(x)) * 3;
    return [levels[at], levels[at + 1], levels[at + 2]];
  }

  /** The grid as plain text: a line for each row, without the spaces at its end. */
  toText(): string {
    return gridToText(this.grid);
  }

  /** The grid as it is lit, with 24-bit colour escapes for a terminal. */
  toAnsi(): string {
    return writeAnsi(this.grid, this.#appearance());
  }

  /** The grid as it is lit, as one `<pre>` that needs no style sheet. */
  toHtml(): string {
    return writeHtml(this.grid, this.#appearance(), this.look.typeface);
  }

  /** The grid as it is lit, as an SVG file in the CSS font. */
  toSvg(): string {
    return writeSvg(this.grid, this.#appearance(), this.look.typeface);
  }

  #appearance(): Appearance {
    this.arrange();
    return { theme: this.look.theme, light: this.lighting.compute(this.grid) };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-ascii-canvas': AsciiCanvasElement;
  }
}
