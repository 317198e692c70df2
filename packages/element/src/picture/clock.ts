/** As often as a `<video>` fires `timeupdate`. */
const TIME_UPDATE_MS = 250;

export interface ClockHost extends EventTarget {
  readonly duration: number;
  readonly loop: boolean;
}

/** A picture's own time, with a media element's events. It can rest without seeming paused. */
export class Clock {
  readonly #host: ClockHost;
  readonly #changed: () => void;
  #paused = true;
  #rate = 1;
  #rests = 0;
  #base = 0;
  /** When `#base` was the time. Undefined while the clock stands still. */
  #since: number | undefined;
  #updates: ReturnType<typeof setInterval> | undefined;
  #video: HTMLVideoElement | undefined;
  /** Whether it has ever been played or set. */
  started = false;

  constructor(host: ClockHost, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
  }

  /** Seconds played. It does not go back when the picture loops. */
  get elapsed(): number {
    return this.#elapsed(this.#host.loop);
  }

  /** The place in the loop. A seek to the very end stays there. */
  get position(): number {
    return this.#wrapped(this.elapsed);
  }

  get paused(): boolean {
    return this.#paused;
  }

  get running(): boolean {
    return this.#since !== undefined;
  }

  get ended(): boolean {
    return !this.#host.loop && this.elapsed >= this.#host.duration;
  }

  get rate(): number {
    return this.#rate;
  }

  set rate(rate: number) {
    if (rate !== this.#rate) this.#change(() => (this.#rate = rate), 'ratechange');
  }

  play(): void {
    if (!this.#paused) return;
    if (this.ended) this.seek(0);
    this.started = true;
    this.#change(() => (this.#paused = false), 'play', 'playing');
  }

  pause(): void {
    if (!this.#paused) this.#change(() => (this.#paused = true), 'timeupdate', 'pause');
  }

  seek(time: number): void {
    this.started = true;
    this.#change(() => this.#moveTo(time), 'seeking', 'timeupdate', 'seeked');
  }

  /** Stops time until the returned function is called. */
  rest(): () => void {
    let resting = true;
    this.#change(() => this.#rests++);
    return () => {
      if (resting) this.#change(() => this.#rests--);
      resting = false;
    };
  }

  /** Goes back to 0 for new content. A video of the element's own then keeps the time, so that it plays smoothly. */
  reset(video?: HTMLVideoElement): void {
    this.#change(() => {
      this.#video = video;
      this.#moveTo(video ? this.#base : 0);
    });
  }

  /** Call after the host's `loop` changes. It goes on from the same place. */
  loopChanged(): void {
    const place = this.#wrapped(this.#elapsed(!this.#host.loop));
    this.#change(() => (this.#base = place));
  }

  #elapsed(loops: boolean): number {
    if (this.#video && this.#rests === 0) return this.#video.currentTime;
    const { duration } = this.#host;
    const time = this.#base + (this.#since === undefined ? 0 : ((performance.now() - this.#since) / 1000) * this.#rate);
    if (!(duration > 0)) return Math.max(time, 0);
    if (!loops) return Math.min(Math.max(time, 0), duration);
    return time < 0 ? (time % duration) + duration : time;
  }

  #wrapped(elapsed: number): number {
    const { duration } = this.#host;
    return elapsed > duration && duration > 0 ? elapsed % duration : elapsed;
  }

  #moveTo(time: number): void {
    this.#base = time;
    if (this.#video && this.#rests === 0 && this.#video.currentTime !== time) this.#video.currentTime = time;
  }

  #change(apply: () => unknown, ...events: string[]): void {
    this.#base = this.elapsed;
    apply();
    const runs = !this.#paused && this.#rests === 0;
    this.#since = runs ? performance.now() : undefined;
    clearInterval(this.#updates);
    if (runs) this.#updates = setInterval(() => this.#update(), TIME_UPDATE_MS);
    this.#steerVideo(runs);
    if (runs || events.length > 0) this.#changed();
    this.#fire(events);
  }

  #steerVideo(runs: boolean): void {
    const video = this.#video;
    if (!video) return;
    this.#moveTo(this.#base);
    video.loop = this.#host.loop;
    video.playbackRate = Math.min(Math.max(this.#rate, 1 / 16), 16); // What browsers accept.
    // A muted video is refused only when a pause comes first.
    if (runs) video.play().catch(() => {});
    else video.pause();
  }

  #update(): void {
    if (this.ended) this.#change(() => (this.#paused = true), 'timeupdate', 'pause', 'ended');
    else this.#fire(['timeupdate']);
  }

  /** Later, as a `<video>` does, so that a listener added right after `play()` still hears it. */
  #fire(events: string[]): void {
    for (const type of events) queueMicrotask(() => this.#host.dispatchEvent(new Event(type)));
  }
}
