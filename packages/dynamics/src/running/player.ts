import { countStage, RenderwrightError, timeStage, type Moment } from '../../../core/src/index.js';
import { STEPS_A_SECOND, type Setup } from '../setup.js';
import { meets, Runner } from './runner.js';
import type { Goal, Report } from './timeline.js';

const STAGE = 'simulation';
/** While it plays, a frame that is this few steps early is a second consumer's, and no reason to start again. */
const SLACK_STEPS = 8;
const LONGEST_JUMP_SECONDS = 3600;

/** The step that a time falls in. `index / fps` may be a hair short of the step that it means. */
const stepAt = (seconds: number) => Math.floor(Math.max(seconds, 0) * STEPS_A_SECOND + 1e-6);

/** Says which state a frame shows. An exact frame waits for its own, and the screen takes the nearest that there is. */
export class Player {
  readonly #runner = new Runner();
  readonly #moved: () => void;
  #onScreen: Report | undefined;
  #exact: Report | undefined;
  #screenWaits = false;

  /** `moved` hears when the screen has something newer to show. */
  constructor(moved: () => void) {
    this.#moved = moved;
    this.#runner.reports.add(() => this.#screenWaits && moved());
  }

  async reportFor(
    moment: Moment,
    setup: Setup,
    { warmup, playing }: { warmup: number; playing: boolean },
  ): Promise<Report | undefined> {
    const early = stepAt(warmup);
    const goal = { setup, warmup: early, key: JSON.stringify([setup, early]), step: early + stepAt(moment.time) };
    if (moment.exact) return timeStage(moment, STAGE, () => this.#exactly(goal, moment));
    countStage(moment, STAGE, this.#runner.takeSpent());
    return this.#nearest(goal, playing);
  }

  stop(): void {
    this.#runner.stop();
    this.#onScreen = this.#exact = undefined;
  }

  #known(goal: Goal): Report | undefined {
    return [this.#onScreen, this.#exact, this.#runner.latest].find((report) => meets(report, goal));
  }

  async #exactly(goal: Goal, { signal, index, time }: Moment): Promise<Report> {
    const { latest } = this.#runner;
    const from = latest?.key === goal.key && latest.step <= goal.step ? latest.step : goal.warmup;
    if (goal.step - from > stepAt(LONGEST_JUMP_SECONDS)) {
      const message = `A simulation catches up by an hour at most, but this frame is at ${Math.round(time)} s. Choose an earlier time.`;
      throw new RenderwrightError('too-large', message);
    }
    const interrupted = this.#screenWaits;
    this.#screenWaits = false;
    try {
      this.#exact = this.#known(goal) ?? (await this.#runner.reach(goal, signal));
    } finally {
      if (interrupted) this.#moved();
    }
    this.#runner.takeSpent();
    // A recording's next step is worked out while this one is drawn.
    if (index > 0) this.#runner.head({ ...goal, step: goal.step + 1 });
    return this.#exact;
  }

  #nearest(wanted: Goal, playing: boolean): Report | undefined {
    const shown = this.#onScreen?.key === wanted.key ? this.#onScreen : undefined;
    const ahead = shown ? shown.step - wanted.step : 0;
    const goal = playing && ahead > 0 && ahead <= SLACK_STEPS ? { ...wanted, step: wanted.step + ahead } : wanted;
    const known = this.#known(goal);
    this.#screenWaits = !known;
    this.#runner.head(known ? undefined : goal);
    const { latest } = this.#runner;
    // While it comes back to where the screen was, as after a snapshot, the screen stays there.
    const floor = shown && shown.step <= goal.step ? shown.step : 0;
    const nearer = latest?.key === goal.key && latest.step <= goal.step && latest.step >= floor;
    return (this.#onScreen = known ?? (nearer ? latest : shown));
  }
}
