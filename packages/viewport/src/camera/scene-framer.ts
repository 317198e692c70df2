import { nextTask } from '../../../core/src/index.js';
import type { Scene, SceneNode } from '../../../scene/src/index.js';
import { frameAtRest, frameStances, stanceOf, type Framing, type Stance } from './framing.js';

const isShown = (node: SceneNode | undefined): boolean => !node || (!node.hidden && isShown(node.parent));

/**
 * Frames a scene that has no `src`, in a way that no frame can change. It takes the page's nodes as the page had put
 * them by the end of the last task that added or removed one. With none, it takes what hooks show at time 0, or else
 * in each frame.
 */
export class SceneFramer {
  readonly #scene: Scene;
  /** What the page has placed in this task, and whether it has added or removed anything. */
  readonly #placed = new Set<SceneNode>();
  #regrouped = false;
  /** The page's moves wait here until it next adds or removes a node, and then count. */
  readonly #waiting = new Map<SceneNode, Stance | undefined>();
  readonly #counted = new WeakMap<SceneNode, Stance | undefined>();
  #ofPage: Framing | undefined;
  #ofOpening: Framing | undefined;
  #ofFrame: { contents: unknown; framing: Framing } | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Whether hooks must run for time 0 before any other time. */
  get needsOpening(): boolean {
    return !this.#pageFraming && !this.#ofOpening;
  }

  /** The hooks have changed, and may open differently. */
  forgetOpening(): void {
    this.#ofOpening = undefined;
  }

  /** The page, and not a hook, has moved a node, or has added or removed it. */
  place(node: SceneNode, regrouped = false): void {
    if (this.#placed.size === 0) void nextTask().then(() => this.#note());
    this.#placed.add(node);
    this.#regrouped ||= regrouped;
  }

  /** Takes all of the scene as the page's, as it stands now. */
  frameAll(): Framing {
    this.place(this.#scene, true);
    this.#note();
    return (this.#ofPage = frameAtRest(this.#scene));
  }

  /** Gives the framing, if it follows from what the page has done. */
  beforeHooks(): Framing | undefined {
    this.#note();
    return this.#pageFraming;
  }

  /** Gives the framing, if it follows from what the hooks have just done. */
  afterHooks(hasHooks = true): Framing | undefined {
    if (this.#pageFraming) return undefined;
    if (hasHooks && (this.#ofOpening ??= frameAtRest(this.#scene)).bounds.radius > 0) return this.#ofOpening;
    const { contents } = this.#scene;
    if (this.#ofFrame?.contents !== contents) this.#ofFrame = { contents, framing: frameAtRest(this.#scene) };
    return this.#ofFrame.framing;
  }

  /** Undefined while none of the page's nodes takes up room. */
  get #pageFraming(): Framing | undefined {
    this.#ofPage ??= frameStances(this.#scene.descendants().flatMap((node) => this.#counted.get(node) ?? []));
    return this.#ofPage.bounds.empty ? undefined : this.#ofPage;
  }

  #note(): void {
    for (const node of new Set([...this.#placed].flatMap((each) => each.descendants()))) {
      const stance = isShown(node) ? stanceOf(node) : undefined;
      this.#waiting.set(node, stance);
      if (stance && !this.#pageFraming) this.#regrouped = true; // The first thing to be shown counts at once.
    }
    if (this.#regrouped) {
      for (const [node, stance] of this.#waiting) this.#counted.set(node, stance);
      this.#waiting.clear();
      this.#ofPage = this.#ofOpening = this.#ofFrame = undefined;
    }
    this.#placed.clear();
    this.#regrouped = false;
  }
}
