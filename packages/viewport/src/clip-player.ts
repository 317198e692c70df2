import type { Clip, Model } from '../../scene/src/index.js';

/** Poses the model of `src` by the chosen clip, and fades from the one before it on the screen. */
export class ClipPlayer {
  /** Undefined for a model that has none. */
  clip: Clip | undefined;
  readonly #model: Model;
  #fade: { from: Clip; at: number; seconds: number; end: number } | undefined;

  constructor(model: Model) {
    this.#model = model;
    this.clip = model.clips[0];
  }

  /** Takes a clip's name or its number, or else the first. A wrong name throws, and leaves the first chosen. */
  choose(name: string | undefined): void {
    const { availableAnimations, clips } = this.#model;
    this.endFade();
    this.clip = clips[0];
    if (!name) return;
    const isNumber = /^\d+$/.test(name) && !availableAnimations.includes(name);
    this.clip = this.#model.clip(isNumber ? Number(name) : name);
  }

  /** The chosen clip starts at time 0, where `from` had reached `at`. Unless that `loops`, it holds its last pose. */
  fadeFrom(from: Clip, at: number, seconds: number, loops: boolean): void {
    this.#fade = { from, at, seconds, end: loops ? Infinity : from.duration };
  }

  endFade(): void {
    this.#fade = undefined;
  }

  /** An exact frame knows nothing of an earlier clip. */
  pose(time: number, exact: boolean): void {
    const { clip } = this;
    if (!clip) return;
    this.#model.pose(clip.name, time);
    if (exact || !this.#fade) return;
    const { from, at, seconds, end } = this.#fade;
    if (time < seconds) this.#model.pose(from.name, Math.min(at + time, end), 1 - time / seconds);
    else this.endFade();
  }
}
