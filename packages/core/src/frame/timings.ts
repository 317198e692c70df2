import type { FrameSource, Moment } from './source.js';

/** Milliseconds by stage. A stage's time leaves out the stages inside it. */
export type StageTimes = Record<string, number>;

interface TimerExtension {
  TIME_ELAPSED_EXT: GLenum;
  GPU_DISJOINT_EXT: GLenum;
}

const QUERY_POLL_MS = 8;

/** Moments are copied on their way through a chain, and their signal is what stays the same. */
const clocks = /* @__PURE__ */ new WeakMap<AbortSignal, StageClock>();

/** Counts work in `prepare` as a stage of its own in `stats`, as `frame.timed()` does while drawing. */
export const timeStage = async <T>({ signal }: Moment, stage: string, work: () => T | Promise<T>): Promise<T> =>
  (clocks.get(signal) ?? new StageClock()).wait(stage, work);

/** Adds time that was spent elsewhere, as in a worker that the frame did not wait for, to a stage in `stats`. */
export const countStage = ({ signal }: Moment, stage: string, milliseconds: number): void =>
  clocks.get(signal)?.add(stage, milliseconds);

/** Times the stages of one frame: on the main thread always, and in the renderer on request. */
export class StageClock {
  readonly times: StageTimes = {};
  #stage: string | undefined;
  #since = 0;
  #waited = 0;
  #timer: { gl: WebGL2RenderingContext; extension: TimerExtension } | undefined;
  readonly #queries: [stage: string, query: WebGLQuery][] = [];

  /** Waits for a source to prepare, and counts the stages that it names on the way. */
  prepare(source: Pick<FrameSource, 'prepare'>, moment: Moment): Promise<void> {
    clocks.set(moment.signal, this);
    return this.wait('prepare', () => source.prepare?.(moment));
  }

  add(stage: string, milliseconds: number): void {
    this.times[stage] = (this.times[stage] ?? 0) + milliseconds;
  }

  time<T>(stage: string, work: () => T): T {
    const outer = this.#stage;
    this.#switchTo(stage);
    try {
      return work();
    } finally {
      this.#switchTo(outer);
    }
  }

  async wait<T>(stage: string, work: () => T | Promise<T>): Promise<T> {
    const start = performance.now() - this.#waited;
    const result = await work();
    // Waits that overlap without nesting could otherwise go below zero.
    const own = Math.max(0, performance.now() - this.#waited - start);
    this.#waited += own;
    this.add(stage, own);
    return result;
  }

  /** Has the renderer time the following stages too, where the browser allows it. */
  timeRenderer(gl: WebGL2RenderingContext): void {
    const extension = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
    this.#timer = extension ? { gl, extension } : undefined;
  }

  /** The renderer's times, once it has them. Undefined if it gave none that can be trusted. */
  async rendererTimes(): Promise<StageTimes | undefined> {
    if (!this.#timer) return undefined;
    const { gl, extension } = this.#timer;
    const times: StageTimes = {};
    for (const [stage, query] of this.#queries.splice(0)) {
      while (!gl.isContextLost() && !gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) {
        await new Promise((resolve) => setTimeout(resolve, QUERY_POLL_MS));
      }
      times[stage] = (times[stage] ?? 0) + (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6;
      gl.deleteQuery(query);
    }
    return gl.isContextLost() || gl.getParameter(extension.GPU_DISJOINT_EXT) ? undefined : times;
  }

  #switchTo(stage: string | undefined): void {
    const now = performance.now();
    if (this.#stage) this.add(this.#stage, now - this.#since);
    if (this.#timer) {
      // Timer queries cannot nest, so each stretch of a stage has its own.
      const { gl, extension } = this.#timer;
      if (this.#stage) gl.endQuery(extension.TIME_ELAPSED_EXT);
      if (stage) {
        const query = gl.createQuery();
        gl.beginQuery(extension.TIME_ELAPSED_EXT, query);
        this.#queries.push([stage, query]);
      }
    }
    this.#stage = stage;
    this.#since = now;
  }
}
