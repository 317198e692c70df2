import { html, type TemplateResult } from 'lit';
import type { Size } from '../../../core/src/index.js';
import { sheetFor } from '../../../element/src/index.js';
import type { Layout } from '../draw/layout.js';
import type { GridSize } from '../grid/cells.js';

/** A cell's column and row. */
export interface CellPosition {
  readonly x: number;
  readonly y: number;
}

/** Browsers round lengths down to a 64th of a pixel, which could cost every cell a whole one. */
const LAYOUT_SLACK_PX = 0.01;

function corner(left: string, top: string): HTMLElement {
  const element = Object.assign(document.createElement('span'), { className: 'corner' });
  Object.assign(element.style, { left, top });
  return element;
}

/** The element's content box: the size that it takes when CSS gives it none, the size that it has, and where it is. */
export class Box {
  /** In device pixels. */
  natural: Size = { width: 0, height: 0 };
  readonly #host: HTMLElement;
  readonly #corners = [corner('0', '0'), corner('100%', '0'), corner('0', '100%')];
  #rules = '';
  #sheet: CSSStyleSheet | undefined;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  /** In device pixels, and never more than the browser snaps it to. Undefined when it takes no room. */
  get pixelSize(): Size | undefined {
    if (this.#host.clientWidth === 0 || this.#host.clientHeight === 0) return undefined;
    const style = getComputedStyle(this.#host);
    const side = (length: 'width' | 'height', edges: string[]) => {
      const insets = edges.flatMap((edge) => [`padding-${edge}`, `border-${edge}-width`]);
      const inset =
        style.boxSizing === 'border-box' ? insets.map((name) => parseFloat(style.getPropertyValue(name))) : [];
      return Math.floor(inset.reduce((rest, each) => rest - each, parseFloat(style[length])) * devicePixelRatio + 0.1);
    };
    return { width: side('width', ['left', 'right']), height: side('height', ['top', 'bottom']) };
  }

  /** Sets the size that CSS may overrule, in device pixels. */
  setNatural(size: Size): void {
    this.natural = size;
    const exact = size.width / devicePixelRatio;
    const width = `${Number.isInteger(exact) ? exact : exact + LAYOUT_SLACK_PX}px`;
    const rules = `:host{width:min(${width},100%);aspect-ratio:${size.width}/${size.height};contain-intrinsic-width:${width}}`;
    const sheets = this.#host.shadowRoot?.adoptedStyleSheets;
    if (!this.#sheet || !sheets?.includes(this.#sheet)) {
      this.#sheet = sheetFor(this.#host, rules);
      if (this.#sheet) sheets?.push(this.#sheet);
    } else if (rules !== this.#rules) this.#sheet.replaceSync(rules);
    this.#rules = rules;
  }

  /** Three corners tell where a point is under any flat transform, of the element or of those around it. */
  cellAt(clientX: number, clientY: number, layout: Layout, { cols, rows }: GridSize): CellPosition | null {
    const [origin, right, bottom] = this.#corners.map((each) => each.getBoundingClientRect());
    const cross = (a: { x: number; y: number }, b: { x: number; y: number }) =>
      (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
    const point = { x: clientX, y: clientY };
    const across = cross(point, bottom) / cross(right, bottom);
    const down = cross(right, point) / cross(right, bottom);
    if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) return null;
    const x = Math.floor(((across * layout.width - layout.left) * cols) / (layout.cols * layout.cell.width) + 1e-6);
    const y = Math.floor(((down * layout.height - layout.top) * rows) / (layout.rows * layout.cell.height) + 1e-6);
    return x >= 0 && x < cols && y >= 0 && y < rows ? { x, y } : null;
  }

  render(content: unknown): TemplateResult {
    return html`<div class="layers"><div class="box">${this.#corners}${content}</div></div>`;
  }
}
