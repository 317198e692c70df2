import type { LitElement, ReactiveController } from 'lit';
import {
  Listeners,
  RenderwrightError,
  toSource,
  untilAborted,
  upstreamOf,
  type FileInput,
  type FrameSource,
  type SourceInput,
} from '../../../core/src/index.js';
import { Reference } from '../reference.js';
import { openMedia, type OpenedFile } from './open-media.js';

type Host = LitElement &
  FrameSource & { readonly source?: SourceInput; readonly for?: string; readonly src?: FileInput };

interface ContentHooks {
  /** Whether to wait until the picture is wanted. */
  defers(): boolean;
  /** The old content is gone, and the new is not there yet. */
  closed(): void;
  /** Loading has begun. `Content.ready()` tells how it ends. */
  opening(): void;
  checkSize(bytes: number, input: FileInput): void;
  openFile(file: OpenedFile): Promise<void>;
  /** The content is a source. `video` is set if it is one that the element made. */
  adopted(video: HTMLVideoElement | undefined): void;
}

/** Tells elements that were refused for a loop to try again. */
const unlinked = /* @__PURE__ */ new Listeners();

/** Loads what a picture element shows: its `source`, or else its `for`, or else its `src`. */
export class Content implements ReactiveController {
  /** The image, video, canvas or other element, if that is what it shows. */
  media: FrameSource | undefined;
  readonly #host: Host;
  readonly #hooks: ContentHooks;
  readonly #reference: Reference;
  #choice: unknown;
  #life = new AbortController();
  #opening: Promise<void> | undefined;
  #stopAwaitingUnlink = () => {};

  constructor(host: Host, hooks: ContentHooks) {
    this.#host = host;
    this.#hooks = hooks;
    this.#reference = new Reference(host, () => this.follow());
    host.addController(this);
  }

  /** Whether the element has been given anything to show. */
  get chosen(): boolean {
    return this.#choice !== undefined;
  }

  /** Aborts when the content changes. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#stopAwaitingUnlink();
  }

  hostUpdate(): void {
    this.follow();
  }

  /** Drops the content if the element has since been given other, and starts to load unless that can wait. */
  follow(now = this.#host.isConnected && !this.#hooks.defers()): void {
    this.dropIfStale();
    if (!now || this.#opening || !this.chosen) return;
    this.#opening = untilAborted(this.#open(this.signal), this.signal);
    this.#hooks.opening();
  }

  dropIfStale(): void {
    const choice = this.#host.source ?? this.#reference.element ?? (this.#host.for || this.#host.src || undefined);
    if (choice === this.#choice) return;
    this.#choice = choice;
    this.#close();
  }

  reload(): void {
    this.#close();
    this.follow(true);
  }

  /** Loads now. If the content changes on the way, it waits for the new. */
  async ready(): Promise<void> {
    for (;;) {
      this.follow(true);
      const { signal } = this;
      try {
        await this.#opening;
        await untilAborted(this.media?.ready?.(), signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
      if (!signal.aborted) return;
    }
  }

  #close(): void {
    const { media } = this;
    this.#life.abort();
    this.#life = new AbortController();
    this.#stopAwaitingUnlink();
    this.#opening = this.media = undefined;
    this.#hooks.closed();
    media?.release?.();
    if (media) queueMicrotask(() => unlinked.notify());
  }

  async #open(signal: AbortSignal): Promise<void> {
    const { source, src, localName } = this.#host;
    if (source) return this.#adopt(toSource(source, `<${localName}> source`), signal);
    if (this.#host.for) return this.#adopt(await this.#reference.resolve(), signal);

    const onProgress = (loaded: number, total: number) => {
      this.#hooks.checkSize(Math.max(loaded, total), src!);
      const event = new ProgressEvent('progress', { loaded, total, lengthComputable: total > 0 });
      // `detail` is where <model-viewer> has it.
      this.#host.dispatchEvent(Object.assign(event, { detail: { totalProgress: total && loaded / total } }));
    };
    const opened = await openMedia(src!, { signal, onProgress });
    signal.throwIfAborted();
    return 'file' in opened ? this.#hooks.openFile(opened.file) : this.#adopt(opened.media, signal, opened.video);
  }

  #adopt(media: FrameSource, signal: AbortSignal, video?: HTMLVideoElement): void {
    signal.throwIfAborted();
    if (upstreamOf(media).has(this.#host)) {
      this.#stopAwaitingUnlink = unlinked.add(() => this.reload());
      const fault = 'would show itself, through a loop of for or source references';
      throw new RenderwrightError('source-loop', `<${this.#host.localName}> ${fault}. Give one of them a src instead.`);
    }
    this.media = media;
    this.#hooks.adopted(video);
  }
}
