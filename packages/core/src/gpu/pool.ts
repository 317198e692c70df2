const IDLE_LIFE_MS = 2000;
/** Dragging a window's edge asks for a new size each frame, which would otherwise pile up. */
const IDLE_BUDGET_BYTES = 256 * 2 ** 20;

interface Idle<T> {
  item: T;
  key: string;
  bytes: number;
  since: number;
}

/** Keeps GL objects between frames, and frees those that are not asked for again soon. */
export class Pool<T extends { dispose(): void }> {
  #idle: Idle<T>[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  take(key: string): T | undefined {
    const index = this.#idle.findLastIndex((idle) => idle.key === key);
    if (index >= 0) return this.#idle.splice(index, 1)[0].item;
    // The caller is about to make a new one.
    let bytes = this.#idle.reduce((sum, idle) => sum + idle.bytes, 0);
    this.#freeOldestWhile((oldest) => (bytes -= oldest.bytes) > IDLE_BUDGET_BYTES);
    return undefined;
  }

  giveBack(key: string, item: T, bytes: number): void {
    this.#idle.push({ item, key, bytes, since: performance.now() });
    this.#sweepLater();
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#freeOldestWhile(() => true);
  }

  #sweepLater(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#freeOldestWhile(({ since }) => performance.now() - since >= IDLE_LIFE_MS);
      if (this.#idle.length > 0) this.#sweepLater();
    }, IDLE_LIFE_MS / 4);
  }

  #freeOldestWhile(isSpare: (oldest: Idle<T>) => boolean): void {
    while (this.#idle.length > 0 && isSpare(this.#idle[0])) this.#idle.shift()?.item.dispose();
  }
}
