import { BOLD, ITALIC, STRIKE, STYLES, UNDERLINE } from '../grid/cells.js';
import { BACKDROP_COLOR, CURRENT_COLOR, rgb, TRANSPARENT } from '../grid/colors.js';
import { indexedColor, TERMINAL_COLORS, VGA_COLORS } from './palettes.js';

/** What a cell is written with. */
export interface Look {
  readonly fg: number;
  readonly bg: number;
  readonly flags: number;
}

/** How a DOS screen differs from a terminal: bold means bright, and with iCE colours so does blink. */
export interface DosRules {
  readonly iceColors: boolean;
}

const DIM = 256;
const BLINK = 512;
const INVERSE = 1024;
const HIDDEN = 2048;

/** It can be read on a dark page and on a light one. */
const DIM_GREY = 0x808080;
const DIM_TRANSPARENCY = 0x60000000;

const SWITCH_ON: Record<number, number> = {
  1: BOLD,
  2: DIM,
  3: ITALIC,
  4: UNDERLINE,
  5: BLINK,
  6: BLINK,
  7: INVERSE,
  8: HIDDEN,
  9: STRIKE,
  21: UNDERLINE,
};
const SWITCH_OFF: Record<number, number> = {
  22: BOLD | DIM,
  23: ITALIC,
  24: UNDERLINE,
  25: BLINK,
  27: INVERSE,
  28: HIDDEN,
  29: STRIKE,
};

/** A place in the palette, a colour of its own, or the default. */
type Choice = { index: number } | { color: number } | undefined;

const byte = (value = 0) => Math.min(255, value);

/** Takes the rest of `38;5;n` or `38;2;r;g;b` off `values`. */
function takeExtended(values: number[]): Choice {
  const kind = values.shift();
  if (kind === 5) return { index: byte(values.shift()) };
  return kind === 2 ? { color: rgb(byte(values.shift()), byte(values.shift()), byte(values.shift())) } : undefined;
}

/** The colours and styles that SGR escapes choose. */
export class Pen {
  look: Look;
  readonly #dos: DosRules | undefined;
  #fg: Choice;
  #bg: Choice;
  #modes = 0;

  constructor(dos?: DosRules) {
    this.#dos = dos;
    this.look = this.#resolve();
  }

  /** Follows the parameters of one `ESC [ … m`. */
  select(parameters: string): void {
    const groups = parameters.split(';').map((group) => group.split(':').map(Number));
    const queue = groups.map(([first]) => first);
    while (queue.length > 0) {
      const [code, ...own] = groups[groups.length - queue.length];
      queue.shift();
      // The colon form may name a colour space before the channels.
      if (own.length > 4) own.splice(1, 1);
      this.#follow(code === 4 && own[0] === 0 ? 24 : code, own.length > 0 ? own : queue);
    }
    this.look = this.#resolve();
  }

  #follow(code: number, rest: number[]): void {
    const [tens, units] = [Math.floor(code / 10), code % 10];
    if (code === 0) [this.#fg, this.#bg, this.#modes] = [undefined, undefined, 0];
    else if (code === 58) takeExtended(rest);
    else if ([3, 4, 9, 10].includes(tens)) {
      const index = units + (tens > 4 ? 8 : 0);
      const choice = units < 8 ? { index } : units === 8 ? takeExtended(rest) : undefined;
      if (tens % 3 === 0) this.#fg = choice;
      else this.#bg = choice;
    } else this.#modes = (this.#modes | (SWITCH_ON[code] ?? 0)) & ~(SWITCH_OFF[code] ?? 0);
  }

  #resolve(): Look {
    const dos = this.#dos;
    const has = (mode: number) => (this.#modes & mode) !== 0;
    const colorOf = (choice: Choice, bright = false) => {
      if (!choice || 'color' in choice) return choice?.color;
      return indexedColor(choice.index + (bright && choice.index < 8 ? 8 : 0), dos ? VGA_COLORS : TERMINAL_COLORS);
    };
    let [front, back] = dos ? [this.#fg ?? { index: 7 }, this.#bg ?? { index: 0 }] : [this.#fg, this.#bg];
    if (has(INVERSE)) [front, back] = [back ?? { color: BACKDROP_COLOR }, front ?? { color: CURRENT_COLOR }];
    let fg = colorOf(front, dos && has(BOLD)) ?? CURRENT_COLOR;
    if (has(DIM)) fg = fg > 0xffffff ? DIM_GREY : DIM_TRANSPARENCY + fg;
    return {
      fg: has(HIDDEN) ? TRANSPARENT : fg,
      bg: colorOf(back, dos?.iceColors && has(BLINK)) ?? TRANSPARENT,
      flags: dos ? 0 : this.#modes & STYLES,
    };
  }
}
