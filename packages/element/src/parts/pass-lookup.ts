import { definedPass, loadCode, type AnyPass } from '../../../core/src/index.js';

let findAny: ((name: string) => AnyPass) | undefined;

/** The pass with a name. The built-in passes are fetched the first time that a name is not one from `definePass`. */
export async function lookUpPass(name: string): Promise<AnyPass> {
  const defined = definedPass(name);
  if (defined) return defined;
  findAny ??= (await loadCode(import('../../../passes/src/index.js'), 'the built-in passes')).findPass;
  return findAny(name);
}
