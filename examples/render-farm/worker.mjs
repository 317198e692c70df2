// One worker. Run any number, on any machines that reach REDIS_URL and have the SHARED folder.
import { mkdir, rm } from 'node:fs/promises';
import { Worker } from 'bullmq';
import { renderwright } from '../command-line.mjs';
import { connection, LOCK_MS, QUEUE, shared } from './settings.mjs';

const stopping = new AbortController();

const STEPS = {
  /** A segment appears only when whole, so a second try, even beside the first, does no harm. */
  async range(job, options) {
    const { page, flags, range, parts } = job.data;
    const segment = `${parts}/${range[0]}.${flags.format}`;
    await mkdir(shared(parts), { recursive: true });
    const own = { ...flags, range: range.join(':'), output: shared(segment) };
    const onProgress = ({ frames }) => job.updateProgress(frames).catch(console.error);
    const { renderer } = await renderwright('render', [shared(page)], own, { ...options, onProgress });
    return { segment, renderer, range, tries: job.attemptsStarted };
  },

  async join(job, options) {
    const { frames, audio, output } = job.data;
    const ranges = Object.values(await job.getChildrenValues());
    const segments = ranges.map(({ segment }) => shared(segment));
    const flags = { range: `0:${frames}`, audio: audio && shared(audio), output: shared(output) };
    return { ...(await renderwright('join', segments, flags, options)), ranges };
  },
};

const worker = new Worker(QUEUE, (job) => STEPS[job.name](job, { signal: stopping.signal }), {
  connection,
  lockDuration: LOCK_MS,
  stalledInterval: LOCK_MS,
  maxStalledCount: 3,
});

const tell = (job, news) =>
  console.log(`Worker ${process.pid}, ${job?.name} ${job?.data.range?.join(':') ?? 'of all'}: ${news}`);
worker.on('active', (job) => tell(job, job.attemptsStarted > 1 ? `try ${job.attemptsStarted}` : 'started'));
worker.on('failed', (job, error) => tell(job, error.message));
worker.on('error', (error) => console.error(error.message));
worker.on('completed', (job) => {
  tell(job, 'done');
  // Only now, since a join that was cut short is tried again.
  if (job.name === 'join') rm(shared(job.data.parts), { recursive: true, force: true }).catch(console.error);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    worker.close();
    stopping.abort(new Error('The worker was stopped.'));
  });
}
