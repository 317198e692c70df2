/** Lets work wait for a condition that something else brings about, or for that thing's first failure. */
export class Changes {
  #failure: { error: unknown } | undefined;
  #waiting: (() => void)[] = [];

  notify(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
    this.notify();
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  async until(condition: () => boolean): Promise<void> {
    for (this.throwIfFailed(); !condition(); this.throwIfFailed()) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }
}
