import type { LitElement, ReactiveController } from 'lit';
import { nextEvent, RenderwrightError, toSource, type FrameSource, type SourceInput } from '../../core/src/index.js';

type Host = LitElement & { readonly for?: string };

/** Follows a host's `for` to the element with that id, also when that arrives later or is replaced. */
export class Reference implements ReactiveController {
  readonly #host: Host;
  readonly #observer: MutationObserver;
  #last: Element | undefined;

  constructor(host: Host, changed: () => void) {
    this.#host = host;
    this.#observer = new MutationObserver(() => {
      const before = this.#last;
      if (this.element !== before) changed();
    });
    host.addController(this);
  }

  /** Once the host has left the page, the element that it last found. */
  get element(): Element | undefined {
    const id = this.#host.for?.trim();
    if (!id) return (this.#last = undefined);
    if (!this.#host.isConnected) return this.#last;
    const root = this.#host.getRootNode() as Document | ShadowRoot;
    return (this.#last = root.getElementById(id) ?? root.getElementById(id.replace(/^#/, '')) ?? undefined);
  }

  /** The element as a source, once the page has been parsed and the element defined. */
  async resolve(): Promise<FrameSource> {
    const { localName, ownerDocument, for: id } = this.#host;
    if (!this.element && ownerDocument.readyState === 'loading') await nextEvent(ownerDocument, 'DOMContentLoaded');
    const { element } = this;
    const name = `<${localName}> for="${id}"`;
    if (!element) throw new RenderwrightError('not-found', `${name} names no element. Give the picture that id.`);
    if (element.localName.startsWith('rw-')) await customElements.whenDefined(element.localName);
    return toSource(element as SourceInput, name);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    this.#observer.disconnect();
    if (!this.#host.for || !this.#host.isConnected) return;
    this.#observer.observe(this.#host.getRootNode(), { childList: true, subtree: true, attributeFilter: ['id'] });
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }
}
