const FENCE_POLL_MS = 2;
/** A frame that takes less than the first gets another sample, and one that takes more than the second, half of them. */
const [QUICK_MS, SLOW_MS] = [24, 48];
const MOST_SAMPLES = 32;

/** Keeps one of the screen's frames in the renderer at a time, and finds how many samples one has time for. */
export class Pace {
  samples = 1;
  readonly #gl: WebGL2RenderingContext;
  #fence: WebGLSync | null = null;
  #sentAt = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Call after a frame's draws. A picture that has just changed starts again from one sample. */
  sent({ changed }: { changed: boolean }): void {
    this.dispose();
    this.#fence = this.#gl.fenceSync(this.#gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.#sentAt = performance.now();
    if (changed) this.samples = 1;
  }

  /** Resolves when the renderer has drawn the last frame. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    const gl = this.#gl;
    // A hidden tab's timers are too slow to poll with, and a live recording goes on there.
    if (!this.#fence || globalThis.document?.hidden) return;
    while (this.#fence && !signal.aborted && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, FENCE_POLL_MS));
    }
    const took = performance.now() - this.#sentAt;
    if (took < QUICK_MS) this.samples = Math.min(this.samples + 1, MOST_SAMPLES);
    else if (took > SLOW_MS) this.samples = Math.ceil(this.samples / 2);
  }

  dispose(): void {
    this.#gl.deleteSync(this.#fence);
    this.#fence = null;
  }
}
