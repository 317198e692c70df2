import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { FlowProducer, QueueEvents } from 'bullmq';
import { connection, QUEUE, shared } from './settings.mjs';

const RETRIES = { attempts: 3, backoff: { type: 'exponential', delay: 1000 } };

/** By the film's ending: the format of its segments, and the endings of the sound that it can take. */
const MP4 = { format: 'mp4', sounds: ['.wav', '.m4a', '.aac', '.mp3', '.mp4', '.mov'] };
const FILMS = { '.mp4': MP4, '.mov': MP4, '.ts': MP4, '.webm': { format: 'webm', sounds: ['.opus', '.ogg', '.webm'] } };

/** Refuses now what would otherwise fail only in the join, after all the drawing. Gives the segments' format. */
function checkFiles({ page, audio, output }) {
  const film = FILMS[extname(output).toLowerCase()];
  if (!film) throw new Error(`The output must end in one of ${Object.keys(FILMS).join(' ')}.`);
  if (audio && !film.sounds.includes(extname(audio).toLowerCase())) {
    throw new Error(`The sound for ${output} must end in one of ${film.sounds.join(' ')}.`);
  }
  const missing = [page, audio].find((file) => file && !existsSync(shared(file)));
  if (missing) throw new Error(`There is no file ${shared(missing)}.`);
  mkdirSync(dirname(shared(output)), { recursive: true });
  return film.format;
}

/**
 * Queues a job for each range of `frames`, and a parent that joins them, and waits for that.
 * `page`, `audio` and `output` are paths from the shared folder. `flags` go to `renderwright render`.
 */
export async function submit({ page, frames, fps, framesPerRange, flags, audio, output }) {
  const parts = `parts/${randomUUID()}`;
  const settings = { ...flags, fps, duration: frames / fps, format: checkFiles({ page, audio, output }) };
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
  } catch (cause) {
    const rescue = `Finished ranges are kept in ${shared(parts)}, for "renderwright join --range 0:${frames}".`;
    throw new Error(`${cause.message}\n${rescue}`, { cause });
  } finally {
    await Promise.all([flows.close(), events.close()]);
  }
}
