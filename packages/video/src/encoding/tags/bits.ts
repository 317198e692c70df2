import type { Encoding } from '../encoding.js';

/** Primaries, transfer and matrix, as the three bytes of ITU-T H.273 that every codec uses. */
export const colorCodes = ({ colorSpace }: Encoding): number =>
  (1 << 16) | ((colorSpace.transfer === 'bt709' ? 1 : 13) << 8) | 1;

/** Copies a header field by field, so that some can be changed on the way. Headers are short, so bits are text. */
export class HeaderEditor {
  readonly #input: string;
  #at = 0;
  #output = '';

  constructor(bytes: Iterable<number>) {
    this.#input = Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('');
  }

  /** Reads a field, and leaves it out. */
  drop(bits: number): number {
    if (this.#at + bits > this.#input.length) throw new Error('its header is cut off');
    return parseInt(this.#input.slice(this.#at, (this.#at += bits)) || '0', 2);
  }

  put(bits: number, value: number): void {
    if (bits > 0) this.#output += value.toString(2).padStart(bits, '0');
  }

  keep(bits: number): number {
    const value = this.drop(bits);
    this.put(bits, value);
    return value;
  }

  /** Keeps an exponential Golomb number. */
  keepGolomb(): number {
    let zeros = 0;
    while (!this.keep(1)) zeros++;
    return 2 ** zeros - 1 + this.keep(zeros);
  }

  putGolomb(value: number): void {
    this.put((value + 1).toString(2).length * 2 - 1, value + 1);
  }

  /** Ends the header with its stop bit. */
  finish(): number[] {
    return `${this.#output}1`.match(/.{1,8}/g)!.map((byte) => parseInt(byte.padEnd(8, '0'), 2));
  }
}

/** `bytes`, with `replacement` in place of those from `start` to `end`. */
export function spliced(bytes: Uint8Array, start: number, end: number, replacement: number[]): Uint8Array<ArrayBuffer> {
  const result = new Uint8Array(bytes.length - (end - start) + replacement.length);
  result.set(bytes.subarray(0, start));
  result.set(replacement, start);
  result.set(bytes.subarray(end), start + replacement.length);
  return result;
}
