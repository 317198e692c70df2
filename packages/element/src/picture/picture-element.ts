import { html, nothing, type CSSResultGroup } from 'lit';
import {
  choiceParser,
  coreState,
  onCoreState,
  parseBoolean,
  parseText,
  presentFrame,
  type CoreState,
  type Fit,
  type Frame,
  type Moment,
  type Pixels,
  type Presented,
  type Size,
} from '../../../core/src/index.js';
import type { Listen, PictureEventMap } from '../events.js';
import { Children } from '../parts/children.js';
import type { PoolValues } from '../parts/pool-values.js';
import { setting } from '../settings-element.js';
import { Composer, type FrameHook, type Picture } from './composer.js';
import { Screen } from './screen.js';
import { encodeImage, takeSnapshot, type SnapshotOptions, type ToBlobOptions } from './snapshot.js';
import { SourceElement } from './source-element.js';
import { StatsKeeper, type PictureStats } from './stats.js';
import { pictureStyles } from './styles.js';

/** `starting` lasts until the content has loaded. `error` means that there is no picture, and `error` says why. */
export type PictureState = CoreState | 'error';

/**
 * The base of an element that shows a picture and is itself a source. A subclass says what to draw in `compose()`.
 *
 * @csspart canvas - The picture.
 * @csspart error - The message shown when something is wrong.
 * @csspart stats - The stats overlay.
 */
export abstract class PictureElement extends SourceElement {
  static override styles: CSSResultGroup = pictureStyles;
  declare addEventListener: Listen<PictureEventMap>;
  declare removeEventListener: Listen<PictureEventMap>;

  /** What the picture shows, for those who cannot see it. */
  @setting(parseText) alt?: string;
  /** How an image, video or canvas of another shape fills the element. */
  @setting(choiceParser(['contain', 'cover', 'fill']), 'contain') fit!: Fit;
  /** Shows frames a second and each stage's share, over the picture. */
  @setting(parseBoolean, false, 'stats') showsStats!: boolean;

  /** @internal Its pass chain writes every pixel. */
  readonly fills = true;

  protected readonly screen = new Screen(this, {
    draw: (size, signal) => this.#drawScreen(size, signal),
    visibilityChanged: () => this.demandChanged(),
  });
  readonly #stats = new StatsKeeper(() => this.requestUpdate());
  readonly #composer = new Composer(new Children(this, () => this.#partsChanged()), {
    ready: () => this.ready(),
    compose: (moment, pools) => this.compose(moment, pools),
    shownHeight: () => this.size.height,
    report: (errors) => this.problems.set('parts', ...errors),
  });
  #stopWatchingCore = () => {};
  #screenSignal: AbortSignal | undefined;

  /** What to draw for a moment. It runs after the `onFrame` hooks, once the content has loaded. */
  protected abstract compose(moment: Moment, pools: readonly PoolValues[]): Picture | Promise<Picture>;

  get state(): PictureState {
    const core = coreState();
    const failed = this.problems.has('frame');
    if (core === 'lost' || (core === 'unavailable' && failed)) return core;
    if (failed || this.problems.has('content')) return 'error';
    return this.loaded ? 'ready' : 'starting';
  }

  /** What the screen's frames cost. Setting it, as a framework does for the attribute, shows or hides the overlay. */
  get stats(): PictureStats {
    return this.#stats.current;
  }

  set stats(shows: boolean | PictureStats) {
    this.showsStats = shows as boolean;
  }

  /** Its size in CSS pixels. */
  get size(): Size {
    return this.screen.shownSize();
  }

  /** @internal */
  get hdr(): boolean {
    return this.#composer.hdr;
  }

  /** @internal */
  protected get inView(): boolean {
    return this.screen.visible === true;
  }

  /** @internal Whether a frame's hooks are running. What they set shows at once, with no glide or fade. */
  protected get scripted(): boolean {
    return this.#composer.hookedMoment !== undefined;
  }

  /** Calls `hook` before each frame, on screen or recorded. Returns the function that removes it. */
  onFrame(hook: FrameHook): () => void {
    this.pictureChanged();
    return this.#composer.onFrame(hook);
  }

  /** An exact picture, at any size and time. The element may be hidden. */
  snapshot(options: SnapshotOptions = {}): Promise<ImageData> {
    return takeSnapshot(this, options, () => {
      const { width, height } = this.size;
      return { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    });
  }

  /** A snapshot as an image file. */
  async toBlob(options: ToBlobOptions = {}): Promise<Blob> {
    return encodeImage(await this.snapshot(options), options);
  }

  async prepare(moment: Moment): Promise<void> {
    await this.#composer.prepare(moment);
  }

  draw(frame: Frame): void {
    this.#composer.draw(frame.into(frame.target, this.fit));
  }

  pixels(moment: Moment): Pixels | undefined {
    return this.#composer.pixels(moment);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatchingCore = onCoreState(() => this.needsFrame());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatchingCore();
  }

  protected pictureChanged(): void {
    const hooked = this.#composer.hookedMoment;
    // What a hook writes is part of the frame that it runs for, so only a screen that waits for another needs it.
    if (!hooked) this.needsFrame();
    else if (hooked.signal !== this.#screenSignal) this.screen.invalidate();
  }

  /** @internal */
  protected needsFrame(): void {
    this.screen.invalidate();
    this.tellConsumers();
  }

  /** Puts one frame on the screen. A subclass may draw it smaller, or show it its own way inside `takeTurn()`. */
  protected presentPicture(moment: Moment): Promise<Presented | undefined> {
    return presentFrame(this, moment, { screen: this.screen.context, timeRenderer: this.showsStats });
  }

  /** What a subclass shows over the canvas. */
  protected renderLayers(): unknown {
    return nothing;
  }

  protected override render(): unknown {
    const { canvas } = this.screen;
    Object.assign(canvas, { role: 'img', ariaLabel: this.alt || null, ariaHidden: this.alt ? null : 'true' });
    return html`${canvas}${this.renderLayers()}${this.showsStats ? this.#stats.render() : nothing}${this.problems.render()}`;
  }

  /** @internal */
  protected showContent(): Promise<void> {
    return this.screen.caughtUp();
  }

  /** Frees the GL objects of its picture and passes. */
  protected releaseGpu(): void {
    this.#composer.release();
  }

  #partsChanged(): void {
    if (!this.#composer.hookedMoment) this.screen.cancelIfStalled();
    this.pictureChanged();
  }

  async #drawScreen(size: Size, signal: AbortSignal): Promise<boolean> {
    this.#screenSignal = signal;
    if (this.problems.has('content')) this.screen.context.transferFromImageBitmap(null);
    if (this.held || !this.loaded) return false;
    try {
      const presented = await this.presentPicture({ ...size, time: this.now, index: 0, exact: false, signal });
      if (!presented) return false;
      this.problems.set('frame');
      this.#stats.count(presented, this.showsStats);
      if (presented.wantsRedraw) this.screen.invalidate();
      return true;
    } catch (error) {
      if (!signal.aborted) this.problems.set('frame', error);
      return false;
    }
  }
}
