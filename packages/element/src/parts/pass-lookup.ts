import { asError, definedPass, type AnyPass } from '../../../core/src/index.js';

let findAny: ((name: string) => AnyPass) | undefined;

/** The pass with a name. The built-in passes are fetched the first time that a name is not one from `definePass`. */
export async function lookUpPass(name: string): Promise<AnyPass> {
  const defined = definedPass(name);
  if (defined) return defined;
  try {
    findAny ??= (await import('../../../passes/src/index.js')).findPass;
  } catch (thrown) {
    throw asError(thrown, 'load-failed', 'Could not load the built-in passes');
  }
  return findAny(name);
}
