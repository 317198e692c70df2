import { RenderwrightError } from '../../../core/src/index.js';

/** What a model may hold. Each is past what browsers and graphics cards handle well. */
export const LIMITS = {
  /** In one file, and in all that its compressed parts and accessors unpack to. */
  bytes: 2_000_000_000,
  vertices: 50_000_000,
  /** Primitives, counted once for each node that shows them. */
  meshes: 1_000_000,
  textureSide: 16_384,
  nodeDepth: 1_000,
};

/** Why a model cannot be shown: the rest of a sentence that starts "Could not load the file: ". */
export class Refusal extends RenderwrightError {}

export const damaged = (fault: string): Refusal => new Refusal('invalid-model', `${fault}. Export the model again.`);

export const unsupported = (fault: string): Refusal => new Refusal('unsupported-model', fault);

/** Refuses an `amount` of something that is past its limit. `what` has a `#` where the amount goes. */
export function checkLimit(limit: keyof typeof LIMITS, amount: number, what: string, remedy: string): void {
  if (!(amount > LIMITS[limit])) return;
  const [found, allowed] = [amount, LIMITS[limit]].map((number) => number.toLocaleString('en'));
  throw new Refusal('model-too-large', `${what.replace('#', found)}, and the limit is ${allowed}. ${remedy}.`);
}

/** An item of one of the file's lists, which must be there. */
export function itemOf<Item>(list: readonly Item[] | undefined, index: number, kind: string): Item {
  const item = list?.[index];
  if (item == null) throw damaged(`it refers to ${kind} ${index}, which it does not have`);
  return item;
}
