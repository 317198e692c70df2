import { invalidValue, parseColor, type ColorInput, type Rgba } from '../../../core/src/index.js';

/** As a background, it shows the element's CSS `background-color`. */
export const TRANSPARENT = 0xff000000;
/** Stands for the element's CSS `color`. */
export const CURRENT_COLOR = 0xffffffff;

/** Stands for what the element's text is seen against, as inverse text needs. */
export const BACKDROP_COLOR = 0xfffffffe;

/** The colours that `CURRENT_COLOR` and `TRANSPARENT` show. */
export interface Theme {
  readonly fg: number;
  readonly bg: number;
}

export const DEFAULT_THEME: Theme = { fg: 0xcccccc, bg: 0x000000 };

export const rgb = (red: number, green: number, blue: number): number => (red << 16) | (green << 8) | blue;

export const alphaOf = (color: number): number => 255 - (color >>> 24);

export const luma = (red: number, green: number, blue: number) => 0.299 * red + 0.587 * green + 0.114 * blue;
export const lumaOf = (color: number) => luma((color >> 16) & 255, (color >> 8) & 255, color & 255);

/** What the glyphs are seen against. Behind a clear element, that is taken to be the opposite of its text. */
export const backdropOf = ({ fg, bg }: Theme) => (alphaOf(bg) > 127 ? bg & 0xffffff : lumaOf(fg) < 128 ? 0xffffff : 0);

const toByte = (share: number) => Math.round(share * 255);

function pack(color: Rgba): number {
  const alpha = toByte(color[3]);
  if (alpha === 0) return TRANSPARENT;
  return (((255 - alpha) << 24) | rgb(toByte(color[0]), toByte(color[1]), toByte(color[2]))) >>> 0;
}

/** Any colour as a grid holds it. `name` is what an error calls it. */
export function cellColor(color: ColorInput, name: string): number {
  if (typeof color === 'number') {
    if (color >>> 0 === color) return color;
    throw invalidValue(name, color, 'a whole number such as 0xffcc00, or a CSS colour');
  }
  return color === 'currentColor' || color === 'currentcolor' ? CURRENT_COLOR : pack(parseColor(color, name));
}

/** `top` laid over `under`, as CSS does it. */
export function over(top: number, under: number): number {
  const above = alphaOf(top);
  if (above === 0) return under;
  if (above === 255) return top;
  const below = (alphaOf(under) * (255 - above)) / 255;
  let color = (255 - Math.round(above + below)) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((top >> shift) & 255) * above + ((under >> shift) & 255) * below;
    color |= Math.round(sum / (above + below)) << shift;
  }
  return color >>> 0;
}

/** A cell's colour with the theme's in the place of `CURRENT_COLOR`, laid over what is behind it. */
export function shownColor(color: number, behind: number, theme: Theme): number {
  if (color === BACKDROP_COLOR) return backdropOf(theme);
  return over(color === CURRENT_COLOR ? theme.fg : color, behind);
}
