import { css, type PropertyDeclaration } from 'lit';
import type { AnyPass, Moment, PassUse } from '../../../core/src/index.js';
import { SettingsElement } from '../settings-element.js';
import type { PoolValues } from './pool-values.js';

/** A pass by name, or the pass itself. Its parameters may depend on which pass the name turns out to mean. */
export interface PassRequest {
  readonly pass: string | AnyPass;
  params?(pass: AnyPass): PassUse['params'];
}

/** What the children of a picture element add to one frame, in document order. */
export interface PictureParts {
  readonly passes: PassRequest[];
  readonly pools: PoolValues[];
}

export const PART_CHANGE = 'rw-part-change';

/** The base of a tag that goes inside a picture element, ours or a plug-in's. A `hidden` one is left out. */
export abstract class PartElement extends SettingsElement {
  static override styles = css`
    :host {
      display: none;
    }
  `;

  /** Runs before each frame, after the page's `onFrame` hooks, and may wait. What it writes shows in that frame. */
  prepare?(moment: Moment): void | Promise<void>;

  /** Adds itself to a frame. It is asked at every frame, so a change is never a frame late. */
  abstract contribute(parts: PictureParts): void;

  /** @internal */
  get allProblems(): Error[] {
    return this.problems.all;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  /** Also has the picture drawn again. */
  override requestUpdate(name?: PropertyKey, oldValue?: unknown, options?: PropertyDeclaration): void {
    super.requestUpdate(name, oldValue, options);
    this.dispatchEvent(new Event(PART_CHANGE, { bubbles: true }));
  }
}
