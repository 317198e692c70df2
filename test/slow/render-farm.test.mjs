import assert from 'node:assert/strict';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { processesWith, runScript } from '../support/command-line.mjs';
import { folderWith, numberedPage, numbersIn, until, upTo } from '../support/numbered-page.mjs';

function startFarm(t, folder, more = '') {
  const args = `page.html --frames 40 --frames-per-range 12 --fps 30 --workers 2${more}`.split(' ');
  const env = { SHARED: folder, TMPDIR: folder, LOCK_SECONDS: 10 };
  const farm = runScript('examples/render-farm/start.mjs', args, { cwd: folder, env });
  t.after(() => farm.child.kill());
  return farm;
}

test('a worker that is killed midway costs a retry, and the film is whole', async (t) => {
  // Frame 18 says that it has been reached, by asking for a file that is not there, and waits until it is.
  const onFrame = "while (index === 18 && !(await fetch('go')).ok) await new Promise((go) => setTimeout(go, 100));";
  const folder = await folderWith(t, { 'page.html': numberedPage({ onFrame }) });
  const farm = startFarm(t, folder);
  await farm.says(/The page asks for \/go/);
  const [, victim] = /Worker (\d+), range 12:24: started/.exec(farm.said());
  process.kill(Number(victim), 'SIGKILL');
  await writeFile(join(folder, 'go'), '');

  assert.equal((await farm).status, 0, farm.said());
  const [, rescuer] = /Worker (\d+), range 12:24: try 2/.exec(farm.said());
  assert.notEqual(rescuer, victim);
  assert.match(farm.said(), /40 frames from 4 ranges\. Retries: 1\./);
  assert.deepEqual(await numbersIn(join(folder, 'film.mp4')), upTo(40));
  assert.deepEqual(await readdir(join(folder, 'parts')), []);
  if (process.platform === 'linux') await until(() => processesWith(folder).length === 0);
});

test('a range that fails every time fails the film in words', async (t) => {
  const folder = await folderWith(t, {
    'page.html': numberedPage({ onFrame: "if (index === 3) throw Error('no paint');" }),
  });
  const farm = startFarm(t, folder);
  assert.equal((await farm).status, 1, farm.said());
  assert.match(farm.said(), /range 0:12: try 3[^]*no paint[^]*The render failed/);
  assert.ok(!(await readdir(folder)).includes('film.mp4'));
});

test('a film that could not be joined is refused before any drawing', async (t) => {
  const folder = await folderWith(t, { 'page.html': numberedPage(), 'mix.wav': '' });
  for (const [flags, words] of [
    [' --output film.gif', /must end in one of .mp4/],
    [' --output film.webm --audio mix.wav', /must end in one of .opus/],
    [' --audio lost.wav', /There is no file .*lost.wav/],
  ]) {
    const { status, stderr, stdout } = await startFarm(t, folder, flags);
    assert.match(stderr, words);
    assert.deepEqual([status, String(stdout)], [1, '']);
  }
});
