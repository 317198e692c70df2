import { nextTask, type Moment } from '../../../core/src/index.js';
import type { PictureElement } from '../../../element/src/index.js';
import { SceneNode, type Scene } from '../../../scene/src/index.js';
import { Player } from '../running/player.js';
import { setupOf } from '../settings/simulation.js';
import type { Report } from '../running/timeline.js';
import { partsIn } from './parts.js';

/** What the tags need of `<rw-viewport>`. */
interface Viewport extends PictureElement {
  readonly scene: Scene;
  readonly model: unknown;
  updateFraming(): void;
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
  #untidy = false;
  #waiting = false;

  private constructor(viewport: Viewport) {
    this.#viewport = viewport;
    const changes = { childList: true, subtree: true, attributeFilter: ['hidden'] };
    new MutationObserver(() => this.#tidy()).observe(viewport, changes);
  }

  /** That of the viewport that a tag is in, once that is defined. */
  static around(part: Element): Stage | undefined {
    const viewport = part.closest('rw-viewport') as Viewport | null;
    if (!viewport?.scene) return undefined;
    if (!stages.has(viewport)) stages.set(viewport, new Stage(viewport));
    return stages.get(viewport);
  }

  /** The nodes follow a tag before anything else runs, so the camera can tell the page's changes from a hook's. */
  tagChanged(): void {
    if (!this.#untidy) queueMicrotask(() => this.#tidy());
    this.#untidy = true;
  }

  /** Frees the worker. */
  rest(): void {
    this.#player.stop();
  }

  /** Every tag calls it, and the first for a moment does the work. */
  async prepare(moment: Moment): Promise<void> {
    if (moment === this.#moment || moment.signal.aborted) return;
    this.#moment = moment;
    const { setup, smokes, cloths, replaced } = this.#arrange();
    // A change that came unannounced, or during the last frame, would be taken for a hook's.
    if (replaced && !this.#viewport.model) this.#viewport.updateFraming();
    if (smokes.length + cloths.length === 0) return;
    const warmup = Math.max(...[...smokes, ...cloths].map(({ warmup }) => warmup));
    const figures = { smokes: smokes.map(({ figure }) => figure), cloths: cloths.map(({ figure }) => figure) };
    this.#waiting = true;
    const report = await this.#player
      .reportFor(moment, setup, { warmup, playing: !this.#viewport.paused })
      .finally(() => {
        this.#waiting = false;
        if (this.#untidy) void nextTask().then(() => this.#tidy());
      });
    if (report && report !== this.#shown) {
      figures.smokes.forEach((figure, at) => figure?.show(report.smokes[at]));
      figures.cloths.forEach((figure, at) => figure?.show(report.cloths[at]));
      this.#shown = report;
    }
    for (const smoke of smokes) smoke.dress();
  }

  /** What is wrong with the tags is left for the next frame to say. A frame that waits keeps its nodes. */
  #tidy(): void {
    this.#untidy = this.#waiting;
    if (this.#waiting) return;
    try {
      this.#arrange();
    } catch {
      this.#player.stop();
    }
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
    const replaced = this.#place([
      ...smokes.map((smoke, at) => smoke.figureFor(setup.smokes[at])),
      ...cloths.map((cloth, at) => cloth.figureFor(setup.cloths[at])),
      ...obstacles.map((obstacle, at) => obstacle.figureFor(setup.obstacles[at])),
    ]);
    if (smokes.length + cloths.length === 0) this.#player.stop();
    return { setup, smokes, cloths, replaced };
  }

  /** Says whether they are other nodes than before. */
  #place(figures: SceneNode[]): boolean {
    const { children } = this.#troupe;
    if (figures.length === children.length && figures.every((figure, at) => figure === children[at])) return false;
    this.#troupe.remove(...children).add(...figures);
    this.#viewport.scene[figures.length > 0 ? 'add' : 'remove'](this.#troupe);
    this.#shown = undefined;
    return true;
  }
}
