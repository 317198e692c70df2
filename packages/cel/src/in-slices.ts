import { nextTask } from '../../core/src/index.js';

/** Work this short is done at once, which keeps the draw in its animation frame. */
const AT_ONCE_MS = 2;
const SLICE_MS = 8;

/** Calls `step` until it says that it is done, in short tasks. After long work, what follows has a task to itself. */
export async function inSlices(step: () => boolean, signal: AbortSignal): Promise<void> {
  const start = performance.now();
  let end = start + AT_ONCE_MS;
  while (!step()) {
    if (performance.now() < end) continue;
    await nextTask();
    signal.throwIfAborted();
    end = performance.now() + SLICE_MS;
  }
  if (performance.now() - start > AT_ONCE_MS) await nextTask();
}
