import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { FlowProducer, QueueEvents } from 'bullmq';
import { connection, QUEUE } from './settings.mjs';

const RETRIES = { attempts: 3, backoff: { type: 'exponential', delay: 1000 } };

/**
 * Queues a job for each range of `frames`, and a parent that joins them, and waits for that.
 * `page`, `audio` and `output` are paths from the shared folder. `flags` go to `renderwright render`.
 */
export async function submit({ page, frames, fps, framesPerRange, flags, audio, output }) {
  const parts = `parts/${randomUUID()}`;
  const settings = { ...flags, fps, duration: frames / fps, format: extname(output).slice(1) };
  const children = Array.from({ length: Math.ceil(frames / framesPerRange) }, (_, place) => {
    const range = [place * framesPerRange, Math.min(frames, (place + 1) * framesPerRange)];
    const opts = { ...RETRIES, failParentOnFailure: true };
    return { name: 'range', queueName: QUEUE, data: { page, flags: settings, range, parts }, opts };
  });

  const [flows, events] = [new FlowProducer({ connection }), new QueueEvents(QUEUE, { connection })];
  try {
    await events.waitUntilReady();
    const data = { frames, audio, output, parts };
    const { job } = await flows.add({ name: 'join', queueName: QUEUE, data, opts: RETRIES, children });
    return await job.waitUntilFinished(events);
  } finally {
    await Promise.all([flows.close(), events.close()]);
  }
}
