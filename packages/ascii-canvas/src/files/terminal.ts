import { RenderwrightError } from '../../../core/src/index.js';
import { SPACE, STRIKE, UNDERLINE } from '../grid/cells.js';
import { TRANSPARENT } from '../grid/colors.js';
import { GlyphGrid, type GlyphInput } from '../grid/glyph-grid.js';
import { checkGridSize, MAX_CELLS } from '../grid/limits.js';
import { glyphAt, nextTabStop } from '../grid/print.js';
import { glyphEnd, widthAt } from '../grid/unicode.js';
import { Pen, type DosRules, type Look } from './pen.js';

export interface TerminalOptions {
  /** What an error calls the text. */
  readonly name: string;
  /** The width to wrap at. Without it, the grid is as wide as the longest line. */
  readonly cols?: number;
  readonly dos?: DosRules;
}

/** Erasing takes few bytes and much work, so a short file could otherwise keep the page busy for minutes. */
const MAX_ERASED_CELLS = MAX_CELLS * 4;

/* eslint-disable no-control-regex -- Escapes are made of control characters. */
/** A control sequence; a string such as a title or a link; or any other escape. Each may be cut off. */
const ESCAPE = /\x1b(?:\[([0-?]{0,256})[0-?]*[ -/]*([@-~]?)|[\]PX^_][^\x07\x1b\n]*\x07?|[ -/]*([0-~]?))/y;
/* eslint-enable no-control-regex */

/** A screen that grows as it is written, and follows ANSI escapes. */
class Terminal {
  readonly #options: TerminalOptions;
  readonly #pen: Pen;
  readonly #blank: Look;
  readonly #grid: GlyphGrid;
  #used = { cols: 1, rows: 1 };
  #saved = [0, 0];
  #erased = 0;
  #x = 0;
  #y = 0;

  constructor(options: TerminalOptions) {
    this.#options = options;
    this.#pen = new Pen(options.dos);
    this.#blank = this.#pen.look;
    this.#grid = new GlyphGrid(1, 1);
    this.#grid.clear(this.#blank.fg, this.#blank.bg);
    this.#reach(options.cols ?? 1, 1);
  }

  play(text: string): GlyphGrid {
    const { cols = Infinity, dos } = this.#options;
    for (let at = 0, end; at < text.length; at = end) {
      // DOS wraps as soon as a line is full, and a terminal only when more text follows.
      if (dos && this.#x >= cols) this.#newLine();
      if (text[at] === '\x1b') {
        ESCAPE.lastIndex = at;
        const [whole, parameters, command, short] = ESCAPE.exec(text)!;
        end = at + whole.length;
        if (short === '7' || short === '8') this.#control('', short === '7' ? 's' : 'u');
        else if (command && /^[\d;:]*$/.test(parameters)) this.#control(parameters, command);
        continue;
      }
      end = glyphEnd(text, at);
      const width = widthAt(text, at, end);
      if (width > 0) this.#write(glyphAt(text, at, end), width);
      else if (text[at] === '\n' || text[at] === '\v' || text[at] === '\f') this.#newLine();
      else if (text[at] === '\r') this.#x = 0;
      else if (text[at] === '\t' && this.#x < cols) this.#moveTo(nextTabStop(this.#x), this.#y);
      else if (text[at] === '\b') this.#moveTo(this.#x - 1, this.#y);
    }
    this.#grid.resize(this.#used.cols, this.#used.rows);
    return this.#grid;
  }

  #control(parameters: string, command: string): void {
    if (command === 'm') return this.#pen.select(parameters);
    const [first = 0, second = 0, ...rest] = parameters.split(';').map((value) => parseInt(value) || 0);
    const count = first || 1;
    const [x, y] = [this.#x, this.#y];
    switch (command) {
      case 'A':
        return this.#moveTo(x, y - count);
      case 'B':
        return this.#moveTo(x, y + count);
      case 'C':
        return this.#moveTo(x + count, y);
      case 'D':
        return this.#moveTo(x - count, y);
      case 'E':
        return this.#moveTo(0, y + count);
      case 'F':
        return this.#moveTo(0, y - count);
      case 'G':
        return this.#moveTo(count - 1, y);
      case 'd':
        return this.#moveTo(x, count - 1);
      case 'H':
      case 'f':
        return this.#moveTo(second - 1, count - 1);
      case 's':
        return void (this.#saved = [x, y]);
      case 'u':
        return this.#moveTo(this.#saved[0], this.#saved[1]);
      case 'X':
        return this.#erase(x, x + count, y, y + 1);
      case 'K':
        return this.#eraseLine(first);
      case 'J':
        return this.#eraseScreen(first);
      case 't':
        // PabloDraw's 24-bit colour.
        if (this.#options.dos && rest.length === 2) this.#pen.select([first ? 38 : 48, 2, second, ...rest].join(';'));
    }
  }

  #newLine(): void {
    this.#moveTo(0, this.#y + 1);
  }

  #moveTo(x: number, y: number): void {
    const { cols = Infinity, dos, name } = this.#options;
    this.#x = Math.max(0, Math.min(x, dos ? cols : cols - 1));
    this.#y = Math.max(0, y);
    checkGridSize(this.#x || 1, this.#y, name);
  }

  #write(glyph: GlyphInput, width: number): void {
    const { cols = Infinity } = this.#options;
    const { fg, bg, flags } = this.#pen.look;
    // Spaces that nobody can see must not make the grid larger, so they wrap only once text follows them.
    const isUnseen = glyph === SPACE && bg === TRANSPARENT && (flags & (UNDERLINE | STRIKE)) === 0;
    while (!isUnseen && this.#x > 0 && this.#x + width > cols) {
      const carried = Math.max(0, this.#x - cols);
      this.#newLine();
      this.#x = carried;
    }
    if (!isUnseen) this.#reach(Math.min(cols, this.#x + width), this.#y + 1);
    this.#grid.put(this.#x, this.#y, glyph, fg, bg, flags);
    this.#x += width;
  }

  /** Makes room for this much, and for more to come. */
  #reach(neededCols: number, neededRows: number): void {
    if (neededCols <= this.#used.cols && neededRows <= this.#used.rows) return;
    const [cols, rows] = [Math.max(neededCols, this.#used.cols), Math.max(neededRows, this.#used.rows)];
    checkGridSize(cols, rows, this.#options.name);
    this.#used = { cols, rows };
    const grid = this.#grid;
    const [oldCols, oldRows] = [grid.cols, grid.rows];
    if (cols <= oldCols && rows <= oldRows) return;
    const roomy = (side: number) => 2 ** Math.ceil(Math.log2(side));
    // Near the limit, the spare room is shared between the two sides.
    const spare = Math.sqrt(MAX_CELLS / (cols * rows));
    const [wide, high] = [cols, rows].map((side) => Math.min(roomy(side), Math.floor(side * spare)));
    grid.resize(wide, high);
    if (!this.#options.dos) return;
    grid.fill(oldCols, 0, Infinity, oldRows, SPACE, this.#blank.fg, this.#blank.bg);
    grid.fill(0, oldRows, Infinity, Infinity, SPACE, this.#blank.fg, this.#blank.bg);
  }

  /** 0 erases from the cursor on, 1 up to it, and 2 all. */
  #eraseLine(part: number): void {
    this.#erase(part === 0 ? this.#x : 0, part === 1 ? this.#x + 1 : Infinity, this.#y, this.#y + 1);
  }

  #eraseScreen(part: number): void {
    if (part > 2) return;
    this.#eraseLine(part);
    this.#erase(0, Infinity, part === 0 ? this.#y + 1 : 0, part === 1 ? this.#y : Infinity);
    if (part === 2 && this.#options.dos) this.#moveTo(0, 0);
  }

  #erase(left: number, right: number, top: number, bottom: number): void {
    const width = Math.max(0, Math.min(right, this.#used.cols) - left);
    const height = Math.max(0, Math.min(bottom, this.#used.rows) - top);
    if ((this.#erased += width * height) > MAX_ERASED_CELLS) {
      const fault = `${this.#options.name} erases over ${MAX_ERASED_CELLS.toLocaleString('en')} cells`;
      throw new RenderwrightError('too-large', `${fault}, as a long animation does. Save one screen of it.`);
    }
    const { fg, bg } = this.#blank;
    this.#grid.fill(left, top, width, height, SPACE, fg, this.#options.dos ? bg : this.#pen.look.bg, 0);
  }
}

/** Opens text, with or without escapes. */
export function playTerminal(text: string, options: TerminalOptions): GlyphGrid {
  // Among line feeds, a lone return starts its line again, as in a progress bar. Without any, it is the line break.
  return new Terminal(options).play(text.includes('\n') ? text : text.replaceAll('\r', '\n'));
}
