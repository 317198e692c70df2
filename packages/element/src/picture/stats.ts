import { css, html, type TemplateResult } from 'lit';
import type { Presented, StageTimes } from '../../../core/src/index.js';

/** What the screen's frames cost. */
export interface PictureStats {
  /** How many frames have been drawn to the screen. */
  readonly frames: number;
  /** Frames in the last second. */
  readonly fps: number;
  /** The last frame's size in device pixels. */
  readonly width: number;
  readonly height: number;
  /** The last frame's milliseconds in script, by stage. Passes name stages with `timeStage()` and `frame.timed()`. */
  readonly stages: StageTimes;
  /** Milliseconds in the renderer. Measured only while the overlay shows, where the browser allows it. */
  readonly rendererStages?: StageTimes;
}

const OVERLAY_UPDATE_MS = 1000 / 6;

export const statsStyles = css`
  [part='stats'] {
    position: absolute;
    inset: 8px auto auto 8px;
    display: grid;
    grid-template-columns: minmax(0, max-content) 48px max-content max-content;
    gap: 2px 8px;
    align-items: center;
    max-width: calc(100% - 36px);
    padding: 8px 10px;
    border-radius: 6px;
    background: #0d1017e6;
    color: #e8ecf4;
    font: 11px/1.3 ui-monospace, monospace;
    pointer-events: none;
  }
  [part='stats'] > :is(b, small) {
    grid-column: 1 / -1;
  }
  [part='stats'] > small {
    width: 0;
    min-width: 100%;
    color: #aab3c5;
    font-size: 10px;
  }
  [part='stats'] > span:not(.stage) {
    text-align: end;
  }
  [part='stats'] > i {
    height: 6px;
    border-radius: 3px;
    background: #ffb040;
    transform-origin: left;
  }
`;

/** Keeps a picture's `stats`, and words them for its overlay. */
export class StatsKeeper {
  readonly #refresh: () => void;
  #last = { frames: 0, width: 0, height: 0, stages: {} };
  #rendererStages: StageTimes | undefined;
  #recent: number[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
  }

  get current(): PictureStats {
    return { ...this.#last, fps: this.#lastSecond().length, rendererStages: this.#rendererStages };
  }

  count({ width, height, clock }: Presented, overlayShows: boolean): void {
    this.#last = { frames: this.#last.frames + 1, width, height, stages: clock.times };
    this.#lastSecond().push(performance.now());
    void clock.rendererTimes().then((times) => {
      this.#rendererStages = times;
      if (overlayShows) this.#refreshSoon();
    });
  }

  render(): TemplateResult {
    const { fps, width, height, stages, rendererStages } = this.current;
    // Script and renderer work side by side, so a stage takes as long as the slower of the two.
    const times = Object.entries(stages).map(
      ([stage, milliseconds]) => [stage, Math.max(milliseconds, rendererStages?.[stage] ?? 0)] as const,
    );
    const total = times.reduce((sum, [, milliseconds]) => sum + milliseconds, 0) || 1;
    const includes = rendererStages
      ? 'The longer of script and renderer time, for the last frame. Page compositing is not included.'
      : 'Script time to prepare and submit the last frame. Work on the GPU is not included.';
    const rows = times.map(
      ([stage, milliseconds]) =>
        html`<span class="stage">${stage}</span><i .style=${`scale: ${milliseconds / total} 1`}></i>
          <span>${milliseconds.toFixed(1)} ms</span><span>${Math.round((100 * milliseconds) / total)}%</span>`,
    );
    const rate = fps > 0 ? `${fps} fps` : 'idle';
    return html`<div part="stats" dir="ltr"><b>${rate} · ${width}×${height}</b>${rows}<small>${includes}</small></div>`;
  }

  #lastSecond(): number[] {
    const now = performance.now();
    return (this.#recent = this.#recent.filter((time) => now - time < 1000));
  }

  #refreshSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#refresh();
      if (this.#lastSecond().length > 0) this.#refreshSoon();
    }, OVERLAY_UPDATE_MS);
  }
}
