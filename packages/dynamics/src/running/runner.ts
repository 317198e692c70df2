import { asError, Listeners, nextTask, ScriptWorker, untilAborted } from '../../../core/src/index.js';
import script from './dynamics.worker.js?source';
import { Timeline, type Goal, type Report } from './timeline.js';

export const meets = (report: Report | undefined, { key, step }: Goal): report is Report =>
  report?.key === key && report.step === step;

/** A viewport that is not in the page is never told to rest, and browsers do not collect a worker. */
const orphans = /* @__PURE__ */ new FinalizationRegistry<ScriptWorker<Goal, Report>>((worker) => worker.end());

/** Works towards a goal in a worker, one request at a time. Where the page allows no worker, it works between tasks. */
export class Runner {
  /** The last state that it came to. */
  latest: Report | undefined;
  /** Hears of each new `latest`, and of a failure. */
  readonly reports = new Listeners();
  #goal: Goal | undefined;
  #worker: ScriptWorker<Goal, Report> | undefined;
  #here: Timeline | undefined;
  #working = false;
  #failure: { key: string; error: Error } | undefined;
  #spent = 0;

  /** Takes the place of the goal before it. With none, it rests. Throws if that simulation has failed. */
  head(goal: Goal | undefined): void {
    if (goal && this.#failure?.key === goal.key) throw this.#failure.error;
    this.#goal = goal;
    if (!this.#working) void this.#work();
  }

  async reach(goal: Goal, signal: AbortSignal): Promise<Report> {
    try {
      for (;;) {
        if (meets(this.latest, goal)) return this.latest;
        this.head(goal);
        await untilAborted(this.reports.next(), signal);
      }
    } finally {
      this.#goal = undefined;
    }
  }

  /** The milliseconds of work since this was last asked. */
  takeSpent(): number {
    const spent = this.#spent;
    this.#spent = 0;
    return spent;
  }

  /** Frees the worker and its memory. A later goal starts again. */
  stop(): void {
    const worker = this.#worker;
    this.#goal = this.#worker = this.#here = this.latest = undefined;
    worker?.end();
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (let goal = this.#goal; goal && !meets(this.latest, goal); goal = this.#goal) {
      try {
        const report = await this.#approach(goal);
        this.latest = report ?? this.latest;
        this.#spent += report?.milliseconds ?? 0;
      } catch (thrown) {
        this.#failure = { key: goal.key, error: asError(thrown, 'simulation-failed', 'The simulation failed') };
        if (this.#goal?.key === goal.key) this.#goal = undefined;
      }
      this.reports.notify();
    }
    this.#working = false;
  }

  async #approach(goal: Goal): Promise<Report | undefined> {
    if (this.#here) return nextTask().then(() => this.#here?.approach(goal));
    if (!this.#worker) orphans.register(this, (this.#worker = new ScriptWorker(script, 'Renderwright dynamics')));
    const worker = this.#worker;
    const report = await worker.ask(goal);
    if (!report && worker === this.#worker) this.#here = new Timeline();
    return report;
  }
}
