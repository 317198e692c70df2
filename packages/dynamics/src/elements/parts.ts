const ENCLOSURES = 'rw-viewport, :is(rw-smoke, rw-cloth, rw-emitter, rw-obstacle, rw-pass)[hidden]';

/** The tags of a kind that are inside an element, and neither hidden nor in a picture of their own. */
export function partsIn<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
): HTMLElementTagNameMap[Tag][] {
  const home = parent.closest('rw-viewport');
  return [...parent.querySelectorAll(tag)].filter((part) => 'contribute' in part && part.closest(ENCLOSURES) === home);
}
