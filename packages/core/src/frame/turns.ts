import { untilAborted } from '../waiting.js';
import { upstreamOf, type FrameSource } from './source.js';

const lastTurns = /* @__PURE__ */ new WeakMap<FrameSource, Promise<unknown>>();

/**
 * Runs `work` with a source and all upstream of it to itself. It joins all their queues in one step, so two consumers
 * can never wait for each other.
 */
export async function takeTurn<T>(source: FrameSource, signal: AbortSignal, work: () => T | Promise<T>): Promise<T> {
  const sources = [...upstreamOf(source)];
  const earlier = Promise.all(sources.map((each) => lastTurns.get(each) ?? Promise.resolve()));
  let finish = () => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const turn = earlier.then(() => finished);
  for (const each of sources) lastTurns.set(each, turn);
  try {
    await untilAborted(earlier, signal);
    return await untilAborted(work(), signal);
  } finally {
    finish();
  }
}
