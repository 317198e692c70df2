import {
  FrameReader,
  RenderwrightError,
  sharedGpu,
  upstreamOf,
  type FrameSource,
  type Moment,
  type ReadFrame,
} from '../../../core/src/index.js';
import { i420 } from '../../../passes/src/index.js';
import type { Plan } from '../plan.js';

const isOnPage = (source: FrameSource) => 'isConnected' in source && source.isConnected === true;

/** A canvas has no clock or controls to rest. Held, it only refuses to be scaled up. */
export const isCanvas = (source: FrameSource) => source.pixels !== undefined && !('inputs' in source);

/**
 * The one choice between the two conversions to I420. A graphics card packs its own frames, which leaves less to read
 * back. A software renderer takes up to five times as long over that as the CPU does.
 */
async function convertsOnGpu({ source, encoding, matte, settings }: Plan, signal: AbortSignal): Promise<boolean> {
  if (!encoding || !matte) return false;
  if (settings.convert) return settings.convert === 'gpu';
  return (
    !isCanvas(source) &&
    sharedGpu(signal).then(
      ({ software }) => !software,
      () => false,
    )
  );
}

/** The frame that each sketch with state expects next, and at what rate and size. */
const reached = /* @__PURE__ */ new WeakMap<FrameSource, { next: number; clock: string }>();

/** Holds a source for a recording, and takes its frames. */
export class Camera {
  readonly #plan: Plan;
  readonly #reader: FrameReader;
  readonly #stateful: FrameSource[];
  readonly #clock: string;
  readonly #onPage: FrameSource[];
  readonly #holds: ((() => void) | undefined)[];

  static async open(plan: Plan, signal: AbortSignal): Promise<Camera> {
    const packs = await convertsOnGpu(plan, signal);
    signal.throwIfAborted();
    return new Camera(plan, signal, packs);
  }

  private constructor(
    plan: Plan,
    readonly signal: AbortSignal,
    packs: boolean,
  ) {
    const { source, matte, settings } = plan;
    const upstream = [...upstreamOf(source)];
    this.#plan = plan;
    this.#reader = new FrameReader(source, packs ? { pass: i420, params: { matte } } : undefined);
    this.#stateful = upstream.filter((each) => each.stateful);
    this.#clock = JSON.stringify([plan.fps, plan.size, settings.live === true]);
    this.#onPage = upstream.filter(isOnPage);
    this.#holds = (settings.live ? upstream.filter(isCanvas) : [source]).map((each) => each.hold?.());
  }

  momentAt(index: number): Moment {
    const { source, size, fps, settings } = this.#plan;
    const time = (settings.live ? source.now : undefined) ?? index / fps;
    return { ...size, index, time, exact: !settings.live, signal: this.signal };
  }

  /** `index` is the source's own number for the frame. */
  take(index: number): Promise<ReadFrame> {
    this.noteReached(index);
    return this.#reader.read(this.momentAt(index)).finally(() => this.#refuseRemoved(index));
  }

  noteReached(index: number): void {
    for (const each of this.#stateful) reached.set(each, { next: index + 1, clock: this.#clock });
  }

  /** Where the source must run from to reach `first`: where an earlier range left it, or else from the start. */
  resumeIndex(first: number): number {
    const places = this.#stateful.map((each) => reached.get(each));
    if (places.length === 0) return first;
    const next = places[0]?.next ?? 0;
    return next <= first && places.every((place) => place?.next === next && place.clock === this.#clock) ? next : 0;
  }

  recycle(frame: ReadFrame): void {
    this.#reader.recycle(frame);
  }

  release(): void {
    this.#reader.release();
    for (const release of this.#holds.splice(0)) release?.();
  }

  /** An element that leaves the page loses its size and its children, so that the picture would change. */
  #refuseRemoved(index: number): void {
    if (this.#onPage.every(isOnPage)) return;
    const message = `The source was removed from the page at frame ${index}. Hide it instead, until the recording ends.`;
    throw new RenderwrightError('source-removed', message);
  }
}
