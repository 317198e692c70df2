import { nextTask } from '../../core/src/index.js';

const SLICE_MS = 8;

/** Calls `step` until it says that it is done, in tasks of their own that each stay short. */
export async function inSlices(step: () => boolean, signal: AbortSignal): Promise<void> {
  for (let done = false; !done;) {
    await nextTask();
    signal.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    do done = step();
    while (!done && performance.now() < end);
  }
  await nextTask();
}
