import type { Bounds, Scene, SceneNode } from '../../../scene/src/index.js';
import { bodiesIn, frameNodes, frameStances, NOTHING_FRAMED, stanceOf, type Framing, type Stance } from './framing.js';

const isSame = (a?: Bounds, b?: Bounds) =>
  a === b || (!!a && !!b && a.min.every((low, axis) => low === b.min[axis] && a.max[axis] === b.max[axis]));

/**
 * Frames a scene that has no `src`, in a way that no earlier frame can change. It takes the page's nodes as the page
 * left them, whatever hooks have done since. With none, it takes what hooks show at time 0, or else in each frame.
 */
export class SceneFramer {
  readonly #scene: Scene;
  /** The scene as hooks last left it. Whatever differs from that is the page's doing. */
  #left = { contents: {}, nodes: [] as SceneNode[], bounds: new Map<SceneNode, Bounds | undefined>() };
  #stances = new Map<SceneNode, Stance>();
  #ofPage = NOTHING_FRAMED;
  #ofOpening: Framing | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Whether hooks must run for time 0 before any other time. */
  get needsOpening(): boolean {
    return this.#ofPage.bounds.empty && !this.#ofOpening;
  }

  /** The hooks have changed, and may open differently. */
  forgetOpening(): void {
    this.#ofOpening = undefined;
  }

  /** Takes all of the scene as the page's, as it stands now. */
  frameAll(): Framing {
    this.#left.bounds.clear();
    this.#left.contents = {};
    this.beforeHooks();
    this.remember();
    return (this.#ofPage = frameNodes(this.#scene));
  }

  /** The page's moves are noted, and count once it adds or removes a node. */
  beforeHooks(): Framing | undefined {
    const [scene, left] = [this.#scene, this.#left];
    if (scene.contents === left.contents) return undefined;
    const nodes = scene.descendants();
    const shown = new Set(bodiesIn(scene));
    const stances = new Map<SceneNode, Stance>();
    for (const node of nodes) {
      const untouched =
        left.bounds.has(node) && isSame(left.bounds.get(node), shown.has(node) ? node.ownBounds : undefined);
      const stance = untouched ? this.#stances.get(node) : shown.has(node) && stanceOf(node);
      if (stance) stances.set(node, stance);
    }
    this.#stances = stances;
    const sameNodes = nodes.length === left.nodes.length && nodes.every((node, at) => node === left.nodes[at]);
    if (sameNodes && !this.#ofPage.bounds.empty) return undefined;
    if (!sameNodes) this.forgetOpening();
    this.#ofPage = frameStances([...stances.values()]);
    return this.#ofPage.bounds.empty ? undefined : this.#ofPage;
  }

  /** Gives the framing, if it follows from what the hooks have just done. */
  afterHooks(): Framing | undefined {
    this.remember();
    if (!this.#ofPage.bounds.empty) return undefined;
    this.#ofOpening ??= frameNodes(this.#scene);
    return this.#ofOpening.bounds.radius > 0 ? this.#ofOpening : frameNodes(this.#scene);
  }

  /** What has been done to the scene since `beforeHooks` was not done by the page. */
  remember(): void {
    const scene = this.#scene;
    if (scene.contents === this.#left.contents) return;
    const nodes = scene.descendants();
    const shown = new Set(bodiesIn(scene));
    const bounds = new Map(nodes.map((node) => [node, shown.has(node) ? node.ownBounds : undefined]));
    this.#left = { contents: scene.contents, nodes, bounds };
  }
}
