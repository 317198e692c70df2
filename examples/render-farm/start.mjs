// Usage: node examples/render-farm/start.mjs [page --frames 240 --fps 24] [--output film.mp4] [--audio mix.wav]
//   [--workers 2] [--frames-per-range 48] [--width 640] [--height 360]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureProgram } from '../../scripts/install.mjs';
import { prepare } from '../prepare.mjs';
import { startRedis } from './redis.mjs';

const here = import.meta.dirname;
const names = ['workers', 'frames', 'frames-per-range', 'fps', 'width', 'height', 'audio', 'output'];
const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });
// Nothing is assumed of the user's own page: it keeps its size, and its length must be given.
const sample = positionals.length === 0 && { frames: '240', fps: '24', width: values.height ? undefined : '640' };
const given = { workers: '2', 'frames-per-range': '48', ...sample, ...values };
const [workerCount, frames, framesPerRange, fps] = ['workers', 'frames', 'frames-per-range', 'fps'].map((name) => {
  const number = Number(given[name]);
  if (number >= 1 && (name === 'fps' || Number.isInteger(number))) return number;
  console.error(`Give --${name} as a ${name === 'fps' ? '' : 'whole '}number of at least 1.`);
  process.exit(2);
});

prepare(here);
ensureProgram('chromium');
const redis = await startRedis();
process.env.REDIS_URL = redis.url;
const workers = Array.from({ length: workerCount }, () =>
  spawn(process.execPath, [join(here, 'worker.mjs')], { stdio: 'inherit' }),
);
const allGone = Promise.all(workers.map((worker) => once(worker, 'exit')));
const stopWorkers = () => workers.forEach((worker) => worker.kill());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stopWorkers);

const [{ submit }, { shared }] = await Promise.all([import('./submit.mjs'), import('./settings.mjs')]);
const output = given.output ? resolve(given.output) : shared('film.mp4');
try {
  const page = resolve(positionals[0] ?? join(here, '../lighthouse/shot.html'));
  const flags = { width: given.width, height: given.height };
  const film = submit({ page, frames, fps, framesPerRange, flags, audio: given.audio && resolve(given.audio), output });
  const { ranges } = await Promise.race([film, allGone.then(() => Promise.reject(new Error('No worker is left.')))]);
  const retries = ranges.reduce((sum, { tries }) => sum + tries - 1, 0);
  console.log(`Wrote ${output}: ${frames} frames from ${ranges.length} ranges. Retries: ${retries}.`);
} catch (error) {
  console.error(`The render failed: ${error.message}`);
  process.exitCode = 1;
}
stopWorkers();
await allGone;
redis.process.kill();
await once(redis.process, 'exit');
process.exit();
