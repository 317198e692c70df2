import { RenderwrightError } from '../errors.js';
import { parseColor, type ColorInput, type Rgba } from '../values/color.js';
import {
  choiceParser,
  invalidValue,
  kebabCase,
  listOf,
  numberParser,
  parseBoolean,
  vectorParser,
  type NumberRules,
  type Parser,
} from '../values/parsers.js';

/** An image's URL or Blob, or a picture that the browser already has. */
export type TextureInput = string | ImageBitmapSource;

/** One parameter of a pass: its attribute, validation, type, uniform and control. */
export type Param = { readonly description?: string } & (
  | ({ readonly type: 'float' | 'int'; readonly default: number } & Pick<NumberRules, 'min' | 'max'>)
  | { readonly type: 'bool'; readonly default: boolean }
  | { readonly type: 'color'; readonly default: ColorInput }
  | { readonly type: 'vec2' | 'vec3' | 'vec4'; readonly default: readonly number[] }
  | { readonly type: 'choice'; readonly options: readonly string[]; readonly default: string }
  | { readonly type: 'texture'; readonly default?: TextureInput }
  | { readonly type: 'custom'; readonly parse: Parser<unknown>; readonly default?: unknown }
);

export type Params = Readonly<Record<string, Param>>;

interface ValueByType {
  float: number;
  int: number;
  bool: boolean;
  color: Rgba;
  vec2: number[];
  vec3: number[];
  vec4: number[];
  texture: TextureInput | undefined;
}

type ValueOf<P extends Param> = P extends { options: readonly (infer Option)[] }
  ? Option
  : P extends { parse: Parser<infer Value> }
    ? Value | (P extends { default: unknown } ? never : undefined)
    : ValueByType[P['type'] & keyof ValueByType];

/** The checked values of a pass's parameters. */
export type ParamValues<P extends Params> = { readonly [Name in keyof P]: ValueOf<P[Name]> };

const parseTexture: Parser<TextureInput> = (value, name) => {
  if (typeof value === 'string' || value instanceof URL) return String(value);
  if (value instanceof Blob || (value instanceof Object && 'width' in value)) return value as TextureInput;
  throw invalidValue(name, value, "an image's URL or Blob, or an image, canvas or video");
};

/** An amount can also be switched: off is 0, and on is the default. */
function amountParser(param: NumberRules & { default: number }): Parser<number> {
  const parse = numberParser({ ...param, units: { px: 1, '%': 0.01 } });
  const switches = new Map<unknown, number>();
  for (const off of [false, 'false', 'off']) switches.set(off, 0);
  for (const on of [true, 'true', 'on', '']) switches.set(on, param.default);
  return (value, name) => parse(switches.get(value) ?? value, name);
}

function parserFor(param: Param): Parser<unknown> {
  switch (param.type) {
    case 'float':
      return amountParser(param);
    case 'int':
      return numberParser({ ...param, whole: true, units: { px: 1 } });
    case 'bool':
      return parseBoolean;
    case 'color':
      return parseColor;
    case 'vec2':
    case 'vec3':
    case 'vec4':
      return vectorParser(Number(param.type[3]));
    case 'choice':
      return choiceParser(param.options);
    case 'texture':
      return parseTexture;
    case 'custom':
      return param.parse;
    default: {
      const types = ['float', 'int', 'bool', 'color', 'vec2', 'vec3', 'vec4', 'choice', 'texture', 'custom'];
      return (_, name) => choiceParser(types)((param as Param).type, `The type of ${name}`);
    }
  }
}

/**
 * Checks the values given for a pass, by name or by attribute, and fills in the defaults. A wrong one goes to
 * `onError`, which by default throws, and then counts as not given.
 */
export function resolveParams(
  { name: pass, params = {} }: { name: string; params?: Params },
  given: Readonly<Record<string, unknown>> = {},
  onError: (error: unknown) => void = (error) => {
    throw error;
  },
): Record<string, unknown> {
  const names = Object.keys(params);
  const parse = (name: string, value: unknown) =>
    parserFor(params[name])(value, `The "${pass}" pass's ${kebabCase(name)}`);
  const values: Record<string, unknown> = {};
  for (const [name, param] of Object.entries(params)) {
    const optional = param.default === undefined && (param.type === 'texture' || param.type === 'custom');
    values[name] = optional ? undefined : parse(name, param.default);
  }

  for (const [key, value] of Object.entries(given)) {
    // HTML lowers the case of attributes, so `keyColor` may arrive as `key-color` or `keycolor`.
    const name = names.find((each) => [each, kebabCase(each), each.toLowerCase()].includes(key));
    try {
      if (name && value != null) values[name] = parse(name, value);
      if (name) continue;
      const remedy = names.length > 0 ? `Choose from ${listOf(names.map(kebabCase))}` : 'It takes none';
      throw new RenderwrightError('invalid-value', `The "${pass}" pass has no parameter "${key}". ${remedy}.`);
    } catch (error) {
      onError(error);
    }
  }
  return values;
}
