import type { Moment } from '../../../core/src/index.js';
import type { PictureElement } from '../../../element/src/index.js';
import { SceneNode, type Scene } from '../../../scene/src/index.js';
import { Player } from '../running/player.js';
import { setupOf } from '../settings/simulation.js';
import type { Report } from '../running/timeline.js';

/** What the tags need of `<rw-viewport>`. */
export interface Viewport extends PictureElement {
  readonly scene: Scene;
  readonly model: unknown;
  updateFraming(): void;
}

/** The tags of a kind that are inside an element, and neither hidden nor in a picture of their own. */
export function partsIn<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
): HTMLElementTagNameMap[Tag][] {
  const home = parent.closest('rw-viewport');
  return [...parent.querySelectorAll(tag)].filter(
    (part) =>
      'contribute' in part &&
      part.closest('rw-viewport, rw-smoke[hidden], rw-cloth[hidden], rw-emitter[hidden], rw-obstacle[hidden]') === home,
  );
}

/** Holds the tags' nodes. */
class Troupe extends SceneNode {
  /** Has the scene drawn again. */
  stir(): void {
    this.changed();
  }
}

const stages = /* @__PURE__ */ new WeakMap<Viewport, Stage>();

/** The one simulation of a viewport: it keeps the tags' nodes in the scene, and at the state that each frame is for. */
export class Stage {
  readonly #viewport: Viewport;
  readonly #troupe = new Troupe({ name: 'Dynamics' });
  readonly #player = new Player(() => this.#troupe.stir());
  #moment: Moment | undefined;
  #shown: Report | undefined;

  private constructor(viewport: Viewport) {
    this.#viewport = viewport;
    // A tag that was hidden or taken out is not asked to prepare.
    viewport.onFrame(() => this.tidy());
  }

  static of(viewport: Viewport): Stage {
    if (!stages.has(viewport)) stages.set(viewport, new Stage(viewport));
    return stages.get(viewport)!;
  }

  /** Brings the scene into line with the tags. What is wrong with them is left for the next frame to say. */
  tidy(): void {
    try {
      this.#arrange();
    } catch {
      this.#player.stop();
    }
  }

  /** Frees the worker. */
  rest(): void {
    this.#player.stop();
  }

  /** Every tag calls it, and the first for a moment does the work. */
  async prepare(moment: Moment): Promise<void> {
    if (moment === this.#moment || moment.signal.aborted) return;
    this.#moment = moment;
    const { setup, smokes, cloths } = this.#arrange();
    if (smokes.length + cloths.length === 0) return;
    const warmup = Math.max(...[...smokes, ...cloths].map(({ warmup }) => warmup));
    const figures = { smokes: smokes.map(({ figure }) => figure), cloths: cloths.map(({ figure }) => figure) };
    const report = await this.#player.reportFor(moment, setup, { warmup, playing: !this.#viewport.paused });
    if (report && report !== this.#shown) {
      figures.smokes.forEach((figure, at) => figure?.show(report.smokes[at]));
      figures.cloths.forEach((figure, at) => figure?.show(report.cloths[at]));
      this.#shown = report;
    }
    for (const smoke of smokes) smoke.dress();
  }

  #arrange() {
    const viewport = this.#viewport;
    const smokes = partsIn(viewport, 'rw-smoke');
    const cloths = partsIn(viewport, 'rw-cloth');
    const obstacles = partsIn(viewport, 'rw-obstacle');
    const setup = setupOf({
      smokes: smokes.map(({ options }) => options),
      cloths: cloths.map(({ options }) => options),
      obstacles: obstacles.map(({ options }) => options),
    });
    this.#place([
      ...smokes.map((smoke, at) => smoke.figureFor(setup.smokes[at])),
      ...cloths.map((cloth, at) => cloth.figureFor(setup.cloths[at])),
      ...obstacles.map((obstacle, at) => obstacle.figureFor(setup.obstacles[at])),
    ]);
    if (smokes.length + cloths.length === 0) this.#player.stop();
    return { setup, smokes, cloths };
  }

  #place(figures: SceneNode[]): void {
    const { scene, model } = this.#viewport;
    const { children } = this.#troupe;
    if (figures.length === children.length && figures.every((figure, at) => figure === children[at])) return;
    this.#troupe.remove(...children).add(...figures);
    scene[figures.length > 0 ? 'add' : 'remove'](this.#troupe);
    this.#shown = undefined;
    if (!model) this.#viewport.updateFraming();
  }
}
