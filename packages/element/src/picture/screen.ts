import type { LitElement, ReactiveController } from 'lit';
import { Listeners, type Size } from '../../../core/src/index.js';

export const DEFAULT_SIZE: Size = { width: 640, height: 360 };

const STALLED_MS = 500;

/** NaN for `auto` or a percentage, which is what an element that takes no room reports. */
const pixelsIn = (css: string) => Number(/^(.*)px$/.exec(css)?.[1]);

interface ScreenHooks {
  /** Draws one frame, in device pixels, and says whether it did. It never rejects. */
  draw(size: Size, signal: AbortSignal): Promise<boolean>;
  /** The element came into view, or left it. */
  visibilityChanged(): void;
}

/** Knows an element's size and whether it is in view, and draws it at most once a frame, only when asked. */
export class Screen implements ReactiveController {
  readonly canvas = Object.assign(document.createElement('canvas'), { part: 'canvas' });
  readonly context = this.canvas.getContext('bitmaprenderer')!;
  /** Undefined until the browser has said. */
  visible: boolean | undefined;
  readonly #host: LitElement;
  readonly #hooks: ScreenHooks;
  readonly #caughtUp = new Listeners();
  readonly #finished = new Listeners();
  readonly #resizes = new ResizeObserver(([entry]) => {
    this.#noteShown();
    this.#resized(entry.contentRect, entry.devicePixelContentBoxSize?.[0]);
  });
  #pixels: Size = { width: 0, height: 0 };
  #lastShown: Size | undefined;
  #stale = true;
  #request: number | undefined;
  #drawing: AbortController | undefined;
  #connection: AbortController | undefined;

  constructor(host: LitElement, hooks: ScreenHooks) {
    this.#host = host;
    this.#hooks = hooks;
    host.addController(this);
  }

  /** In CSS pixels. A hidden element has the size that its style gives it, or else `natural`, or the last it had. */
  shownSize(natural = this.#lastShown ?? DEFAULT_SIZE): Size {
    const shown = this.#noteShown();
    if (shown) return shown;
    const style = this.#host.isConnected ? getComputedStyle(this.#host) : this.#host.style;
    const [width, height] = [style.width, style.height].map((css) => Math.round(pixelsIn(css)));
    const heightFor = (across: number) => Math.max(1, Math.round((across * natural.height) / natural.width));
    return { width: width || natural.width, height: height || (width ? heightFor(width) : natural.height) };
  }

  /** In device pixels, or zero when it takes no room. */
  get pixelSize(): Size {
    return this.#pixels;
  }

  invalidate(): void {
    this.#stale = true;
    this.#schedule();
  }

  /** Drops the frame that is being prepared, if any. */
  cancel(): void {
    this.#drawing?.abort();
  }

  /** Drops it only if it does not finish soon, as when it waits for a download that is not wanted any more. */
  cancelIfStalled(): void {
    const drawing = this.#drawing;
    if (drawing) setTimeout(() => drawing === this.#drawing && drawing.abort(), STALLED_MS);
  }

  /** Resolves when the screen shows every change so far, or is not in view. */
  caughtUp(): Promise<void> {
    if (!this.#host.isConnected || this.visible === false || document.hidden) return Promise.resolve();
    this.cancel();
    this.invalidate();
    // A busy renderer holds back animation frames, and could be given this one's shaders meanwhile.
    if (this.visible && this.#pixels.width > 0 && !this.#drawing) void this.#draw();
    return this.#caughtUp.next();
  }

  /** Draws without waiting for an animation frame, in view or not. */
  async drawNow(): Promise<void> {
    while (this.#drawing) await this.#finished.next();
    await this.#draw();
  }

  /** Reads its size at once, which costs a layout. The observer tells of a new one only at the next animation frame. */
  measureNow(): void {
    const { width, height } = getComputedStyle(this.canvas);
    const css = { width: pixelsIn(width) || 0, height: pixelsIn(height) || 0 };
    const before = this.#pixels;
    this.#resized(css, { inlineSize: before.width, blockSize: before.height });
    // It would say nothing if the box were back at its old size by then.
    if (this.#pixels !== before && this.#host.isConnected) this.#measureAgain();
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    const measure = () => {
      this.#measureAgain();
      // Moving to another display changes the ratio and not the CSS size.
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', measure, { signal, once: true });
    };
    measure();
    const intersections = new IntersectionObserver((entries) => this.#setVisible(entries.at(-1)?.isIntersecting));
    intersections.observe(this.#host);
    // A hidden tab gets no animation frames, so nobody should wait for one.
    document.addEventListener('visibilitychange', () => document.hidden && this.#caughtUp.notify(), { signal });
    signal.onabort = () => [this.#resizes, intersections].forEach((observer) => observer.disconnect());
  }

  hostDisconnected(): void {
    this.#connection?.abort();
    this.cancel();
    this.#stale = true;
    this.#setVisible(undefined);
  }

  #noteShown(): Size | undefined {
    const { clientWidth: width, clientHeight: height } = this.#host;
    return width > 0 && height > 0 ? (this.#lastShown = { width, height }) : undefined;
  }

  #measureAgain(): void {
    this.#resizes.unobserve(this.#host);
    this.#resizes.observe(this.#host);
  }

  #setVisible(visible: boolean | undefined): void {
    this.visible = visible;
    this.#hooks.visibilityChanged();
    if (visible) this.#schedule();
    else queueMicrotask(() => this.#caughtUp.notify());
  }

  #resized({ width: cssWidth, height: cssHeight }: Size, snapped?: ResizeObserverSize): void {
    // Only the browser knows how it snaps the box, but Safari does not say, and an emulated device says it wrongly.
    const side = (css: number, told = NaN) =>
      Math.abs(told - css * devicePixelRatio) <= 1 ? told : Math.round(css * devicePixelRatio);
    const width = side(cssWidth, snapped?.inlineSize);
    const height = side(cssHeight, snapped?.blockSize);
    if (width === this.#pixels.width && height === this.#pixels.height) return;
    this.#pixels = { width, height };
    this.canvas.style.objectFit = 'contain'; // The old picture keeps its shape until the new one is drawn.
    this.invalidate();
  }

  #schedule(): void {
    if (!this.#stale || !this.visible || this.#drawing) return;
    this.#request ??= requestAnimationFrame(() => {
      this.#request = undefined;
      if (this.visible && this.#stale && !this.#drawing) void this.#draw();
    });
  }

  async #draw(): Promise<void> {
    this.#stale = false;
    const size = this.#pixels;
    const { signal } = (this.#drawing = new AbortController());
    const drawn = size.width > 0 && size.height > 0 && (await this.#hooks.draw(size, signal));
    if (drawn && size === this.#pixels) this.canvas.style.objectFit = '';
    this.#drawing = undefined;
    this.#finished.notify();
    if (signal.aborted) this.#stale = true;
    else this.#caughtUp.notify();
    this.#schedule();
  }
}
