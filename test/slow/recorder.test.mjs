/* global sdk, sketch, gc, measure */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decode, probe } from '../support/ffmpeg.mjs';
import { bytesFrom, greys, greysIn, openPage } from '../support/recording-page.mjs';

const firefox = process.env.RW_BROWSER === 'firefox';
const MEGABYTE = 1e6;

const VIDEOS = [
  ...['h264', 'vp9', 'av1'].flatMap((codec) => ['mp4', 'fmp4'].map((format) => ({ format, codec }))),
  ...['mov', 'ts', 'annexb', 'gif'].map((format) => ({ format })),
  ...[{ codec: 'vp9' }, { codec: 'av1' }, { alpha: true }].map((options) => ({ format: 'webm', ...options })),
];

for (const [width, height, fps] of [
  [16, 16, 24],
  [1366, 768, 25],
  [1080, 1920, '29.97'],
  [3840, 2160, 60],
  [333, 111, 30],
]) {
  test(`every format and codec holds every frame at ${width}×${height} and ${fps} fps`, async (t) => {
    const page = await openPage(t, { firefox });
    for (const video of VIDEOS) {
      const record = async (size, options) =>
        (await sdk.record({ source: sketch(...size), range: [0, 5], ...options })).blob;
      const file = await bytesFrom(page, record, [width, height], { ...video, fps });
      const { frames, warnings } = await decode(file, { width: 4, height: 4 });
      const found = (await probe(file)).video;
      const sides = [width, height].map((side) => (video.format === 'gif' ? side : side + (side % 2)));
      assert.deepEqual([video, warnings, greysIn(frames), [found.width, found.height]], [video, '', greys(5), sides]);
    }
  });
}

test('a sink that stalls for 15 s gets a whole file', async (t) => {
  const file = await bytesFrom(await openPage(t, { firefox }), async () => {
    const parts = [];
    const write = ({ data }) => parts.push(data) === 3 && new Promise((resolve) => setTimeout(resolve, 15_000));
    await sdk.record({ source: sketch(), duration: 10, sink: { write } });
    return new Blob(parts);
  });
  assert.deepEqual(greysIn((await decode(file, { width: 4, height: 4 })).frames), greys(300));
});

test('an hour of video, 108,000 frames, streams with flat memory', async (t) => {
  const page = await openPage(t, { args: ['--js-flags=--expose-gc'] });
  const session = await page.createCDPSession();
  const readings = [];
  await page.exposeFunction('measure', async () => {
    const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
    readings.push({ bytes: usedSize + backingStorageSize + embedderHeapUsedSize, time: performance.now() });
  });
  const { frames, bytes } = await page.evaluate(async () => {
    async function onFrame(index) {
      if (index % 10_800 !== 10_799) return;
      await gc({ type: 'major', execution: 'async' });
      await gc({ type: 'major', execution: 'async' });
      await measure();
    }
    return sdk.record({ source: sketch(64, 48, onFrame), duration: '1h', sink: new WritableStream() });
  });
  assert.equal(frames, 108_000);
  const [first, last] = [readings[0], readings.at(-1)];
  t.diagnostic(
    `${(bytes / MEGABYTE).toFixed(1)} MB written; MB in use: ${readings.map((each) => (each.bytes / MEGABYTE).toFixed(2))}`,
  );
  t.diagnostic(
    `seconds for each tenth: ${readings.slice(1).map(({ time }, at) => ((time - readings[at].time) / 1000).toFixed(1))}`,
  );
  assert.ok(last.bytes - first.bytes < MEGABYTE);
});
