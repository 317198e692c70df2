/** Resolves in a task of its own. Unlike a timer, it is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Resolves in an animation frame, after the host's own loop has drawn, since one that is asked for between frames
 * comes last. A hidden tab or a worker does not wait for one.
 */
export async function afterHostDraws(): Promise<void> {
  await nextTask();
  if (globalThis.document?.hidden !== false) return;
  const listening = new AbortController();
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    document.addEventListener('visibilitychange', resolve, listening);
  });
  listening.abort();
}

/** Settles as `work` does, or rejects as soon as `signal` aborts. */
export function untilAborted<T>(work: T | PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Resolves at the first `type` event of `target`, and rejects at the first `error` event on it or inside it. */
export function nextEvent(target: EventTarget, type: string): Promise<void> {
  const listening = new AbortController();
  return new Promise<void>((resolve, reject) => {
    target.addEventListener(type, () => resolve(), listening);
    target.addEventListener('error', () => reject(new Error('the browser could not load it')), {
      signal: listening.signal,
      capture: true,
    });
  }).finally(() => listening.abort());
}

/** A set of callbacks, each added with the function that removes it. */
export class Listeners<Args extends unknown[] = []> {
  readonly #callbacks = new Set<(...args: Args) => void>();

  get size(): number {
    return this.#callbacks.size;
  }

  add(callback: (...args: Args) => void): () => void {
    const entry = (...args: Args) => callback(...args);
    this.#callbacks.add(entry);
    return () => void this.#callbacks.delete(entry);
  }

  /** Resolves at the next notice. */
  next(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.add(() => resolve(stop()));
    });
  }

  notify(...args: Args): void {
    for (const callback of [...this.#callbacks]) callback(...args);
  }
}
