import { RenderwrightError } from '../errors.js';
import { choiceParser, invalidValue } from '../values/parsers.js';
import { Listeners } from '../waiting.js';
import { isLinear, paramsOf, stageOf, STAGES, type AnyPass, type createPass } from './definition.js';
import { resolveParams } from './params.js';

/** Attributes that mean something else on `<rw-pass>`. */
const RESERVED = ['name', 'disabled', 'params', 'id', 'class', 'style', 'slot', 'hidden'];

interface Registry {
  passes: Map<string, AnyPass>;
  listeners: Listeners;
}

/** One for the page, so that a pass defined through a second copy of the SDK reaches the first copy's elements. */
function registry(): Registry {
  const page = globalThis as unknown as Record<symbol, Registry | undefined>;
  return (page[Symbol.for('renderwright.passes')] ??= { passes: new Map(), listeners: new Listeners() });
}

/** Refuses a pass that cannot work, before anything is drawn. */
export function checkPass(pass: AnyPass): void {
  if (!/^[a-z][\w-]*$/i.test(pass?.name ?? '')) throw invalidValue("A pass's name", pass?.name, 'a word like "tint"');
  const refuse = (fault: string) => new RenderwrightError('invalid-pass', `The "${pass.name}" pass ${fault}.`);
  const stage = choiceParser(STAGES)(stageOf(pass), `The "${pass.name}" pass's stage`);
  const forms = (['glsl', 'render', 'parts'] as const).filter((form) => pass[form] !== undefined);
  if (forms.length !== 1) throw refuse('needs exactly one of glsl, render() and parts()');
  if (pass.glsl && (stage === 'light' || stage === 'output')) throw refuse(`needs render() in the ${stage} stage`);
  if (pass.glsl && !/\bshade\b/.test(pass.glsl)) throw refuse('must define vec4 shade(vec4 color, vec2 uv)');
  if (pass.premultiplied && isLinear(pass)) throw refuse('cannot be both linear and premultiplied');
  const misnamed = Object.keys(paramsOf(pass)).find((name) => RESERVED.includes(name) || !/^[a-z]\w*$/i.test(name));
  if (misnamed) throw refuse(`cannot call a parameter "${misnamed}". Use a GLSL name that <rw-pass> does not use`);
  resolveParams(pass);
}

/** Checks a pass and gives HTML its name. Elements that already name it draw again, also when it is replaced. */
export const definePass: typeof createPass = (pass) => {
  checkPass(pass);
  registry().passes.set(pass.name.toLowerCase(), pass);
  registry().listeners.notify();
  return pass;
};

export const definedPass = (name: string): AnyPass | undefined => registry().passes.get(name.trim().toLowerCase());

/** Calls back whenever a pass is defined. Returns the function that stops it. */
export const onPassDefined = (listener: () => void): (() => void) => registry().listeners.add(listener);
