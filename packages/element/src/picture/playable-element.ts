import { numberParser, parseBoolean, parseSeconds } from '../../../core/src/index.js';
import { setting, SettingsElement } from '../settings-element.js';
import { Clock } from './clock.js';

const HAVE_NOTHING = 0;
const HAVE_ENOUGH_DATA = 4;

const parseNumber = numberParser({ units: { s: 1 } });

/**
 * The part of a picture element that behaves as a `<video>` does.
 *
 * @fires play - It is no longer paused.
 * @fires playing - Follows `play`.
 * @fires pause - It has been paused.
 * @fires timeupdate - `currentTime` has moved on.
 * @fires seeking - `currentTime` has been set.
 * @fires seeked - Follows `seeking`.
 * @fires ratechange - `playbackRate` has changed.
 * @fires durationchange - `duration` has changed.
 * @fires ended - It has reached its end, with `loop="false"`.
 */
export abstract class PlayableElement extends SettingsElement {
  /** Plays once loaded, unless the visitor has asked for reduced motion. */
  @setting(parseBoolean, false) autoplay!: boolean;
  /** Starts again at the end. `loop="false"` stops there. */
  @setting(parseBoolean, true) loop!: boolean;
  /** @internal */
  @setting(parseSeconds, undefined, 'duration') givenDuration?: number;

  protected readonly clock = new Clock(this, () => this.needsFrame());
  #announcedDuration = NaN;

  /** Whether the picture's content has loaded. */
  abstract get loaded(): boolean;

  /** The length of the content itself, in seconds. Call `requestUpdate()` when it changes. */
  protected abstract get contentDuration(): number | undefined;

  /** Has the picture drawn again, here and wherever it is shown. */
  protected abstract pictureChanged(): void;

  /** @internal The same, for a change that a frame in the making is too late to show, such as of its time. */
  protected abstract needsFrame(): void;

  /** In seconds: as set, or else the content's own, or else NaN. */
  get duration(): number {
    return this.givenDuration ?? this.contentDuration ?? NaN;
  }

  set duration(seconds: number | undefined) {
    this.givenDuration = seconds;
  }

  /** The place in the loop, in seconds. */
  get currentTime(): number {
    return this.clock.position;
  }

  set currentTime(seconds: number | undefined) {
    if (seconds != null) this.clock.seek(Math.max(0, parseNumber(seconds, `<${this.localName}> currentTime`)));
  }

  /** 1 is normal speed. */
  get playbackRate(): number {
    return this.clock.rate;
  }

  set playbackRate(rate: number | undefined) {
    this.clock.rate = parseNumber(rate ?? 1, `<${this.localName}> playbackRate`);
  }

  get paused(): boolean {
    return this.clock.paused;
  }

  get ended(): boolean {
    return this.clock.ended;
  }

  get readyState(): number {
    return this.loaded ? HAVE_ENOUGH_DATA : HAVE_NOTHING;
  }

  get seekable(): TimeRanges {
    const { duration } = this;
    return { length: duration > 0 ? 1 : 0, start: () => 0, end: () => duration };
  }

  play(): Promise<void> {
    this.clock.play();
    return Promise.resolve();
  }

  pause(): void {
    this.clock.pause();
  }

  protected override settingChanged(key: string): void {
    if (key === 'autoplay' && this.loaded) this.startAutoplay();
    if (key === 'loop') this.clock.loopChanged();
    this.pictureChanged();
  }

  protected startAutoplay(): void {
    if (this.autoplay && !matchMedia('(prefers-reduced-motion: reduce)').matches) this.clock.play();
  }

  protected override updated(): void {
    if (Object.is(this.duration, this.#announcedDuration)) return;
    this.#announcedDuration = this.duration;
    this.dispatchEvent(new Event('durationchange'));
  }
}
