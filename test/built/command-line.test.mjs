import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { processesWith, renderwright } from '../support/command-line.mjs';
import { ffmpeg, probe } from '../support/ffmpeg.mjs';
import { folderWith, numberedPage, numbersIn, until, upTo } from '../support/numbered-page.mjs';

const onLinux = { skip: process.platform !== 'linux' && 'It reads /proc.' };

/** A hash of each packet of the picture, as ffmpeg reads them. */
async function packetsOf(path) {
  const { data } = await ffmpeg(await readFile(path), '-i input -map v -c copy -f framemd5 -'.split(' '));
  return String(data).match(/(?<=^\d.*, )[\da-f]{32}$/gm);
}

test('three ranges from separate processes join into every frame once, with unchanged packets and sound in step', async (t) => {
  const folder = await folderWith(t, { 'page.html': numberedPage() });
  const ranges = ['0:7', '7:19', '19:30'];
  const renders = ranges.map((range, place) =>
    renderwright(folder, `render page.html --range ${range} -o ${place}.mp4`),
  );
  for (const { status, stderr } of await Promise.all(renders)) {
    assert.equal(status, 0, stderr);
    assert.match(stderr, /Drawing .*with \S/);
  }
  // A beep starts with frames 7 and 19, where the segments meet, and 27.
  const starts = [7, 19, 27].map((frame) => frame / 30);
  const beeps = starts.map((start) => `between(t\\,${start}\\,${start + 0.05})`).join('+');
  const mix = await ffmpeg('', [
    '-f',
    'lavfi',
    '-i',
    `aevalsrc=(${beeps})*sin(6000*t):s=48000:d=3`,
    '-f',
    'wav',
    'output',
  ]);
  await writeFile(join(folder, 'mix.wav'), mix.data);

  const { status, stderr } = await renderwright(folder, 'join 2.mp4 0.mp4 1.mp4 --audio mix.wav -o film.mp4');
  assert.equal(status, 0, stderr);
  const film = await readFile(join(folder, 'film.mp4'));
  assert.deepEqual(await numbersIn(film), upTo(30));
  const parts = await Promise.all(ranges.map((_, place) => packetsOf(join(folder, `${place}.mp4`))));
  assert.deepEqual(
    parts.map(({ length }) => length),
    [7, 12, 11],
  );
  assert.deepEqual(await packetsOf(join(folder, 'film.mp4')), parts.flat());

  const { packets, audio } = await probe(film);
  packets.forEach(({ pts_time }, index) => assert.ok(Math.abs(pts_time - index / 30) < 1e-5, `frame ${index}`));
  assert.ok(Math.abs(audio.duration - 1) < 0.025, `The sound lasts ${audio.duration} s.`);
  const { data } = await ffmpeg(film, '-i input -vn -ac 1 -ar 48000 -f f32le -'.split(' '));
  const samples = new Float32Array(Uint8Array.from(data).buffer);
  for (const start of starts) {
    const heard = samples.findIndex((sample, at) => at > (start - 0.1) * 48_000 && Math.abs(sample) > 0.3) / 48_000;
    assert.ok(Math.abs(heard - start) < 0.002, `The beep of ${start} s is heard at ${heard} s.`);
  }

  const gap = await renderwright(folder, 'join 0.mp4 2.mp4 -o film.mp4');
  assert.equal(gap.status, 1);
  assert.match(gap.stderr, /gap: none has frames 7 to 18, before "2.mp4"/);
  assert.deepEqual(await readFile(join(folder, 'film.mp4')), film);
});

test('"-o -" writes the video, and nothing else, to standard output, as the flags ask', async (t) => {
  const folder = await folderWith(t, { 'page.html': numberedPage() });
  const { status, stdout, stderr } = await renderwright(
    folder,
    'render page.html -o - --width 32 --fps 10 --format webm',
  );
  assert.equal(status, 0, stderr);
  assert.deepEqual(await numbersIn(stdout), upTo(10));
  const { video } = await probe(stdout);
  assert.deepEqual([video.codec_name, video.width, video.height], ['vp9', 32, 16]);
});

test('Ctrl-C leaves no browser and no new file behind, and the old file as it was', onLinux, async (t) => {
  const page = numberedPage({ onFrame: 'if (index === 25) await new Promise(() => {});' });
  const [folder, TMPDIR] = [await folderWith(t, { 'page.html': page, 'out.mp4': 'old' }), await folderWith(t)];
  const render = renderwright(folder, 'render page.html -o out.mp4', { TMPDIR });
  await render.says(/frame \d+ of 30/);
  assert.notDeepEqual(processesWith(TMPDIR), []);
  assert.equal(await readFile(join(folder, 'out.mp4'), 'utf8'), 'old');

  render.child.kill('SIGINT');
  assert.equal((await render).status, 130);
  await until(() => processesWith(TMPDIR).length === 0);
  assert.deepEqual([await readdir(folder), await readdir(TMPDIR)], [['out.mp4', 'page.html'], []]);
  assert.equal(await readFile(join(folder, 'out.mp4'), 'utf8'), 'old');
});

test('wrong arguments are told in words, with their exit code', async (t) => {
  const folder = await folderWith(t, { 'page.html': '', 'notes.txt': '', 'a.mp4': 'not a video' });
  const cases = [
    ['render --help', 0, /--range <a:b>/],
    ['draw page.html', 2, /must be "render" or "join"/],
    ['render page.html', 2, /Name the output/],
    ['render lost.html -o out.mp4', 2, /There is no file "lost.html"/],
    ['render notes.txt -o out.mp4', 2, /is no .html page/],
    ['render page.html -o out.mp4 --widht 3', 2, /Unknown option '--widht'/],
    ['render page.html -o out.mp4 --range 9:3', 2, /--range must be/],
    ['render page.html -o out.avi', 2, /the ending of "out.avi" must be/],
    ['render page.html -o lost/out.mp4', 2, /its folder does not exist/],
    ['render page.html -o out.mp4 --browser lost', 3, /There is no browser at "lost"/],
    ['join a.mp4 -o a.mp4', 2, /would replace "a.mp4"/],
    ['join a.mp4 -o out.mp4', 1, /"a.mp4": it is not an MP4/],
  ];
  for (const [line, expected, words] of cases) {
    const { status, stdout, stderr } = await renderwright(folder, line);
    assert.match(status === 0 ? String(stdout) : stderr, words, line);
    assert.equal(status, expected, line);
  }
  assert.deepEqual(await readdir(folder), ['a.mp4', 'notes.txt', 'page.html']);
});
