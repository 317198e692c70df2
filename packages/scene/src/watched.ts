import {
  invalidValue,
  Listeners,
  numberParser,
  parseColor,
  RenderwrightError,
  vectorParser,
  type Parser,
} from '../../core/src/index.js';

/** Three numbers, or four for a quaternion. They are read frozen: assign a new list to change one. */
export type Vector = readonly number[];

/** Something that says when it changes. */
export abstract class Watched {
  /** Grows with every change. */
  version = 0;
  #listeners: Listeners | undefined;

  /** Calls back at each change. Returns the function that stops it. */
  subscribe(changed: () => void): () => void {
    return (this.#listeners ??= new Listeners()).add(changed);
  }

  protected changed(): void {
    this.version++;
    this.#listeners?.notify();
  }

  /** Sets the options that are given. Every class calls it last in its constructor, with the ones it has not taken. */
  protected configure(options: object): void {
    for (const [name, value] of Object.entries(options)) {
      if (!(name in this))
        throw new RenderwrightError('invalid-value', `There is no option "${name}". Check its spelling.`);
      if (value !== undefined) Object.assign(this, { [name]: value as unknown });
    }
  }
}

const isSame = (a: unknown, b: unknown) =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => item === b[at]));

/** Makes a field of a `Watched` check what it is given, and announce a new value. */
export function watched(parse: Parser<unknown> = (value) => value) {
  return (prototype: Watched, name: string): void => {
    const slot = Symbol(name);
    type Host = Record<symbol, unknown> & { changed(): void };
    Object.defineProperty(prototype, name, {
      get(this: Host) {
        return this[slot];
      },
      set(this: Host, given: unknown) {
        const value = parse(given, name);
        if (isSame(value, this[slot])) return;
        this[slot] = Array.isArray(value) ? Object.freeze([...(value as unknown[])]) : value;
        this.changed();
      },
    });
  };
}

export const optional =
  <T>(parse: Parser<T>): Parser<T | undefined> =>
  (value, name) =>
    value == null ? undefined : parse(value, name);

export const instanceOf =
  <T>(type: abstract new (...args: never[]) => T, expected: string): Parser<T> =>
  (value, name) => {
    if (value instanceof type) return value;
    throw invalidValue(name, value, expected);
  };

export const parseNumber = numberParser();
export const parseAmount = numberParser({ min: 0 });
export const parseShare = numberParser({ min: 0, max: 1 });
export const parseVector = vectorParser(3);
export const parseOptionalColor = optional(parseColor);
export const parseDistance: Parser<number> = (value, name) => (value === Infinity ? value : parseAmount(value, name));
