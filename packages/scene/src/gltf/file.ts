import { nextTask, type FileInput } from '../../../core/src/index.js';
import { Accessors } from './accessors.js';
import { readViews } from './buffers.js';
import { openContainer, type Bytes } from './container.js';
import type { Resources } from './resources.js';
import type { Gltf } from './schema.js';

/** How long building may hold the main thread before it lets the page draw. */
const SLICE_MS = 12;

/** A model's JSON and buffers, fetched and checked: what every part of the loader reads from. */
export interface GltfFile {
  readonly json: Gltf;
  readonly views: Bytes[];
  readonly accessors: Accessors;
  readonly resources: Resources;
  /** What is wrong, but does not stop the model from showing. */
  readonly warnings: Error[];
  /** Waits a task if this one has run for long, and throws once the load is aborted. */
  readonly pace: () => Promise<void>;
}

export async function openFile(input: FileInput, resources: Resources): Promise<GltfFile> {
  const { json, binary } = openContainer(await resources.model(input));
  const views = await readViews(json, binary, resources);
  let sliceStart = performance.now();
  const pace = async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTask();
    resources.signal.throwIfAborted();
    sliceStart = performance.now();
  };
  return { json, views, accessors: new Accessors(json, views, resources), resources, warnings: [], pace };
}

/** Makes each item once, however many parts of the file refer to it. */
export function once<Key, Item>(make: (key: Key) => Item): (key: Key) => Item {
  const made = new Map<Key, Item>();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key)!;
}
