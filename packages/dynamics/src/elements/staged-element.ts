import type { PropertyDeclaration } from 'lit';
import { RenderwrightError, type Moment } from '../../../core/src/index.js';
import { PartElement, type PictureParts } from '../../../element/src/index.js';
import type { SceneNode } from '../../../scene/src/index.js';
import { Stage } from './stage.js';

/**
 * The base of a tag that is part of its viewport's simulation, and has a node in its scene.
 *
 * @fires error - An attribute is wrong, or it is not inside a viewport.
 */
export abstract class StagedElement<Setup, Figure extends SceneNode> extends PartElement {
  #made: { key: string; figure: Figure } | undefined;

  /** @internal What of a setup its node is made from. When that changes, it is made again. */
  protected abstract shapeOf(setup: Setup): unknown;
  /** @internal */
  protected abstract makeFigure(setup: Setup): Figure;
  /** @internal Gives its node the settings that change only how it looks. */
  abstract dress(): void;

  /** @internal */
  get figure(): Figure | undefined {
    return this.#made?.figure;
  }

  /** @internal */
  figureFor(setup: Setup): Figure {
    const key = JSON.stringify(this.shapeOf(setup));
    // One that has been out of the scene would come back as it was when it left.
    if (this.#made?.key !== key || !this.#made.figure.parent) this.#made = { key, figure: this.makeFigure(setup) };
    this.dress();
    return this.#made.figure;
  }

  override async prepare(moment: Moment): Promise<void> {
    this.#checkPlace();
    await Stage.around(this)?.prepare(moment);
  }

  contribute(parts: PictureParts): void;
  contribute(): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    this.#checkPlace();
    void customElements.whenDefined('rw-viewport').then(() => Stage.around(this)?.tagChanged());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // By then, a viewport that was only moved is back.
    queueMicrotask(() => this.isConnected || Stage.around(this)?.rest());
  }

  override requestUpdate(name?: PropertyKey, oldValue?: unknown, options?: PropertyDeclaration): void {
    super.requestUpdate(name, oldValue, options);
    Stage.around(this)?.tagChanged();
  }

  #checkPlace(): void {
    const message = `<${this.localName}> needs a 3D scene. Put it inside an <rw-viewport>.`;
    this.problems.set('place', ...(this.closest('rw-viewport') ? [] : [new RenderwrightError('misplaced', message)]));
  }
}
