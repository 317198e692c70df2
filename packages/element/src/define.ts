/** Registers a tag, unless there is no DOM or another copy of the SDK already has. */
export function defineElement(tag: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
}
