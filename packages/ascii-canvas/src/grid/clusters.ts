import { FIRST_CLUSTER } from './cells.js';
import { lengthOf } from './unicode.js';

/** How many unused clusters may pile up before they are dropped. */
const SLACK = 4096;

/** Numbers the glyphs of one grid that have several code points. */
export class ClusterTable {
  readonly #numbers = new Map<string, number>();
  #limit = SLACK;

  constructor(readonly texts: string[]) {}

  find(text: string): number | undefined {
    return this.#numbers.get(text);
  }

  /** What `glyphs` should hold for one glyph's text. An accent gives the same glyph whether joined or apart. */
  add(text: string, glyphs: Uint32Array): number {
    if (this.#numbers.size >= this.#limit) this.#keepOnly(glyphs);
    const joined = text.normalize();
    const first = joined.codePointAt(0)!;
    const number = joined.length === lengthOf(first) ? first : this.#intern(joined);
    this.#numbers.set(text, number);
    return number;
  }

  #intern(text: string): number {
    const number = this.#numbers.get(text) ?? FIRST_CLUSTER + this.texts.push(text) - 1;
    this.#numbers.set(text, number);
    return number;
  }

  #keepOnly(glyphs: Uint32Array): void {
    const old = this.texts.splice(0);
    this.#numbers.clear();
    for (let at = 0; at < glyphs.length; at++) {
      if (glyphs[at] >= FIRST_CLUSTER) glyphs[at] = this.#intern(old[glyphs[at] - FIRST_CLUSTER] ?? '\ufffd');
    }
    this.#limit = this.texts.length * 2 + SLACK;
  }
}
