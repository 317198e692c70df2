import { html, nothing, type LitElement, type ReactiveController } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { RecordCheck, RecordEstimate, Recording, RecordProgress } from '../../video/src/index.js';
import { fill, stopwatch, Units, type RecorderLabels } from './labels.js';
import type { RecorderState } from './recorder-element.js';

type Host = LitElement & { start(): Promise<unknown>; stop(): void; cancel(): void };

/** All that the panel shows. */
export interface PanelView {
  readonly state: RecorderState;
  readonly live: boolean;
  readonly progress: RecordProgress | undefined;
  readonly recording: Recording | undefined;
  readonly planned: (RecordCheck & { ok: true }) | undefined;
  readonly estimated: RecordEstimate | undefined;
  /** Whether a recording is known to be impossible. `problems` says why. */
  readonly blocked: boolean;
  readonly problems: unknown;
  readonly labels: RecorderLabels;
  readonly language: string | undefined;
}

const BUSY_STATES: RecorderState[] = ['waiting', 'preparing', 'recording', 'finishing'];
const PLAYABLE_FORMATS = ['mp4', 'fmp4', 'mov', 'webm'];

function statusOf({ state, labels, recording, estimated, live }: PanelView, units: Units): string {
  if (state === 'finished' && recording?.url) return labels.uploaded;
  if (state !== 'idle' && state !== 'failed') return labels[state];
  if (!estimated || live) return '';
  const [low, high] = [estimated.low, estimated.high].map((seconds) => units.time(Math.max(0.1, seconds)));
  return fill(estimated.complete ? labels.estimate : labels.atLeast, { low, high });
}

/** The buttons take each other's place, so the second click of a double click would undo the first. */
const onFirstClick = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();

function detailsOf({ progress, recording, planned, estimated, labels, live, state }: PanelView, units: Units) {
  if (progress) {
    const { fraction, seconds, bytes, secondsLeft } = progress;
    if (progress.frames === 0) return [];
    const left =
      state === 'recording' &&
      secondsLeft !== undefined &&
      fill(labels.timeLeft, { time: units.time(Math.ceil(secondsLeft)) });
    return [live ? stopwatch(seconds) : units.percent(fraction ?? 0), bytes > 1000 && units.bytes(bytes), left];
  }
  const file = recording ?? planned;
  if (!file || BUSY_STATES.includes(state)) return [];
  const length = Number.isFinite(file.duration) ? units.time(file.duration) : labels.live;
  const facts = [`${file.width} × ${file.height}`, length, file.filename.replace(/.*\./, '').toUpperCase()];
  return [...facts, recording ? units.bytes(recording.bytes) : estimated?.software && labels.software];
}

/** The controls of `<rw-recorder>`. */
export class Panel implements ReactiveController {
  readonly #host: Host;
  #units: { language: string | undefined; units: Units } | undefined;
  #file: { blob: Blob; url: string; unplayable?: boolean } | undefined;
  #hadFocus = false;

  constructor(host: Host) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#addressOf(undefined);
  }

  hostUpdate(): void {
    this.#hadFocus = Boolean(this.#host.shadowRoot?.activeElement);
  }

  /** When the button that had the focus goes, the one that takes its place gets it. */
  hostUpdated(): void {
    const root = this.#host.shadowRoot;
    if (this.#hadFocus && !root?.activeElement) root?.querySelector<HTMLElement>('[part~="button"]')?.focus();
  }

  render(view: PanelView): unknown {
    const { state, labels, progress, recording, language } = view;
    if (!this.#units || this.#units.language !== language) this.#units = { language, units: new Units(language) };
    const { units } = this.#units;
    const facts = detailsOf(view, units).filter(Boolean);
    const details = facts.join(' · ');
    const busy = BUSY_STATES.includes(state);
    const url = this.#addressOf(this.#host.isConnected ? recording?.blob : undefined);
    const fraction = progress?.frames ? progress.fraction : undefined;
    return html`<div part="panel" role="group" aria-label=${labels.group}>
      ${url && !busy ? this.#renderPreview(view, url) : nothing}
      <div class="row">
        <div class="buttons">${busy ? this.#renderBusyButtons(view) : this.#renderIdleButtons(view, url)}</div>
        <div class="words">
          <div part="status" role="status" class=${state}><bdi>${statusOf(view, units)}</bdi></div>
          <div part="details">${facts.map((fact, at) => html`${at > 0 ? ' · ' : ''}<bdi>${fact}</bdi>`)}</div>
        </div>
      </div>
      ${
        busy && !(state === 'recording' && fraction === undefined)
          ? html`<progress part="progress" value=${ifDefined(fraction)} aria-label=${labels.progress} aria-valuetext=${details || nothing}></progress>`
          : nothing
      }
      ${view.problems === nothing ? nothing : html`<div id="reason">${view.problems}</div>`}
    </div>`;
  }

  #renderIdleButtons({ labels, recording, blocked }: PanelView, url: string | undefined): unknown {
    // The element has shown and fired the error.
    const start = onFirstClick(() => this.#host.start().catch(() => {}));
    return html`${url ? html`<a part="button download" href=${url} download=${recording!.filename}>${labels.download}</a>` : nothing}
      <button part="button record" type="button" ?disabled=${blocked} aria-describedby="reason" @click=${start}>
        ${recording ? labels.again : labels.record}
      </button>`;
  }

  #renderBusyButtons({ labels, live }: PanelView): unknown {
    return html`${live ? html`<button part="button stop" type="button" @click=${onFirstClick(() => this.#host.stop())}>${labels.stop}</button>` : nothing}
      <button part="button cancel" type="button" @click=${onFirstClick(() => this.#host.cancel())}>${labels.cancel}</button>`;
  }

  #renderPreview({ recording, labels }: PanelView, url: string): unknown {
    const { format, width, height } = recording!;
    const file = this.#file!;
    // As under a policy that refuses blob: URLs. The file is sound, and can still be downloaded.
    const leaveOut = () => {
      file.unplayable = true;
      this.#host.requestUpdate();
    };
    if (file.unplayable) return nothing;
    if (format === 'gif')
      return html`<img part="preview" src=${url} alt=${labels.preview} width=${width} height=${height} @error=${leaveOut} />`;
    if (!PLAYABLE_FORMATS.includes(format)) return nothing;
    return html`<video part="preview" src=${url} aria-label=${labels.preview} width=${width} height=${height} controls loop playsinline @error=${leaveOut}></video>`;
  }

  /** The address of the file shown. That of the one before is given up, so that the browser can free it. */
  #addressOf(blob: Blob | undefined): string | undefined {
    if (blob !== this.#file?.blob) {
      if (this.#file) URL.revokeObjectURL(this.#file.url);
      this.#file = blob && { blob, url: URL.createObjectURL(blob) };
    }
    return this.#file?.url;
  }
}
