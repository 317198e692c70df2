import type { SettingsElement } from '../../element/src/index.js';

/**
 * A server's HTML comes to life before React has hydrated it, so it may load or fail with nobody listening. This keeps
 * those events of a tag, and returns the function that fires them again once an element has its handlers.
 */
export function keepMissedEvents(tagName: string): (element: SettingsElement) => void {
  const missed = new WeakMap<Element, Map<string, Event>>();
  const mounted = new WeakSet<Element>();
  const keep = (event: Event) => {
    const element = event.target as Element;
    if (element.localName !== tagName || mounted.has(element)) return;
    missed.set(element, (missed.get(element) ?? new Map<string, Event>()).set(event.type, event));
  };
  for (const type of ['load', 'error']) globalThis.document?.addEventListener(type, keep, { capture: true });

  return (element) => {
    mounted.add(element);
    const events = missed.get(element)?.values() ?? [];
    missed.delete(element);
    for (const event of events) if (event.type === 'load' || element.error) element.dispatchEvent(event);
  };
}
