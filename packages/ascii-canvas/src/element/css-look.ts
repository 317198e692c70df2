import type { LitElement, ReactiveController } from 'lit';
import type { TileSheet } from '../glyphs/tile-sheet.js';
import { Typeface, type Font } from '../glyphs/typeface.js';
import { BOLD, ITALIC, type GlyphGridData } from '../grid/cells.js';
import { cellColor, DEFAULT_THEME, TRANSPARENT, type Theme } from '../grid/colors.js';
import { textOf } from '../grid/unicode.js';

const DEFAULT_FONT: Font = { family: 'monospace', size: 16, weight: '400', style: 'normal', letterSpacing: 0 };

/** Frames closer together than this are a run. */
const RUN_GAP_MS = 100;

function fontOf(style: CSSStyleDeclaration): Font {
  return {
    family: style.fontFamily,
    size: parseFloat(style.fontSize) || 1,
    weight: style.fontWeight,
    style: style.fontStyle,
    lineHeight: parseFloat(style.lineHeight) || undefined,
    letterSpacing: parseFloat(style.letterSpacing) || 0,
  };
}

function themeOf(style: CSSStyleDeclaration): Theme {
  const bg = cellColor(style.backgroundColor, 'background-color');
  // The page paints a translucent background already, and a second coat would darken it.
  return { fg: cellColor(style.color, 'color'), bg: bg > 0xffffff ? TRANSPARENT : bg };
}

/** The font and colours that CSS gives an element. No event says that they changed, so a probe inherits them. */
export class CssLook implements ReactiveController {
  /** It has a transition on each property, and the size of its text. */
  readonly probe = Object.assign(document.createElement('span'), { className: 'probe', ariaHidden: 'true' });
  theme = DEFAULT_THEME;
  sheet: TileSheet | undefined;
  readonly #host: LitElement;
  readonly #changed: () => void;
  #typeface: Typeface | undefined;
  #style: CSSStyleDeclaration | undefined;
  readonly #restyles = new MutationObserver(() => (this.#lastAsked = -Infinity));
  #lastAsked = -Infinity;
  #fontKey = '';
  #themeKey = '';
  #connection: AbortController | undefined;

  /** `changed` is called when the look may have changed. */
  constructor(host: LitElement, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
    this.probe.addEventListener('transitionend', (event) => {
      event.stopPropagation();
      changed();
    });
    this.#restyles.observe(host, { attributes: true });
    host.addController(this);
  }

  /** A new object whenever glyphs would come out differently. */
  get typeface(): Typeface {
    return (this.#typeface ??= new Typeface(DEFAULT_FONT, this.sheet));
  }

  /**
   * Whether a frame must read the styles before it is drawn. That costs as much as the rest of a frame, so in a run of
   * frames it is left to the probe, which tells a frame later, unless the element itself was restyled.
   */
  needsReading(): boolean {
    const [before, now] = [this.#lastAsked, performance.now()];
    this.#lastAsked = now;
    return now - before > RUN_GAP_MS || this.#restyles.takeRecords().length > 0;
  }

  /** Reads the styles again, and returns whether they changed. Out of the page, it keeps those it had. */
  refresh(): boolean {
    const style = (this.#style ??= getComputedStyle(this.#host));
    const { color, backgroundColor, fontFamily } = style;
    const font = fontFamily ? fontOf(style) : this.typeface.font;
    const { fonts } = this.#host.ownerDocument;
    const isUsed = ({ family, status }: FontFace) =>
      status === 'loaded' && font.family.toLowerCase().includes(family.toLowerCase().replace(/^["']|["']$/g, ''));
    const fontKey = JSON.stringify([font, fonts.size && [...fonts].filter(isUsed).length]);
    const themeKey = fontFamily ? color + backgroundColor : this.#themeKey;

    const isNewFont = fontKey !== this.#fontKey || this.#typeface?.sheet !== this.sheet;
    const isNewTheme = themeKey !== this.#themeKey;
    if (isNewFont) this.#typeface = new Typeface(font, this.sheet);
    if (isNewTheme) this.theme = themeOf(style);
    this.#fontKey = fontKey;
    this.#themeKey = themeKey;
    return isNewFont || isNewTheme;
  }

  /** Waits for the web fonts that a grid and some more text need. A font that fails leaves its fallback. */
  async loadFonts(grid: GlyphGridData, more: string): Promise<void> {
    const { fonts } = this.#host.ownerDocument;
    if (fonts.size === 0) return;
    const text = `M${more}${[...new Set(grid.glyphs)].map((glyph) => textOf(glyph, grid.clusters)).join('')}`;
    const styles = new Set(grid.flags.map((flags) => flags & (BOLD | ITALIC))).add(0);
    await Promise.allSettled([...styles].map((each) => fonts.load(this.typeface.cssFont(16, each), text)));
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    this.#host.ownerDocument.fonts.addEventListener('loadingdone', this.#changed, { signal });
    // The answer may resize the element, which an observer's own callback must not do.
    const resizes = new ResizeObserver(() => setTimeout(this.#changed));
    resizes.observe(this.probe);
    signal.onabort = () => resizes.disconnect();
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }
}
