import type { Plan } from './plan.js';
import type { RecordProgress } from './recording.js';

/** The first frames compile shaders and start the encoder, so they say little about the rest. */
const WARM_UP_FRAMES = 3;

/** Tells a recording's listener how far it is. */
export class ProgressReporter {
  readonly #listener: ((progress: RecordProgress) => void) | undefined;
  #warmAt = 0;

  constructor(listener: ((progress: RecordProgress) => void) | undefined) {
    this.#listener = listener;
  }

  /** Before the first frame. */
  announce(state: 'waiting' | 'preparing'): void {
    this.#tell({ state, frames: 0, totalFrames: undefined, fraction: 0, seconds: 0, bytes: 0, secondsLeft: undefined });
  }

  /** `ticks` is the length so far, in frames of the plan's rate. */
  report(state: 'recording' | 'finishing', plan: Plan, done: { frames: number; ticks: number; bytes: number }): void {
    const { count, fps, settings } = plan;
    const { frames, ticks, bytes } = done;
    const now = performance.now();
    if (frames <= WARM_UP_FRAMES) this.#warmAt = now;
    const tickSeconds = settings.live ? 1 / fps : (now - this.#warmAt) / 1000 / Math.max(0, frames - WARM_UP_FRAMES);
    const secondsLeft = state === 'finishing' ? 0 : (count - ticks) * tickSeconds;
    this.#tell({
      state,
      frames,
      totalFrames: settings.live ? undefined : count,
      fraction: Number.isFinite(count) ? ticks / count : undefined,
      seconds: ticks / fps,
      bytes,
      secondsLeft: Number.isFinite(secondsLeft) ? secondsLeft : undefined,
    });
  }

  #tell(progress: RecordProgress): void {
    try {
      this.#listener?.(progress);
    } catch (error) {
      reportError(error); // As for an event listener: a fault in a progress bar must not cost the video.
    }
  }
}
