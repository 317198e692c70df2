import { nothing, type PropertyValues } from 'lit';
import { RenderwrightError, untilAborted } from '../../core/src/index.js';
import { problemStyles, Reference, type Listen, type SettingsEventMap } from '../../element/src/index.js';
import {
  check,
  estimate,
  pickFileSink,
  record,
  type RecordCheck,
  type RecordEstimate,
  type Recording,
  type RecordJob,
  type RecordOptions,
  type RecordProgress,
  type SinkInput,
} from '../../video/src/index.js';
import { DEFAULT_LABELS } from './labels.js';
import { Panel } from './panel.js';
import { passingFileSink } from './passing-file.js';
import { Readiness } from './readiness.js';
import { parseObject, RecorderSettings } from './settings.js';
import { recorderStyles } from './styles.js';

export type RecorderState = 'idle' | RecordProgress['state'] | 'finished' | 'cancelled' | 'failed';

/** The events of `<rw-recorder>`. */
export interface RecorderEventMap extends SettingsEventMap {
  progress: ProgressEvent & { readonly detail: RecordProgress };
  finish: CustomEvent<Recording>;
}

const NO_MATTER_TO_A_CHECK: PropertyKey[] = ['labels', 'headless', 'headers'];

/** A recording that the element has been asked for. `job` comes once the source and the sink have been found. */
interface Take {
  readonly cancelling: AbortController;
  /** Aborted once nothing here can show its file any more. */
  readonly showing: AbortController;
  readonly live: boolean;
  done?: Promise<Recording>;
  job?: RecordJob;
  stopped?: boolean;
}

/**
 * Records a picture to a video, with a button, a progress bar, a preview and a download.
 *
 * @tag rw-recorder
 * @fires progress - Its `detail` has the `state`, `frames`, `totalFrames`, `fraction`, `bytes` and `secondsLeft`.
 * @fires finish - The file is whole. Its `detail` is the `Recording`.
 * @fires cancel - The recording was cancelled.
 * @csspart panel - The box around everything.
 * @csspart button - Each of the parts `record`, `stop`, `cancel` and `download`.
 * @csspart status - What the recorder is doing.
 * @csspart details - The figures below that.
 * @csspart progress - The progress bar.
 * @csspart preview - The finished video or GIF.
 * @csspart error - The message shown when something is wrong.
 * @cssprop --rw-accent - The colour of the main button and the progress bar.
 * @cssprop --rw-accent-text - The colour of text on it.
 * @cssprop --rw-radius - The radius of the corners.
 */
export class RecorderElement extends RecorderSettings {
  static override styles = [problemStyles, recorderStyles];
  declare addEventListener: Listen<RecorderEventMap>;
  declare removeEventListener: Listen<RecorderEventMap>;

  readonly #reference = new Reference(this, () => this.#recheck());
  readonly #readiness: Readiness = new Readiness(this, () => {
    const { checked } = this.#readiness;
    this.problems.set('check', ...(!checked || checked.ok || this.#wrongSetting ? [] : [checked.error]));
  });
  readonly #panel = new Panel(this);
  #state: RecorderState = 'idle';
  #take: Take | undefined;
  #progress: RecordProgress | undefined;
  #recording: Recording | undefined;
  #estimated: RecordEstimate | undefined;
  #shown: Take | undefined;
  #lastWrongSetting: Error | undefined;

  get state(): RecorderState {
    return this.#state;
  }

  /** The last whole recording. */
  get recording(): Recording | undefined {
    return this.#recording;
  }

  /** Records, as the button does. It rejects on a failure or a cancel. While recording, it gives the same promise. */
  start(): Promise<Recording> {
    if (this.#take?.cancelling.signal.aborted) this.#take = undefined;
    const take = (this.#take ??= {
      cancelling: new AbortController(),
      showing: new AbortController(),
      live: this.live,
    });
    return (take.done ??= this.#run(take));
  }

  /** Ends the recording early, with a whole file. */
  stop(): void {
    if (this.#take) this.#take.stopped = true;
    this.#take?.job?.stop();
  }

  /** Gives the recording up, and aborts its sink. */
  cancel(): void {
    this.#take?.cancelling.abort();
  }

  /** Says whether this browser can make the recording, or why not. */
  check(): Promise<RecordCheck> {
    return this.#gather().then(check, (error: RenderwrightError) => ({ ok: false, reason: error.message, error }));
  }

  /** Times a few frames, and says and shows how long the recording will take. */
  async estimate(): Promise<RecordEstimate> {
    const estimated = await estimate(await this.#gather());
    this.#estimated = estimated;
    this.requestUpdate();
    return estimated;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.#recheck();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.cancel());
  }

  protected override willUpdate(changed: PropertyValues): void {
    const wrongSetting = this.#wrongSetting;
    const names = ([...changed.keys()] as (keyof this)[]).filter((name) => !NO_MATTER_TO_A_CHECK.includes(name));
    // A framework sets objects anew each time that it renders, which the news of a failure makes it do.
    const isRenewed = (name: keyof this) => this[name] instanceof Object && changed.get(name) instanceof Object;
    if (!this.hasUpdated || wrongSetting !== this.#lastWrongSetting) this.#recheck();
    else if (names.length > 0) this.#recheck({ keepsFailure: names.every(isRenewed) });
    this.#lastWrongSetting = wrongSetting;
  }

  protected override render(): unknown {
    if (this.headless) return nothing;
    const { checked } = this.#readiness;
    return this.#panel.render({
      state: this.#state,
      live: (this.#take ?? this).live,
      progress: this.#take && this.#progress,
      recording: this.#recording,
      planned: checked?.ok ? checked : undefined,
      estimated: this.#estimated,
      blocked: this.problems.has('check') || this.#wrongSetting !== undefined,
      problems: this.problems.all.length > 0 ? this.problems.render() : nothing,
      labels: { ...DEFAULT_LABELS, ...(this.labels && parseObject(this.labels, 'labels')) },
      language: this.closest('[lang]')?.getAttribute('lang') ?? this.ownerDocument.documentElement.lang,
    });
  }

  /** A recording made with a default in place of a mistyped value would be a wrong one. */
  get #wrongSetting(): RenderwrightError | undefined {
    const { observedAttributes } = this.constructor as typeof RecorderElement;
    const wrong = observedAttributes.find((name) => this.problems.has(name));
    return wrong ? this.problems.all.find(({ message }) => message.includes(`> ${wrong} `)) : undefined;
  }

  async #gather(): Promise<RecordOptions> {
    const { options } = this;
    if (this.#wrongSetting) throw this.#wrongSetting;
    if (this.source) return { ...options, source: this.source };
    if (this.for) return { ...options, source: await this.#reference.resolve() };
    const remedy = 'Set for to the id of a picture, or set its source property.';
    throw new RenderwrightError('no-source', `<${this.localName}> has nothing to record. ${remedy}`);
  }

  /** What was found for other settings no longer holds. */
  #recheck({ keepsFailure = false } = {}): void {
    this.#estimated = undefined;
    if (!keepsFailure) this.problems.set('recording');
    this.#readiness.watch(this.source ?? this.#reference.element ?? this.for);
  }

  async #ownSink(options: RecordOptions, { showing }: Take): Promise<SinkInput | undefined> {
    if (options.sink || options.upload || this.storage === 'blob') return options.sink;
    if (this.storage === 'private' || !('showSaveFilePicker' in globalThis)) return passingFileSink(showing.signal);
    const checked = await check(options);
    if (!checked.ok) throw checked.error;
    return pickFileSink(checked.filename).catch((error: unknown) => {
      if (error instanceof DOMException && error.name === 'AbortError') this.cancel();
      throw error;
    });
  }

  async #run(take: Take): Promise<Recording> {
    const { signal } = take.cancelling;
    const { sink: given } = this;
    this.#progress = undefined;
    this.problems.set('recording');
    this.#become('preparing');
    try {
      const options = await untilAborted(this.#gather(), signal);
      const sink = await untilAborted(this.#ownSink(options, take), signal);
      take.job = record({
        ...options,
        sink,
        signal,
        onProgress: (progress) => take === this.#take && this.#report(progress),
      });
      if (take.stopped) take.job.stop();
      const recording = (this.#recording = await take.job);
      this.#end(take, 'finished');
      this.#shown?.showing.abort();
      this.#shown = take;
      this.dispatchEvent(new CustomEvent('finish', { detail: recording }));
      return recording;
    } catch (error) {
      const cancelled = signal.aborted && !(error instanceof RenderwrightError);
      // record() aborts its sink whatever goes wrong, and so must a recording that never reached it.
      if (!take.job && given) await record({ sink: given, signal: AbortSignal.abort(error) }).catch(() => {});
      take.showing.abort();
      this.#end(take, cancelled ? 'cancelled' : 'failed');
      if (cancelled) this.dispatchEvent(new Event('cancel'));
      else this.problems.set('recording', error);
      if (this.isConnected) await this.updateComplete;
      throw error;
    }
  }

  #report(progress: RecordProgress): void {
    this.#progress = progress;
    this.#become(progress.state);
    const { frames: loaded, totalFrames: total } = progress;
    const event = new ProgressEvent('progress', { loaded, total, lengthComputable: total !== undefined });
    this.dispatchEvent(Object.assign(event, { detail: progress }));
  }

  #end(take: Take, state: RecorderState): void {
    if (take !== this.#take) return; // A new one began while this was being cancelled.
    this.#take = undefined;
    this.#become(state);
  }

  #become(state: RecorderState): void {
    this.#state = state;
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-recorder': RecorderElement;
  }
}
