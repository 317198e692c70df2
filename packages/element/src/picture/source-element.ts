import {
  Listeners,
  parseFile,
  parseText,
  takeTurn,
  toSource,
  type FileInput,
  type Frame,
  type FrameSource,
  type Moment,
  type Size,
  type SourceInput,
} from '../../../core/src/index.js';
import { setting } from '../settings-element.js';
import { Content } from './content.js';
import type { OpenedFile } from './open-media.js';
import { PlayableElement } from './playable-element.js';

/**
 * The part of a picture element that loads its content, and passes changes and holds between it and its consumers.
 *
 * @fires load - The content has loaded and, if the element is in view, is on the screen.
 * @fires loadedmetadata - Comes just before `load`, as on a `<video>`.
 * @fires canplay - Comes just before `load`, as on a `<video>`.
 * @fires emptied - What had loaded is being replaced, as on a `<video>`.
 * @fires progress - `src` is downloading. `detail.totalProgress` runs from 0 to 1.
 */
export abstract class SourceElement extends PlayableElement implements FrameSource {
  /** The file to show: a URL, File or Blob. */
  @setting(parseFile) src?: FileInput;
  /** The id of an img, video, canvas or picture element to show, in place of `src`. */
  @setting(parseText) for?: string;
  /** A source to show, in place of `for` and `src`. */
  @setting((value, name) => toSource(value as SourceInput, name)) source?: SourceInput;

  readonly #subscribers = new Listeners();
  readonly #content: Content = new Content(this, {
    defers: () => this.defersLoading && !this.#wanted,
    closed: () => this.#closed(),
    opening: () => void this.#announce(),
    checkSize: (bytes, input) => this.checkFileSize?.(bytes, input),
    openFile: (file) => this.openFile(file),
    adopted: (video) => this.#adopted(video),
  });
  #loaded = false;
  #holds = 0;
  #endLoadingRest: (() => void) | undefined;
  #endAbsentRest: (() => void) | undefined;
  #unsubscribe: (() => void) | undefined;
  #releaseMedia: (() => void) | undefined;
  #tick: number | undefined;

  abstract get size(): Size;
  abstract draw(frame: Frame): void;
  abstract prepare(moment: Moment): Promise<void>;

  /** Opens a `src` that is neither an image nor a video. Check `file.signal` after each wait, before showing it. */
  protected abstract openFile(file: OpenedFile): Promise<void>;
  /** Hears how large `src` is at least, while it downloads. It may throw, to refuse the file. */
  protected checkFileSize?(bytes: number, input: FileInput): void;
  /** The content is being replaced: drop whatever `openFile` showed. */
  protected abstract closeFile(): void;
  /** @internal */
  protected abstract get inView(): boolean;
  /** @internal Resolves once the screen has the new content, or cannot have it. */
  protected abstract showContent(): Promise<void>;
  /** @internal */
  protected abstract releaseGpu(): void;

  /** Whether `src` waits until the element is in view or something asks for its picture. */
  protected get defersLoading(): boolean {
    return false;
  }

  /** The image, video, canvas or other element that it shows, if any. */
  protected get media(): FrameSource | undefined {
    return this.#content.media;
  }

  /** Whether a recording holds it. Its clock then rests, and so should the user's controls. */
  protected get held(): boolean {
    return this.#holds > 0;
  }

  protected get contentDuration(): number | undefined {
    return this.media?.duration;
  }

  /** Whether its content has loaded. True when it was given none. */
  get loaded(): boolean {
    return this.#loaded || !this.#content.chosen;
  }

  get inputs(): FrameSource[] {
    return this.media ? [this.media] : [];
  }

  /** The time that the screen shows: its source's, until the element itself is played or set. */
  get now(): number {
    const own = this.givenDuration ? this.clock.position : this.clock.elapsed;
    return this.clock.started ? own : (this.media?.now ?? own);
  }

  /** Loads the content now, even if the element is hidden, and resolves when it has. */
  async ready(): Promise<void> {
    // Lit hands over properties that were set before the element was defined in its first update.
    if (this.isConnected && !this.hasUpdated) await this.updateComplete;
    await this.#content.ready();
  }

  /** Loads the content again, as after a failure. */
  load(): void {
    this.#content.reload();
  }

  subscribe(changed: () => void): () => void {
    const remove = this.#subscribers.add(changed);
    this.demandChanged();
    return () => {
      remove();
      this.demandChanged();
    };
  }

  hold(): () => void {
    const endRest = this.clock.rest();
    if (this.#holds++ === 0) this.#releaseMedia = this.media?.hold?.();
    let holding = true;
    return () => {
      if (holding && --this.#holds === 0) this.#releaseMedia?.();
      holding = false;
      endRest();
      this.pictureChanged(); // The screen rested too.
    };
  }

  /** Frees its GL objects, unless it is in the page, where it will need them again. */
  release(): void {
    if (this.isConnected) return;
    // In its turn, so that a frame in the making is finished first. By then, an element that was moved is back.
    void takeTurn(this, new AbortController().signal, () => {
      if (this.isConnected) return;
      this.releaseGpu();
      this.media?.release?.();
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#endAbsentRest?.();
    if (this.loaded && !this.clock.started) this.startAutoplay();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#endAbsentRest = this.clock.rest();
    this.release();
  }

  protected override settingChanged(key: string): void {
    if (key === 'src' || key === 'for' || key === 'source') this.#content.dropIfStale();
    super.settingChanged(key);
  }

  /** @internal Passes a change on. While it plays and is wanted, every animation frame is another. */
  protected tellConsumers(): void {
    this.#subscribers.notify();
    if (!this.clock.running || !this.#wanted) return;
    this.#tick ??= requestAnimationFrame(() => {
      this.#tick = undefined;
      if (this.clock.running) this.needsFrame();
    });
  }

  /** @internal Listens to its own source only while somebody wants the picture. */
  protected demandChanged(): void {
    if (this.#wanted === (this.#unsubscribe !== undefined)) return;
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    if (!this.#wanted) return;
    this.#unsubscribe = () => {};
    this.#content.follow(true);
    this.#listenToMedia();
    if (this.media || this.clock.running) this.#mediaChanged();
  }

  get #wanted(): boolean {
    return this.inView || this.#subscribers.size > 0;
  }

  #listenToMedia(): void {
    if (!this.#unsubscribe) return;
    this.#unsubscribe();
    this.#unsubscribe = this.media?.subscribe?.(() => this.#mediaChanged()) ?? (() => {});
  }

  #mediaChanged(): void {
    if (this.problems.has('content')) void this.#announce();
    this.needsFrame();
  }

  #closed(): void {
    const hadContent = this.#loaded;
    this.#loaded = false;
    this.#listenToMedia();
    this.#releaseMedia?.();
    this.#releaseMedia = undefined;
    this.closeFile();
    this.problems.set('content');
    this.#endLoadingRest?.();
    this.#endLoadingRest = this.#content.chosen ? this.clock.rest() : undefined;
    if (hadContent) {
      this.clock.reset();
      queueMicrotask(() => this.dispatchEvent(new Event('emptied')));
    }
    this.requestUpdate();
    void this.showContent();
  }

  #adopted(video: HTMLVideoElement | undefined): void {
    if (video) this.clock.reset(video);
    if (this.held) this.#releaseMedia = this.media?.hold?.();
    this.#listenToMedia();
  }

  async #announce(): Promise<void> {
    const { signal } = this.#content;
    const failure = await this.#content.ready().then(
      () => [],
      (error: unknown) => [error],
    );
    if (signal.aborted || this.#loaded) return;
    const wasFailing = this.problems.has('content');
    this.problems.set('content', ...failure);
    this.#loaded = failure.length === 0;
    if (!this.#loaded && wasFailing) return;
    this.requestUpdate();
    this.#subscribers.notify();
    if (this.#loaded) this.startAutoplay();
    await this.showContent();
    if (signal.aborted || !this.#loaded) return;
    this.#endLoadingRest?.();
    for (const type of ['loadedmetadata', 'canplay', 'load']) this.dispatchEvent(new Event(type));
  }
}
