/** A verdict needs this many frames, and this long. Frames that are very slow need only the time. */
const WINDOW = { frames: 12, ms: 300, longestMs: 1000 };
/** Frames this much longer than the display's are slow: 55 a second on a display of 60. */
const SLACK = 1.09;
const SMALLEST_SCALE = 0.25;
/** Frames longer than this do not make fluid motion. Where even the smallest are, they are not worth their blur. */
export const JERKY_MS = 1000 / 24;
const SMALLEST_JERKY_SCALE = 0.5;
const FIRST_TRIAL_MS = 10_000;
const TRIAL_STEP = 1.2;
/** A display is taken to be no faster than 144 Hz, nor slower than 60 until fewer pixels are seen not to help. */
const [FASTEST_MS, USUAL_MS] = [1000 / 144, 1000 / 60];

/** Averages frame times over short windows. The worst of each is left out, since one stall says nothing. */
export class FrameMeter {
  #times: number[] = [];

  /** Gives the mean once a window is full. */
  add(milliseconds: number): number | undefined {
    const count = this.#times.push(milliseconds);
    const total = this.#times.reduce((sum, each) => sum + each);
    const full = count >= WINDOW.frames ? total >= WINDOW.ms : count >= 3 && total >= WINDOW.longestMs;
    return full ? (total - Math.max(...this.#times.splice(0))) / (count - 1) : undefined;
  }
}

/**
 * Finds the share of each side at which frames keep up with the display. It goes down quickly. It tries a step up only
 * after a long calm, and waits four times as long after each that fails, so it does not hunt.
 */
export class Governor {
  scale = 1;
  #smallest = SMALLEST_SCALE;
  #displayMs = USUAL_MS;
  readonly #meter = new FrameMeter();
  #slowWindows = 0;
  #calmMs = 0;
  #trialAfterMs = FIRST_TRIAL_MS;
  /** The scale to go back to, while a larger one is on trial. */
  #proven: number | undefined;
  #fullSizeMs = 0;

  /** The time between animation frames while nothing was drawn. */
  idle(milliseconds: number): void {
    if (milliseconds * SLACK < this.#displayMs) this.#displayMs = Math.max(milliseconds, FASTEST_MS);
  }

  /** The time that one frame of a moving picture took. */
  frame(milliseconds: number): void {
    this.#calmMs += milliseconds;
    const mean = this.#meter.add(milliseconds);
    if (mean === undefined) return;
    this.#slowWindows = mean > this.#displayMs * SLACK ? this.#slowWindows + 1 : 0;
    if (this.#slowWindows >= 2) this.#shrink(mean);
    else if (this.#calmMs > this.#trialAfterMs && this.scale < 1) this.#become(this.scale * TRIAL_STEP, this.scale);
  }

  #shrink(mean: number): void {
    if (this.scale === 1) [this.#fullSizeMs, this.#smallest] = [mean, SMALLEST_SCALE];
    if (this.#proven) {
      this.#trialAfterMs *= 4;
      this.#become(this.#proven);
    } else if (this.scale > this.#smallest) {
      this.#become(this.scale * Math.max(0.5, 0.95 * Math.sqrt(this.#displayMs / mean)));
    } else if (mean * SLACK > this.#fullSizeMs) {
      // Pixels are not what holds it back, so they may as well be sharp.
      this.#displayMs = mean;
      this.#become(1);
    } else if (mean > JERKY_MS) this.#become((this.#smallest = SMALLEST_JERKY_SCALE));
    else this.#calmMs = 0;
  }

  #become(scale: number, proven?: number): void {
    this.scale = Math.min(1, Math.max(this.#smallest, scale));
    this.#proven = proven;
    this.#calmMs = this.#slowWindows = 0;
  }
}
