import { RenderwrightError, type Moment } from '../../../core/src/index.js';
import { PartElement, type PictureParts } from '../../../element/src/index.js';
import type { SceneNode } from '../../../scene/src/index.js';
import { Stage, type Viewport } from './stage.js';

/**
 * The base of a tag that is part of its viewport's simulation, and has a node in its scene.
 *
 * @fires error - An attribute is wrong, or it is not inside a viewport.
 */
export abstract class StagedElement<Setup, Figure extends SceneNode> extends PartElement {
  #stage: Stage | undefined;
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
    if (this.#made?.key !== key) this.#made = { key, figure: this.makeFigure(setup) };
    this.dress();
    return this.#made.figure;
  }

  override async prepare(moment: Moment): Promise<void> {
    await this.#findStage()?.prepare(moment);
  }

  contribute(parts: PictureParts): void;
  contribute(): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    // The camera frames the scene as it stands before the first frame's hooks move anything.
    void customElements.whenDefined('rw-viewport').then(() => this.isConnected && this.#findStage()?.tidy());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    const stage = this.#stage;
    // By then, a tag that was only moved is back.
    queueMicrotask(() => (this.closest('rw-viewport')?.isConnected === false ? stage?.rest() : stage?.tidy()));
  }

  #findStage(): Stage | undefined {
    const viewport = this.closest('rw-viewport') as Element | null;
    const message = `<${this.localName}> needs a 3D scene. Put it inside an <rw-viewport>.`;
    this.problems.set('place', ...(viewport ? [] : [new RenderwrightError('misplaced', message)]));
    return (this.#stage = viewport && 'scene' in viewport ? Stage.of(viewport as Viewport) : undefined);
  }
}
