import type { Size } from '../../../core/src/index.js';
import { FrameMeter, Governor, JERKY_MS } from './governor.js';

export const QUALITIES = ['rich', 'balanced', 'smooth'] as const;
export type Quality = (typeof QUALITIES)[number];

const BALANCED_PIXELS = 1280 * 720;
/** `rich` calls frames slow when they stay under 24 a second for this long. */
const SLOW = { frameMs: JERKY_MS, forMs: 2000 };
/** The picture is at rest after this many animation frames without a change. */
const REST_TICKS = 10;

interface PacerHooks {
  /** Frames have stayed slow, at this many a second. */
  slow(fps: number): void;
  /** The picture has come to rest at a reduced size, and should be drawn again. */
  sharpen(): void;
}

/** Chooses the size of the screen's frames for a `quality`, from how fast the page's animation frames come. */
export class Pacer {
  readonly #hooks: PacerHooks;
  readonly #meter = new FrameMeter();
  #governor = new Governor();
  #quality: Quality = 'rich';
  #reduced = false;
  #refining = false;
  #drawing = false;
  #lastFrameMs = 0;
  #slowSince: number | undefined;
  #toldSlow = false;
  /** Animation frames since the last draw, and their lengths. Undefined at rest. */
  #sinceDraw: number[] | undefined;

  constructor(hooks: PacerHooks) {
    this.#hooks = hooks;
  }

  /** Forgets what it has learnt, for a picture whose cost has changed. */
  reset(): void {
    this.#governor = new Governor();
    this.#toldSlow = false;
  }

  /** Call for each frame of the screen. `full` is in device pixels. A frame that only `refines` the last is at rest. */
  sizeFor(full: Size, quality: Quality, refines = false): Size {
    const moving = !refines && this.#sinceDraw !== undefined;
    if (!refines && !moving) requestAnimationFrame((now) => this.#watch(now));
    if (!refines) this.#sinceDraw = [];
    this.#refining = refines;
    this.#quality = quality;
    const scale = {
      rich: 1,
      balanced: Math.min(1, 1.5 / devicePixelRatio, Math.sqrt(BALANCED_PIXELS / (full.width * full.height))),
      smooth: moving ? this.#governor.scale : 1,
    }[quality];
    this.#reduced = quality === 'smooth' && scale < 1;
    return { width: Math.ceil(full.width * scale), height: Math.ceil(full.height * scale) };
  }

  /** Runs a frame. The page's animation frames go on while it waits for the renderer, so they cannot tell its length. */
  async time<Result>(frame: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    this.#drawing = true;
    try {
      return await frame();
    } finally {
      this.#drawing = false;
      this.#lastFrameMs = performance.now() - start;
    }
  }

  #watch(last: number): void {
    requestAnimationFrame((now) => {
      const ticks = this.#sinceDraw!;
      if (this.#drawing && !this.#refining && ticks.length > 0) return this.#watch(now);
      if (ticks.push(now - last) === 1) this.#count(Math.max(now - last, this.#lastFrameMs), now);
      if (ticks.length < REST_TICKS) return this.#watch(now);
      this.#sinceDraw = this.#slowSince = undefined;
      if (!this.#refining) this.#governor.idle(ticks.sort((a, b) => a - b)[REST_TICKS / 2]);
      if (this.#reduced) this.#hooks.sharpen();
    });
  }

  #count(milliseconds: number, now: number): void {
    if (this.#quality === 'smooth') this.#governor.frame(milliseconds);
    const mean = this.#quality === 'rich' && this.#meter.add(milliseconds);
    if (!mean) return;
    if (mean <= SLOW.frameMs) this.#slowSince = undefined;
    else if (now - (this.#slowSince ??= now) >= SLOW.forMs && !this.#toldSlow) {
      this.#toldSlow = true;
      this.#hooks.slow(1000 / mean);
    }
  }
}
