import { invalidValue, messageOf, nameOfFile, RenderwrightError, type FileInput } from '../../../core/src/index.js';
import type { Model } from '../nodes/model.js';
import { buildModel } from './build.js';
import { openFile } from './file.js';
import { Refusal } from './refusals.js';
import { checkSize, Resources, type LoadOptions } from './resources.js';

/** Errors that already say which file or decoder is at fault. */
const SELF_EXPLAINED = ['load-failed', 'decoder-failed'];

function explain(cause: unknown, input: FileInput): RenderwrightError {
  if (cause instanceof RenderwrightError && SELF_EXPLAINED.includes(cause.code)) return cause;
  const failure = `Could not load ${nameOfFile(input)}`;
  if (cause instanceof Refusal) return new RenderwrightError(cause.code, `${failure}: ${cause.message}`);
  const message = `${failure}: it is not valid glTF. ${messageOf(cause)} Export the model again.`;
  return new RenderwrightError('invalid-model', message, { cause });
}

/** Throws what `loadModel` would for a file of this size, so that its download can be given up early. */
export function checkModelSize(bytes: number, input: FileInput): void {
  try {
    checkSize(bytes);
  } catch (refusal) {
    throw explain(refusal, input);
  }
}

/**
 * Loads a .glb or .gltf from a URL, a File or a Blob. Each call gives a model of its own, to add to a scene. A texture
 * that is missing is named in the model's `warnings`, and any other fault rejects with a `RenderwrightError`.
 */
export async function loadModel(input: FileInput, options: LoadOptions = {}): Promise<Model> {
  if (!(input instanceof Blob || input instanceof URL || (typeof input === 'string' && input.trim()))) {
    throw invalidValue("loadModel()'s file", input, 'a URL, a File or a Blob');
  }
  const resources = new Resources(options);
  try {
    const model = await buildModel(await openFile(input, resources));
    resources.signal.throwIfAborted();
    options.onProgress?.(1);
    return model;
  } catch (thrown) {
    options.signal?.throwIfAborted();
    throw explain(thrown, input);
  } finally {
    resources.close();
  }
}
