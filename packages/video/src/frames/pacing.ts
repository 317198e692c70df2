import { afterHostDraws, nextTask } from '../../../core/src/index.js';

const LONGEST_TASK_MS = 8;
const LONGEST_SLEEP_MS = 100;

/** Makes a function to await often in a long loop: now and then, it lets the page handle input and paint. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_TASK_MS) return;
    await nextTask();
    since = performance.now();
  };
}

/** Waits for moments of real time, in a hidden tab too, which gets no animation frames and a timer a second. */
export class Metronome {
  /** A worker's timers are never slowed. Null if the page's policy refuses one. */
  #timer: Worker | null | undefined;

  /** `time` is on the clock of `performance.now()`. */
  async until(time: number, ...interruptions: AbortSignal[]): Promise<void> {
    do {
      const left = Math.min(time - performance.now(), LONGEST_SLEEP_MS);
      if (!globalThis.document) await new Promise((resolve) => setTimeout(resolve, left));
      else await (document.hidden ? this.#sleepHidden(left) : afterHostDraws());
    } while (performance.now() < time && !interruptions.some(({ aborted }) => aborted));
  }

  close(): void {
    this.#timer?.terminate();
  }

  #sleepHidden(milliseconds: number): Promise<unknown> {
    if (this.#timer === undefined) {
      const url = URL.createObjectURL(
        new Blob(['onmessage = ({ data }) => setTimeout(postMessage, data, 0)'], { type: 'text/javascript' }),
      );
      try {
        this.#timer = new Worker(url);
      } catch {
        this.#timer = null;
      }
      URL.revokeObjectURL(url);
    }
    const timer = this.#timer;
    if (!timer) return nextTask();
    return new Promise((resolve) => {
      timer.onmessage = resolve;
      timer.onerror = () => resolve((this.#timer = null));
      timer.postMessage(milliseconds);
    });
  }
}
