import { randomBytes, randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';

const MAX_OPEN_JOBS = 20;
const ENDED_JOBS_SHOWN = 5;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** One render. Its public fields are what every tab is told: the token is not among them. */
class Job {
  id = randomUUID();
  /** `waiting`, `drawing` or `joining`, and at last `done`, `failed` or `cancelled`. */
  state = 'waiting';
  frames = 0;
  #token = randomBytes(32).toString('base64url');
  #ending = new AbortController();
  #changed;
  #silence;

  constructor(fields, quietSeconds, changed) {
    Object.assign(this, fields);
    this.#changed = changed;
    if (this.place !== 'browser') return;
    this.state = 'drawing';
    const reason = `The tab that was drawing went quiet for ${quietSeconds} seconds.`;
    this.#silence = setTimeout(() => this.state === 'drawing' && this.end('failed', reason), quietSeconds * 1000);
  }

  get token() {
    return this.#token;
  }

  /** Aborts when the job ends, in whatever way. */
  get signal() {
    return this.#ending.signal;
  }

  get open() {
    return !this.signal.aborted;
  }

  /** Its tab has shown a sign of life. */
  hear() {
    this.#silence?.refresh();
  }

  update(fields) {
    if (!this.open) return;
    Object.assign(this, fields);
    this.#changed();
  }

  advance({ frames, secondsLeft }) {
    if (!Number.isInteger(frames)) return;
    const left = Number.isFinite(secondsLeft) ? secondsLeft : undefined;
    this.update({ frames: Math.max(0, Math.min(frames, this.totalFrames)), secondsLeft: left });
  }

  end(state, reason) {
    this.update({ state, reason });
    clearTimeout(this.#silence);
    this.#ending.abort();
  }
}

/** The jobs since the service started. It emits `change`. */
export class Jobs extends EventEmitter {
  #byToken = new Map();
  #settings;

  constructor(settings) {
    super();
    this.#settings = settings;
  }

  get list() {
    return [...this.#byToken.values()];
  }

  add({ kind, place, renderer }) {
    if (!['preview', 'final'].includes(kind)) throw new Refusal(400, 'The kind must be "preview" or "final".');
    if (!['browser', 'server'].includes(place)) throw new Refusal(400, 'The place must be "browser" or "server".');
    // A tab can send any picture at all, and its graphics card draws a little differently from the next.
    if (kind === 'final' && place !== 'server') throw new Refusal(403, 'A final render is made only on the server.');
    if (this.list.filter(({ open }) => open).length >= MAX_OPEN_JOBS) {
      throw new Refusal(429, `There are ${MAX_OPEN_JOBS} jobs under way. Wait for one to end.`);
    }
    const old = this.list.filter(({ open }) => !open).slice(0, -ENDED_JOBS_SHOWN);
    for (const { token } of old) this.#byToken.delete(token);

    const { frames: totalFrames, quietSeconds } = this.#settings;
    const fields = { kind, place, totalFrames, renderer: typeof renderer === 'string' ? renderer.slice(0, 200) : '' };
    const job = new Job(fields, quietSeconds, () => this.emit('change'));
    this.#byToken.set(job.token, job);
    this.emit('change');
    return job;
  }

  /** The open job that `token` is for, which must be the job `id` if that is given. */
  owned(token, id) {
    const job = this.#byToken.get(token);
    if (!job || job.id !== (id ?? job.id)) throw new Refusal(403, 'This job belongs to another tab.');
    if (!job.open) throw new Refusal(410, job.reason ?? `This job is ${job.state}.`);
    return job;
  }
}
