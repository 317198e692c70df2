import { afterHostDraws, nextTask, ScriptWorker } from '../../../core/src/index.js';
import script from './timer.worker.js?source';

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
  /** A worker's timers are never slowed. */
  #timer: ScriptWorker<number, true> | undefined;

  /** `time` is on the clock of `performance.now()`. */
  async until(time: number, ...interruptions: AbortSignal[]): Promise<void> {
    do {
      const left = Math.min(time - performance.now(), LONGEST_SLEEP_MS);
      if (!globalThis.document) await new Promise((resolve) => setTimeout(resolve, left));
      else await (document.hidden ? this.#sleepHidden(left) : afterHostDraws());
    } while (performance.now() < time && !interruptions.some(({ aborted }) => aborted));
  }

  close(): void {
    this.#timer?.end();
  }

  async #sleepHidden(milliseconds: number): Promise<void> {
    this.#timer ??= new ScriptWorker(script, 'Renderwright timer');
    if (!(await this.#timer.ask(milliseconds))) await nextTask();
  }
}
