import { RenderwrightError } from '../errors.js';

/** Turns a value, as typed in HTML or given in code, into a checked one. `name` is what the error calls it. */
export type Parser<T> = (value: unknown, name: string) => T;

function show(value: unknown): string {
  if (typeof value === 'string') return `"${value.length > 60 ? `${value.slice(0, 60)}…` : value}"`;
  if (Array.isArray(value)) return `[${value.slice(0, 8).join(', ')}]`;
  if (value instanceof Object && 'localName' in value) return `a <${String(value.localName)}>`;
  return value instanceof Object ? `a value of type ${value.constructor.name}` : String(value);
}

/** The error for a wrong value: "`name` must be `expected`, but it is …". */
export function invalidValue(name: string, value: unknown, expected: string): RenderwrightError {
  return new RenderwrightError('invalid-value', `${name} must be ${expected}, but it is ${show(value)}.`);
}

export interface NumberRules {
  min?: number;
  max?: number;
  /** A bound that the number must exceed. */
  above?: number;
  whole?: boolean;
  /** Suffixes that may follow the number, in lower case, each with its factor: `{ s: 1, ms: 0.001 }`. */
  units?: Record<string, number>;
}

const NUMBER_AND_UNIT = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\S*)$/;

function readNumber(value: unknown, units: Record<string, number>): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  const [, digits, unit] = NUMBER_AND_UNIT.exec(value.trim().toLowerCase().replace('−', '-')) ?? [];
  return Number(digits) * (unit ? units[unit] : 1);
}

function describeNumber({ min, max, above, whole }: NumberRules): string {
  const kind = whole ? 'a whole number' : 'a number';
  if (min !== undefined && max !== undefined) return `${kind} from ${min} to ${max}`;
  const lower = above === undefined ? min !== undefined && `of at least ${min}` : `above ${above}`;
  const bounds = [lower, max !== undefined && `of at most ${max}`].filter(Boolean).join(' and ');
  return `${kind} ${bounds}`.trim();
}

export function numberParser(rules: NumberRules = {}): Parser<number> {
  const { min = -Infinity, max = Infinity, above = -Infinity, whole, units = {} } = rules;
  return (value, name) => {
    const number = readNumber(value, units);
    const inRange = number >= min && number <= max && number > above;
    if (inRange && (whole ? Number.isInteger(number) : Number.isFinite(number))) return number;
    const hint = /^\s*-?\d+,\d+\s*$/.test(String(value)) ? ', written with a decimal point and no comma' : '';
    throw invalidValue(name, value, describeNumber(rules) + hint);
  };
}

/** A length of time in seconds: `5`, `5s`, `250ms`, `2min`. */
export const parseSeconds = numberParser({ above: 0, units: { s: 1, sec: 1, ms: 0.001, min: 60, h: 3600 } });

/** A side of a picture: `640` or `640px`. */
export const parsePixels = numberParser({ min: 1, whole: true, units: { px: 1 } });

/** An attribute that is present and empty counts as true, as in HTML; `"false"` is taken at its word. */
export const parseBoolean: Parser<boolean> = (value, name) => {
  const text = String(value).trim().toLowerCase();
  if (['', 'true', 'on', 'yes', '1'].includes(text) || name.endsWith(` ${text}`)) return true;
  if (['false', 'off', 'no', '0'].includes(text)) return false;
  throw invalidValue(name, value, 'true or false');
};

export const parseText: Parser<string> = (value, name) => {
  if (typeof value === 'string' || value instanceof URL) return String(value);
  throw invalidValue(name, value, 'text');
};

/** "a, b or c". */
export const listOf = (items: readonly string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(items);

/** One of `options`, in any letter case. */
export function choiceParser<const Option extends string>(options: readonly Option[]): Parser<Option> {
  return (value, name) => {
    const typed = String(value).trim().toLowerCase();
    const chosen = options.find((option) => option.toLowerCase() === typed);
    if (chosen === undefined) throw invalidValue(name, value, listOf(options.map((option) => `"${option}"`)));
    return chosen;
  };
}

/** The items of `"1 2 3"`, `"1,2,3"`, `"[1, 2, 3]"` or an array. */
export function splitList(value: unknown): unknown[] {
  if (typeof value === 'string') return value.match(/[^\s,;[\]()]+/g) ?? [];
  return value instanceof Object && 'length' in value ? Array.from(value as ArrayLike<unknown>) : [value];
}

export function vectorParser(length: number, units: Record<string, number> = {}): Parser<number[]> {
  return (value, name) => {
    const numbers = splitList(value).map((item) => readNumber(item, units));
    if (numbers.length === length && numbers.every(Number.isFinite)) return numbers;
    throw invalidValue(name, value, `${length} numbers, such as "${[1, 2, 3, 4].slice(0, length).join(' ')}"`);
  };
}

/** The attribute for a property: `keyColor` gives `key-color`. */
export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
