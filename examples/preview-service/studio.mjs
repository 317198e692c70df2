import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { renderwright } from '../command-line.mjs';

/** After this many frames, the command line knows how long the rest will take. */
const TRIAL_FRAMES = 12;

const secondsSince = (start) => (performance.now() - start) / 1000;

/** The server's own work: it draws one job at a time, and makes a version of any job's picture. */
export class Studio {
  #parts;
  #closing = new AbortController();
  /** Settles when the last drawing that has been asked for is over. */
  #queue;
  #running = new Set();
  /** How long a preview takes here, as `{ seconds }`, or why there can be none, as `{ reason }`. */
  #pace;

  constructor(parts) {
    this.#parts = parts;
    this.#queue = this.#pace = this.#timeTrial();
  }

  /** In seconds, with the wait for the jobs ahead, for a `preview` and a `final`. */
  async estimate() {
    const { shot, jobs } = this.#parts;
    const pace = this.#pace;
    const { seconds, reason } = await pace;
    // The fault may pass, so the next to ask gets a new trial.
    if (reason && pace === this.#pace) this.#queue = this.#pace = this.#queue.then(() => this.#timeTrial());
    if (reason) return { reason };
    const pixels = (kind) => shot.sizes[kind].width * shot.sizes[kind].height;
    const alone = (kind) => (seconds * pixels(kind)) / pixels('preview');
    const ahead = jobs.list.filter(({ open, place }) => open && place === 'server');
    const wait = ahead.reduce((sum, job) => sum + (job.secondsLeft ?? alone(job.kind)), 0);
    return { preview: wait + alone('preview'), final: wait + alone('final'), ahead: ahead.length };
  }

  render(job) {
    const turn = this.#queue;
    this.#queue = this.#run(job, async () => {
      await turn;
      const start = performance.now();
      job.update({ state: 'drawing' });
      const onProgress = (progress) => job.advance(progress);
      const { renderer } = await this.#draw(job.id, job.kind, { signal: job.signal, onProgress });
      if (job.kind === 'preview') this.#pace = { seconds: secondsSince(start) };
      job.update({ renderer });
      await this.#finish(job);
    });
  }

  /** A tab's upload is whole. */
  accept(job) {
    this.#run(job, () => this.#finish(job));
  }

  /** Removes a job's files. */
  discard({ id }) {
    const remove = (ending) => rm(join(this.#parts.work, id + ending), { force: true }).catch(console.error);
    return Promise.all(['', '.json', '.mp4'].map(remove));
  }

  /** Resolves once nothing runs. The jobs must have been ended. */
  async close() {
    this.#closing.abort();
    await Promise.all([this.#queue, ...this.#running]);
  }

  #run(job, work) {
    const running = work()
      .catch((error) => job.end('failed', error.message.replaceAll(join(this.#parts.work, job.id), 'the picture')))
      .then(() => this.discard(job))
      .then(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  #draw(name, kind, options) {
    const { page, fps, frames, sizes } = this.#parts.shot;
    const flags = { ...sizes[kind], fps, duration: frames / fps, range: `0:${frames}`, format: 'mp4' };
    return renderwright('render', [page], { ...flags, output: join(this.#parts.work, name) }, options);
  }

  /** Checks the picture, adds the mix, and stores the result. */
  async #finish(job) {
    const { shot, work, mix, versions } = this.#parts;
    job.update({ state: 'joining', frames: shot.frames, secondsLeft: 0 });
    const output = join(work, `${job.id}.mp4`);
    const flags = { output, audio: mix, range: `0:${shot.frames}` };
    const { width, height, fps, frames } = await renderwright('join', [join(work, job.id)], flags, job);
    const describe = (picture, rate) => `${picture.width}×${picture.height} at ${rate} fps`;
    const [sent, wanted] = [describe({ width, height }, fps), describe(shot.sizes[job.kind], shot.fps)];
    if (sent !== wanted) throw new Error(`The picture is ${sent}, where it should be ${wanted}.`);
    const { kind, place, renderer } = job;
    const { number } = await versions.add(output, { kind, place, renderer, width, height, frames });
    job.update({ version: number });
    job.end('done');
  }

  /** Starts a preview, and stops it as soon as its length can be told. */
  async #timeTrial() {
    const start = performance.now();
    const enough = new AbortController();
    let seconds;
    const onProgress = ({ frames, secondsLeft }) => {
      if (frames < TRIAL_FRAMES) return;
      seconds ??= secondsSince(start) + secondsLeft;
      enough.abort();
    };
    try {
      const signal = AbortSignal.any([enough.signal, this.#closing.signal]);
      await this.#draw('trial', 'preview', { signal, onProgress });
    } catch (error) {
      if (seconds === undefined) return { reason: error.message };
    } finally {
      await this.discard({ id: 'trial' });
    }
    return { seconds: seconds ?? secondsSince(start) };
  }
}
