/** GL objects by key, which are freed when their keys are not wanted any more. */
export class Cache<Key, Value extends { dispose(): void }> extends Map<Key, Value> {
  obtain(key: Key, create: () => Value): Value {
    if (!this.has(key)) this.set(key, create());
    return this.get(key)!;
  }

  keepOnly(wanted: ReadonlySet<Key>): void {
    for (const [key, value] of this) if (!wanted.has(key) && this.delete(key)) value.dispose();
  }

  dispose(): void {
    this.keepOnly(new Set());
  }
}
