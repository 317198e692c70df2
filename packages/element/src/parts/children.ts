import type { LitElement, ReactiveController } from 'lit';
import { onPassDefined, RenderwrightError, type Moment, type PassUse } from '../../../core/src/index.js';
import { PART_CHANGE, type PartElement, type PictureParts } from './part-element.js';
import { lookUpPass } from './pass-lookup.js';
import type { PoolValues } from './pool-values.js';

/** How long the screen waits for a script to define a pass before it calls the name wrong. */
const DEFINITION_GRACE_MS = 2000;

const isPart = (node: Node): node is PartElement => 'contribute' in node;

/** Looks into parts and through wrappers, which frameworks add, but not into another picture element. */
function partsIn(parent: Element): PartElement[] {
  return [...parent.children].flatMap((child) => {
    if (isPart(child)) return child.hidden ? [] : [child, ...partsIn(child)];
    return 'snapshot' in child ? [] : partsIn(child);
  });
}

/** Collects what a picture element's children add to it, and says when that may have changed. */
export class Children implements ReactiveController {
  readonly #host: LitElement;
  readonly #changed: () => void;
  readonly #observer: MutationObserver;
  #stopListening = () => {};
  #grace: ReturnType<typeof setTimeout> | 'over' | undefined;

  constructor(host: LitElement, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
    this.#observer = new MutationObserver((records) => {
      const matters = ({ target, addedNodes, removedNodes }: MutationRecord) =>
        isPart(target) || [...addedNodes, ...removedNodes].some((node) => node.nodeType === Node.ELEMENT_NODE);
      if (records.some(matters)) changed();
    });
    this.#observer.observe(host, { childList: true, attributes: true, subtree: true });
    host.addEventListener(PART_CHANGE, (event) => {
      event.stopPropagation();
      changed();
    });
    host.addController(this);
  }

  hostConnected(): void {
    this.#stopListening = onPassDefined(this.#changed);
  }

  hostDisconnected(): void {
    this.#stopListening();
  }

  /** The frame hook that comes after the page's own. */
  readonly prepare = async (_: number, moment: Moment): Promise<void> => {
    for (const part of partsIn(this.#host)) if (part.prepare) await part.prepare(moment);
  };

  /** The children as they are now. What is wrong with them goes to `report`, and the rest is returned. */
  async gather(exact: boolean, report: (error: unknown) => void): Promise<{ passes: PassUse[]; pools: PoolValues[] }> {
    this.#observer.takeRecords(); // This frame shows those changes, so they need no other.
    const parts: PictureParts = { passes: [], pools: [] };
    for (const part of partsIn(this.#host)) {
      part.allProblems.forEach(report);
      part.contribute(parts);
    }

    const passes: PassUse[] = [];
    for (const request of parts.passes) {
      try {
        const pass = typeof request.pass === 'string' ? await lookUpPass(request.pass) : request.pass;
        if (pass.stage === 'output') {
          const message = `The "${pass.name}" pass packs bytes for an encoder, so it cannot be shown. Remove it.`;
          throw new RenderwrightError('invalid-pass', message);
        }
        passes.push({ pass, params: request.params?.(pass) });
      } catch (error) {
        if (exact || (error as RenderwrightError).code !== 'unknown-pass' || this.#graceIsOver()) report(error);
      }
    }
    return { passes, pools: parts.pools };
  }

  #graceIsOver(): boolean {
    this.#grace ??= setTimeout(() => {
      this.#grace = 'over';
      this.#changed();
    }, DEFINITION_GRACE_MS);
    return this.#grace === 'over';
  }
}
