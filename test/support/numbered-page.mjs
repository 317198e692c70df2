// For tests of the command line and the services: a page whose frames show their numbers, and ways to read them back.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from './ffmpeg.mjs';

/** Each frame has its number in eight black or white bars. `onFrame` is code that runs first, and may await. */
export const numberedPage = ({ onFrame = '', attributes = '' } = {}) => `<!doctype html>
<canvas width="64" height="32"></canvas>
<rw-recorder width="64" height="32" fps="30" duration="1" stateless headless ${attributes}></rw-recorder>
<script type="module">
  import { canvasSource } from '/dist/cdn/recorder.js';
  const context = document.querySelector('canvas').getContext('2d', { willReadFrequently: true });
  document.querySelector('rw-recorder').source = canvasSource(context.canvas, async (time, index) => {
    ${onFrame}
    for (let bit = 0; bit < 8; bit++) {
      context.fillStyle = (index >> bit) & 1 ? 'white' : 'black';
      context.fillRect(bit * 8, 0, 8, 32);
    }
  });
</script>`;

/** The numbers in a video's frames, as ffmpeg decodes them. Fails if it warns. */
export async function numbersIn(file) {
  const { frames, warnings } = await decode(typeof file === 'string' ? await readFile(file) : file, {
    width: 8,
    height: 2,
  });
  assert.equal(warnings, '');
  return frames.map(({ data }) => upTo(8).reduce((sum, bit) => sum | ((data[bit * 4 + 1] > 127) << bit), 0));
}

export const upTo = (end, first = 0) => Array.from({ length: end - first }, (_, index) => first + index);

/** A temporary folder with these files in it, removed when the test `t` ends. */
export async function folderWith(t, files = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'renderwright-test-'));
  t.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return folder;
}

/** Resolves with the first value of `read` that is truthy. */
export async function until(read) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${read}`);
}
