import type { PropertyDeclaration } from 'lit';
import { RenderwrightError } from '../../../core/src/index.js';
import { PartElement, setting } from '../../../element/src/index.js';
import { EMITTER } from '../settings/smoke.js';
import { Stage } from './stage.js';

/**
 * A ball that gives off smoke and heat, in the `<rw-smoke>` around it.
 *
 * @tag rw-emitter
 * @fires error - An attribute is wrong, or it is not inside an `<rw-smoke>`.
 */
export class EmitterElement extends PartElement {
  /** Its middle, in the scene. By default, on the middle of the smoke's floor. */
  @setting(...EMITTER.position) position?: string | ArrayLike<number>;
  /** By default, about a ninth of the smoke's height. */
  @setting(...EMITTER.radius) radius?: number;
  /** The density of its smoke. */
  @setting(...EMITTER.density) density?: number;
  /** 0 is cold, and 1 is the yellow heart of a flame. */
  @setting(...EMITTER.temperature) temperature?: number;
  /** The velocity at which it blows. */
  @setting(...EMITTER.velocity) velocity?: string | ArrayLike<number>;

  /** Its smoke reads it, so it adds nothing itself. */
  contribute(): void {}

  override requestUpdate(name?: PropertyKey, oldValue?: unknown, options?: PropertyDeclaration): void {
    super.requestUpdate(name, oldValue, options);
    Stage.around(this)?.tagChanged();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const misplaced = new RenderwrightError(
      'misplaced',
      '<rw-emitter> needs air to fill. Put it inside an <rw-smoke>.',
    );
    this.problems.set('place', ...(this.closest('rw-smoke') ? [] : [misplaced]));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-emitter': EmitterElement;
  }
}
