import type { ReadFrame } from '../../../core/src/index.js';
import type { Plan } from '../plan.js';
import type { Camera } from './camera.js';
import type { TimedFrame } from './frame.js';
import { Metronome } from './pacing.js';

/** Frames as they happen. One that is late lasts until the next, so that the file keeps real time. */
export async function* liveFrames(
  { fps, count, format }: Plan,
  camera: Camera,
  stop: AbortSignal,
): AsyncGenerator<TimedFrame> {
  const metronome = new Metronome();
  const tickMs = 1000 / fps;
  let stoppedAt = stop.aborted ? 0 : Infinity;
  stop.addEventListener('abort', () => (stoppedAt = performance.now()));

  function* lasting(picture: ReadFrame, index: number, end: number): Generator<TimedFrame> {
    const span = format.untimed ? 1 : end - index;
    for (; index < end; index += span) yield { picture, index, span };
    camera.recycle(picture);
  }

  try {
    await metronome.until(0);
    const start = performance.now();
    let shown = { index: 0, picture: await camera.take(0) };
    for (;;) {
      // A quarter of a tick early, so that a screen of the same rate does not miss every other one.
      await metronome.until(start + (shown.index + 0.75) * tickMs, stop, camera.signal);
      const now = Math.min(performance.now(), stoppedAt);
      const index = Math.min(count, Math.max(shown.index + 1, Math.floor((now - start) / tickMs + 0.25)));
      const reading = index < count && !stop.aborted ? camera.take(index) : undefined;
      reading?.catch(() => {}); // Heard below, unless the frame before fails first.
      yield* lasting(shown.picture, shown.index, index);
      if (!reading) return;
      shown = { index, picture: await reading };
    }
  } finally {
    metronome.close();
  }
}
