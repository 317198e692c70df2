import {
  checkPass,
  definedPass,
  invalidValue,
  listOf,
  PassChain,
  RenderwrightError,
  type AnyPass,
  type FrameSource,
  type PassUse,
} from '../../core/src/index.js';
import * as builtIn from './built-in.js';

/** A pass or its name, alone or with parameters: `'bloom'`, `{ pass: 'bloom', params: { strength: 1 } }`. */
export type PassInput = string | AnyPass | { pass: string | AnyPass; params?: PassUse['params'] };

/** The pass with this name. One from `definePass` comes before a built-in one. */
export function findPass(name: string): AnyPass {
  const ours: AnyPass[] = Object.values(builtIn);
  const pass = definedPass(name) ?? ours.find((each) => each.name === name.trim().toLowerCase());
  if (pass) return pass;
  const remedy = `Define it with definePass(), or choose ${listOf(ours.map((each) => each.name))}.`;
  throw new RenderwrightError('unknown-pass', `There is no pass called "${name}". ${remedy}`);
}

function toUse(input: PassInput): PassUse {
  const use = input instanceof Object && 'pass' in input ? input : { pass: input };
  const pass = typeof use.pass === 'string' ? findPass(use.pass) : use.pass;
  checkPass(pass);
  return { ...use, pass };
}

/** A source with passes over it, with no element. A pass that cannot run fails the frame. */
export function withPasses(source: FrameSource, passes: readonly PassInput[]): FrameSource {
  if (!Array.isArray(passes)) throw invalidValue('passes', passes, 'an array, such as ["vintage"]');
  const settings = { source, passes: passes.map(toUse) };
  return new PassChain(() => settings);
}
