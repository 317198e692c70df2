/** A longer gap between frames means that nobody was looking, and is not made up for. */
const LONGEST_STEP_MS = 2000;

/** How far `auto-rotate` has turned on the screen. It runs while the clip is paused, and waits for the visitor. */
export class Turntable {
  degrees = 0;
  #advancedAt = -Infinity;
  #touchedAt = -Infinity;

  /** The visitor has the camera. */
  touch(now: number): void {
    this.#touchedAt = now;
  }

  /** Times are in milliseconds. `delay` is how long it rests after a touch. */
  advance(now: number, delay: number, degreesPerSecond: number): void {
    const step = now - this.#advancedAt;
    if (step <= LONGEST_STEP_MS && now - this.#touchedAt > delay) this.degrees += (degreesPerSecond * step) / 1000;
    this.#advancedAt = now;
  }
}
