import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { RecordCheck } from '../../video/src/index.js';

/** Each size needs a trial encode of its own, so a window that is being dragged is left to settle. */
const RESIZE_SETTLE_MS = 300;

type Host = ReactiveControllerHost & { readonly isConnected: boolean; check(): Promise<RecordCheck> };

/** Keeps the answer of `check()` up to date, so that the button is off before anyone presses it in vain. */
export class Readiness implements ReactiveController {
  /** Undefined until the first answer, and while there is nothing to record. */
  checked: RecordCheck | undefined;
  readonly #host: Host;
  readonly #changed: () => void;
  #watching = new AbortController();
  #latest: unknown;

  constructor(host: Host, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
    host.addController(this);
  }

  hostDisconnected(): void {
    this.#watching.abort();
  }

  /** Checks now, and again whenever `picture` loads, fails or changes size. It is an element, an id, or a source. */
  watch(picture: unknown): void {
    this.#watching.abort();
    const { signal } = (this.#watching = new AbortController());
    if (!picture || !this.#host.isConnected) return this.#accept(undefined);
    void this.#check(signal);
    if (!(picture instanceof Element)) return;

    for (const type of ['load', 'loadeddata', 'error', 'durationchange']) {
      picture.addEventListener(type, () => void this.#check(signal), { signal });
    }
    let settling: ReturnType<typeof setTimeout> | undefined;
    const resizes = new ResizeObserver(() => {
      clearTimeout(settling);
      settling = setTimeout(() => signal.aborted || void this.#check(signal), RESIZE_SETTLE_MS);
    });
    resizes.observe(picture);
    signal.onabort = () => resizes.disconnect();
  }

  async #check(signal: AbortSignal): Promise<void> {
    const checking = (this.#latest = this.#host.check());
    const checked = await checking;
    if (!signal.aborted && checking === this.#latest) this.#accept(checked);
  }

  #accept(checked: RecordCheck | undefined): void {
    this.checked = checked;
    this.#changed();
    this.#host.requestUpdate();
  }
}
