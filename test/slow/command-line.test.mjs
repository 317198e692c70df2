import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { processesWith, renderwright } from '../support/command-line.mjs';
import { decode, ffmpeg, probe } from '../support/ffmpeg.mjs';
import { folderWith, numberedPage, numbersIn, until, upTo } from '../support/numbered-page.mjs';

const onLinux = { skip: process.platform !== 'linux' && 'It reads /proc.' };
const squareOf = (color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><path d="M0 0h32v32H0" fill="${color}"/></svg>`;

async function render(folder, line) {
  const { status, stderr } = await renderwright(folder, line);
  assert.equal(status, 0, stderr);
  return readFile(join(folder, 'out.mp4'));
}

async function assertFlat(bytes, color) {
  const [{ data }] = (await decode(bytes, { width: 2, height: 2 })).frames;
  color.forEach((level, channel) => assert.ok(Math.abs(data[channel] - level) <= 3, `${data.subarray(0, 3).join()}`));
}

test('a model with an awkward name is rendered, with the attributes of --set and the sound of --audio', async (t) => {
  const tone = await ffmpeg('', '-f lavfi -i sine=d=1 -f wav output'.split(' '));
  const folder = await folderWith(t, { 'tone.wav': tone.data });
  const name = 'the "cat" #1 & 100% é.glb';
  await copyFile(join(root, 'examples/episode/cat.glb'), join(folder, name));
  const flags =
    '-o out.mp4 --height 54 --duration 1 --fps 4 --set auto-rotate --set background=#0000ff --audio tone.wav';
  const bytes = await render(folder, ['render', name, ...flags.split(' ')]);
  const { frames } = await decode(bytes);
  assert.deepEqual([frames.length, frames[0].width, frames[0].height], [4, 96, 54]);
  const isBlue = (at) => frames[0].data[at] < 8 && frames[0].data[at + 2] > 247;
  assert.deepEqual([isBlue(0), isBlue((27 * 96 + 48) * 4)], [true, false]);
  assert.equal((await probe(bytes)).audio.codec_name, 'aac');
});

test('a page without a recorder is rendered through its picture element, or else --selector', async (t) => {
  const page = `<!doctype html><meta http-equiv="content-security-policy" content="connect-src 'none'">
    <script type="module" src="node_modules/renderwright/dist/cdn/viewport.js"></script>
    <img src="blue.svg"><rw-viewport src="red.svg" style="width: 32px; height: 32px"></rw-viewport>`;
  const folder = await folderWith(t, { 'page.html': page, 'red.svg': squareOf('red'), 'blue.svg': squareOf('blue') });
  const line = 'render page.html -o out.mp4 --duration 0.1 --width 32';
  await assertFlat(await render(folder, line), [255, 0, 0]);
  await assertFlat(await render(folder, `${line} --selector img`), [0, 0, 255]);
});

test("flags meet the settings of the page's recorder", async (t) => {
  const page = `<img id="it" src="red.svg"><rw-recorder for="it" width="64" height="16" range="0:2"></rw-recorder>`;
  const tone = await ffmpeg('', '-f lavfi -i sine=d=1 -f wav output'.split(' '));
  const folder = await folderWith(t, { 'page.html': page, 'red.svg': squareOf('red'), 'tone.wav': tone.data });
  const [frame] = (await decode(await render(folder, 'render page.html -o out.mp4 --width 128px'))).frames;
  assert.deepEqual([frame.width, frame.height], [128, 32]);
  const { stderr } = await renderwright(folder, 'render page.html -o loud.mp4 --audio tone.wav');
  assert.match(stderr, /has a range, which has no sound/);
});

test('the recording waits for modules that await, and for a recorder that is inert', async (t) => {
  const wait = 'await new Promise((resolve) => setTimeout(resolve, 1500));';
  const scripts = {
    inline: `<script type="module">${wait} window.ready = true // no new line</script>`,
    external: '<script type="module" src="slow.js"></script>',
    inert: `<script>const it = document.querySelector('rw-recorder'); it.inert = true;
      (async () => { ${wait} window.ready = true; it.inert = false; })();</script>`,
  };
  for (const [kind, script] of Object.entries(scripts)) {
    const page = numberedPage({ onFrame: `if (!window.ready) throw new Error('too soon for ${kind}');` }) + script;
    const folder = await folderWith(t, { 'page.html': page, 'slow.js': `${wait} window.ready = true;` });
    assert.deepEqual(await numbersIn(await render(folder, 'render page.html -o out.mp4')), upTo(30));
  }
});

test('it takes over a recorder that the page has started, and --matte and --duration undo its alpha and range', async (t) => {
  const onFrame =
    'if (index === 3 && !window.held) await new Promise((resolve) => setTimeout((window.held = resolve), 2000));';
  const start = `<script type="module">document.querySelector('rw-recorder').start().catch(() => {})</script>`;
  const folder = await folderWith(t, {
    'page.html': numberedPage({ onFrame, attributes: 'alpha range="2:9"' }) + start,
  });
  assert.deepEqual(
    await numbersIn(await render(folder, 'render page.html -o out.mp4 --matte red --duration 0.5')),
    upTo(15),
  );
});

test('a sketch that takes longer than --timeout to reach its range has not stalled', async (t) => {
  const page = numberedPage({ onFrame: 'await new Promise((resolve) => setTimeout(resolve, 50));' }).replace(
    'stateless',
    '',
  );
  const folder = await folderWith(t, { 'page.html': page });
  const bytes = await render(folder, 'render page.html -o out.mp4 --duration 9 --range 250:252 --timeout 10');
  assert.deepEqual(await numbersIn(bytes), [250, 251]);
});

test('a browser that never answers is blamed, and not the page', onLinux, async (t) => {
  const folder = await folderWith(t, { 'page.html': numberedPage() });
  await writeFile(join(folder, 'mute'), '#!/bin/sh\ngrep -qz Browser.close <&3', { mode: 0o755 });
  const { stderr } = await renderwright(folder, `render page.html -o out.mp4 --timeout 1 --browser ${folder}/mute`);
  assert.match(stderr, /mute" did not start in 1 s/);
});

test("it serves the page's folder on loopback, and nothing beside it or hidden in it", async (t) => {
  const paths = ['own.txt', '../outside.txt', '..%2foutside.txt', 'link.txt', '.env'];
  const page = `${numberedPage()}<script type="module">
    const statuses = await Promise.all(${JSON.stringify(paths)}.map(async (path) => (await fetch(path)).status));
    Promise.reject(location.hostname + ' answers ' + statuses);
  </script>`;
  const folder = await folderWith(t, { 'outside.txt': 'outside' });
  await mkdir(join(folder, 'site'));
  for (const name of ['page.html', 'own.txt', '.env']) await writeFile(join(folder, 'site', name), page);
  await symlink('../outside.txt', join(folder, 'site/link.txt'));
  const line = 'render site/page.html -o out.mp4 --duration 0.1';
  const { stderr } = await renderwright(folder, line);
  assert.match(stderr, /127\.0\.0\.1 answers 200,404,404,404,404/);
  assert.match(stderr, /The page asks for \/outside.txt, which is not in .*site/);
  assert.match((await renderwright(folder, `${line} --root .`)).stderr, /answers 200,200,200,200,404/);
});

test('a page that cannot be rendered fails in words, and leaves no file', async (t) => {
  const cases = [
    ['<p>Only words', '', /no <rw-recorder> and no picture element/],
    ['<rw-viewport src="lost.glb"></rw-viewport>', '', /renderwright: .*Could not load "lost.glb"/],
    [`${numberedPage()}<script type="module">await 0; throw new Error('no cast')</script>`, '', /failed at.*no cast/],
    [`${numberedPage()}<script type="module">import './lost.js'</script>`, '', /could not load a module/],
    [numberedPage({ onFrame: "if (index === 20) throw new Error('out of paint');" }), '', /out of paint/],
    [`${numberedPage()}<script type="module">import 'three'</script>`, '', /script failed.*"three"/],
    [numberedPage({ attributes: 'inert' }), ' --timeout 3', /no progress for 3 s/],
  ];
  for (const [page, flags, words] of cases) {
    const folder = await folderWith(t, { 'page.html': page });
    const { status, stderr } = await renderwright(folder, `render page.html -o out.mp4${flags}`);
    assert.match(stderr, words);
    assert.deepEqual([status, await readdir(folder)], [1, ['page.html']]);
  }
});

test(
  'the browser quits when the command is killed outright, and the command fails when the browser is',
  onLinux,
  async (t) => {
    const page = numberedPage({ onFrame: 'if (index === 25) await new Promise(() => {});' });
    for (const victim of ['browser', 'command']) {
      const [folder, TMPDIR] = [await folderWith(t, { 'page.html': page }), await folderWith(t)];
      const run = renderwright(folder, 'render page.html -o out.mp4', { TMPDIR });
      await run.says(/frame \d+ of 30/);
      const { pid } = run.child;
      const browser = parseInt(await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8'));
      process.kill(victim === 'browser' ? browser : pid, 'SIGKILL');
      const { status, stderr } = await run;
      await until(() => processesWith(TMPDIR).length === 0);
      assert.ok(!(await readdir(folder)).includes('out.mp4'));
      if (victim === 'browser') assert.deepEqual([status, /The browser quit/.test(stderr)], [1, true]);
    }
  },
);

test('join() in Node holds no more memory for a long file than for a short one', async (t) => {
  const noise = '-f lavfi -i nullsrc=s=640x360:d=1,geq=random(1)*255:128:128 -c:v libx264 -preset ultrafast -qp 1';
  const piece = await ffmpeg('', `${noise} -f mp4 output`.split(' '));
  const long = await ffmpeg(piece.data, '-stream_loop 19 -i input -c copy -f mp4 output'.split(' '));
  const folder = await folderWith(t, { 'long.mp4': long.data });
  assert.ok((await stat(join(folder, 'long.mp4'))).size > 80e6);
  const script = `
    import { join } from 'renderwright/video';
    let most = 0;
    const onProgress = ({ frames }) => {
      if (frames % 100 === 0) gc(), gc(), (most = Math.max(most, process.memoryUsage().arrayBuffers));
    };
    const segments = Array(4).fill(process.argv[1]);
    const { bytes } = await join({ segments, sink: { seekable: true, write() {} }, onProgress });
    console.log(JSON.stringify({ bytes, most }));`;
  const args = ['--expose-gc', '--input-type=module', '--eval', script, join(folder, 'long.mp4')];
  const { bytes, most } = JSON.parse(execFileSync(process.execPath, args, { cwd: root }));
  assert.ok(bytes > 320e6 && most < 40e6, `${most} bytes were held, to join ${bytes}.`);
});
