import {
  asError,
  PassChain,
  untilAborted,
  type ChainSettings,
  type Frame,
  type Moment,
  type PassUse,
  type Pixels,
} from '../../../core/src/index.js';
import type { Children } from '../parts/children.js';
import type { PoolValues } from '../parts/pool-values.js';

/** Runs before each frame, on screen or not. What it writes shows in that frame. It may be async. */
export type FrameHook = (time: number, moment: Moment) => void | Promise<void>;

/** What an element draws before its `<rw-pass>` children: a source, or a view with its `light` pass. */
export type Picture = Pick<ChainSettings, 'source' | 'view'> & { readonly passes?: readonly PassUse[] };

interface ComposerHooks {
  ready(): Promise<void>;
  compose(moment: Moment, pools: readonly PoolValues[]): Picture | Promise<Picture>;
  shownHeight(): number;
  /** What could not be drawn in the last frame, while the rest was. */
  report(errors: unknown[]): void;
}

/** Puts one frame of a picture element together: the host's hooks, the children, the picture, and the passes. */
export class Composer {
  /** The frame whose `onFrame` hooks are running, if any. */
  hookedMoment: Moment | undefined;
  readonly #children: Children;
  readonly #hooks: ComposerHooks;
  readonly #frameHooks = new Set<FrameHook>();
  readonly #chain = new PassChain(() => this.#settings);
  #settings: ChainSettings = { passes: [] };
  #errors: unknown[] = [];

  constructor(children: Children, hooks: ComposerHooks) {
    this.#children = children;
    this.#hooks = hooks;
  }

  get hdr(): boolean {
    return this.#chain.hdr;
  }

  onFrame(hook: FrameHook): () => void {
    this.#frameHooks.add(hook);
    return () => void this.#frameHooks.delete(hook);
  }

  async prepare(moment: Moment): Promise<void> {
    await this.#hooks.ready();
    await this.#runFrameHooks(moment);
    await this.#hooks.ready(); // A hook may have changed the content.
    const errors: unknown[] = (this.#errors = []);
    const onError = (error: unknown) => void errors.push(error);
    const { passes, pools } = await this.#children.gather(moment.exact, onError);
    moment.signal.throwIfAborted();
    const picture = await this.#hooks.compose(moment, pools);
    moment.signal.throwIfAborted();
    passes.unshift(...(picture.passes ?? []));
    // Only passes need it, and it can cost a layout of the page.
    const shownHeight = passes.length > 0 ? this.#hooks.shownHeight() : moment.height;
    this.#settings = { ...picture, passes, shownHeight, onError };
    await this.#chain.prepare(moment);
    // With passes, the list is whole only once they have compiled.
    if (passes.length === 0) this.#hooks.report(errors);
  }

  draw(frame: Frame): void {
    this.#chain.draw(frame);
    this.#hooks.report(this.#errors);
  }

  pixels(moment: Moment): Pixels | undefined {
    return this.#chain.pixels(moment);
  }

  release(): void {
    this.#chain.release();
    this.#settings = { passes: [] };
  }

  async #runFrameHooks(moment: Moment): Promise<void> {
    this.hookedMoment = moment;
    try {
      for (const hook of [...this.#frameHooks, this.#children.prepare])
        await untilAborted(hook(moment.time, moment), moment.signal);
    } catch (thrown) {
      // On screen, a new message at every frame would be a new error.
      const when = moment.exact ? ` at ${moment.time.toFixed(2)} s` : '';
      throw asError(thrown, 'draw-failed', `An onFrame hook failed${when}`);
    } finally {
      this.hookedMoment = undefined;
    }
  }
}
