/* global sdk, sketch, stage, other */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decode, ffmpeg, probe } from '../support/ffmpeg.mjs';
import { bytesFrom, greys, greysIn, openPage } from '../support/recording-page.mjs';
import { samples } from '../support/samples.mjs';

const KEEPER = '/examples/episode/keeper.glb';
const MODEL = samples ? '/samples/gltf/Fox/glTF-Binary/Fox.glb' : KEEPER;
const POOL = '<rw-pool position="80% 90% 50%" color="#ffb040" range="100%" energy="2"></rw-pool>';

/** The peak signal-to-noise ratio between the luma of two RGBA pictures, in dB. */
function lumaPsnr(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at += 4) {
    sum += (0.2126 * (a[at] - b[at]) + 0.7152 * (a[at + 1] - b[at + 1]) + 0.0722 * (a[at + 2] - b[at + 2])) ** 2;
  }
  return 10 * Math.log10(255 ** 2 / (sum / (a.length / 4)));
}

/** For each 16×16 block that is one colour in `shown`, that colour and how far the decoded block's mean is from it. */
function flatPatches(shown, { data, width, height }) {
  const patches = [];
  for (let top = 0; top + 16 <= height; top += 8) {
    for (let left = 0; left + 16 <= width; left += 8) {
      const offsets = Array.from({ length: 256 }, (_, at) => ((top + (at >> 4)) * width + left + (at & 15)) * 4);
      const colorAt = (offset) => [...shown.subarray(offset, offset + 3)];
      const color = colorAt(offsets[136]);
      if (offsets.some((offset) => colorAt(offset).some((channel, at) => Math.abs(channel - color[at]) > 1))) continue;
      const meanOf = (channel) => offsets.reduce((sum, offset) => sum + data[offset + channel], 0) / offsets.length;
      patches.push({ color, error: Math.max(...color.map((level, channel) => Math.abs(level - meanOf(channel)))) });
    }
  }
  return patches;
}

/** Polls, since Puppeteer's own wait sees no change inside a shadow root. */
const partShown = (page, selector) =>
  page.waitForFunction(
    (wanted) => document.querySelector('rw-recorder').shadowRoot.querySelector(wanted),
    { polling: 100, timeout: 180_000 },
    selector,
  );

const snapshotOf = (page, options) =>
  bytesFrom(page, async (size) => new Blob([(await stage.snapshot(size)).data]), options);

test('two tags play a model and record it to an MP4 that looks like the page', async (t) => {
  const html = `<rw-viewport id="stage" src="${MODEL}" background="#36486b" autoplay camera-controls outline="2">${POOL}</rw-viewport>
    <rw-recorder for="stage" width="1280" height="720" fps="30" duration="5"></rw-recorder>`;
  const page = await openPage(t, { html });
  await page.waitForFunction(() => stage.currentTime > 0);
  await page.click('rw-recorder >>> [part~="record"]');
  const link = await partShown(page, ':is([part~="download"], [part="error"])');
  assert.equal(await link.evaluate(({ textContent }) => textContent), 'Download');
  const file = await bytesFrom(page, async ({ href }) => (await fetch(href)).blob(), link);

  const { video, packets } = await probe(file);
  const expected = {
    ...{ codec_name: 'h264', width: 1280, height: 720, nb_frames: '150', r_frame_rate: '30/1', avg_frame_rate: '30/1' },
    ...{ color_space: 'bt709', color_primaries: 'bt709', color_range: 'tv', color_transfer: 'iec61966-2-1' },
  };
  assert.deepEqual(video, { ...video, ...expected });
  assert.deepEqual(
    packets.flatMap(({ flags }, index) => (flags[0] === 'K' ? index : [])),
    [0, 60, 120],
  );
  assert.equal((await ffmpeg(file, '-i input -f null -'.split(' '))).warnings, '');
  assert.equal(await page.evaluate(() => stage.paused), false);

  const [frame] = (await decode(file, { only: [100] })).frames;
  const shown = await snapshotOf(page, { width: 1280, height: 720, time: 100 / 30 });
  const patches = flatPatches(shown, frame);
  assert.ok(new Set(patches.map(({ color }) => color.join())).size > 2);
  assert.deepEqual(
    patches.filter(({ error }) => error > 3),
    [],
  );
  const decibels = lumaPsnr(shown, frame.data);
  t.diagnostic(`luma is ${decibels.toFixed(1)} dB from the snapshot`);
  assert.ok(decibels >= 40);
});

test('a viewport records the same while another, with other pools, plays', async (t) => {
  const html = `<rw-viewport id="stage" hidden src="${KEEPER}">${POOL}</rw-viewport>
    <rw-viewport id="other" src="${KEEPER}" style="width: 160px"><rw-pool color="#00f" energy="9"></rw-pool></rw-viewport>`;
  const page = await openPage(t, { html });
  const recordStage = async () => {
    const file = await bytesFrom(
      page,
      async () => (await sdk.record({ source: stage, width: 160, duration: 0.5 })).blob,
    );
    return (await decode(file)).frames;
  };
  const alone = await recordStage();
  await page.evaluate(() => other.play());
  await page.waitForFunction(() => other.currentTime > 0);
  assert.deepEqual(await recordStage(), alone);
  assert.notDeepEqual(alone[0], alone[14]);
});

test('the containers, the AAC encoder, GIF and ZIP are fetched only when they are used', async (t) => {
  const page = await openPage(t, { html: '<canvas id="stage"></canvas><rw-recorder for="stage"></rw-recorder>' });
  await page.waitForFunction(() => document.querySelector('rw-recorder').shadowRoot.textContent.includes('MP4'));
  const MARKS = {
    mp4: 'Mediabunny',
    aac: 'AAC encoder worker',
    gif: 'NETSCAPE',
    zip: 'invalid zip data',
    tus: 'Tus-Resumable',
  };
  const fetched = () =>
    page.evaluate(async (marks) => {
      const urls = new Set(performance.getEntriesByType('resource').map(({ name }) => name));
      const code = (await Promise.all([...urls].map(async (url) => (await fetch(url)).text()))).join();
      return Object.keys(marks).filter((name) => code.includes(marks[name]));
    }, MARKS);
  const recordWith = (options, withSound) =>
    bytesFrom(
      page,
      async (given, sound) => {
        const audio = sound ? new AudioBuffer({ length: 48_000, sampleRate: 48_000 }) : undefined;
        return (await sdk.record({ source: sketch(), duration: 0.3, audio, ...given })).blob;
      },
      options,
      withSound,
    );

  assert.deepEqual(await fetched(), []);
  await recordWith({});
  assert.deepEqual(await fetched(), ['mp4']);
  assert.equal((await probe(await recordWith({}, true))).audio.codec_name, 'aac');
  assert.deepEqual(greysIn((await decode(await recordWith({ format: 'gif' }))).frames), greys(9));
  await recordWith({ format: 'png' });
  await assert.rejects(recordWith({ upload: '/nowhere' }), /the server answered 404/);
  assert.deepEqual(
    (await fetched()).filter((name) => name !== 'aac'),
    ['mp4', 'gif', 'zip', 'tus'],
  );
});

test('a hidden tab records, exactly or live, with no animation frames and slow timers', async (t) => {
  const ignoreDefaultArgs = [
    'background-timer-throttling',
    'backgrounding-occluded-windows',
    'renderer-backgrounding',
  ].map((name) => `--disable-${name}`);
  const page = await openPage(t, {
    html: `<rw-viewport id="stage" src="${KEEPER}"></rw-viewport><canvas id="other"></canvas>`,
    ignoreDefaultArgs,
  });
  await (await page.browser().newPage()).bringToFront();
  await page.waitForFunction(() => document.hidden, { polling: 100 });
  const frames = await page.evaluate(async () => {
    await stage.ready();
    // Whatever waited for either of these would now wait for ever.
    window.setTimeout = window.requestAnimationFrame = () => 0;
    const all = [
      { source: stage, width: 160 },
      { source: sketch(), format: 'png' },
      { source: other },
      { source: sketch(), live: true },
    ];
    const counts = [];
    for (const options of all) counts.push((await sdk.record({ duration: 1, ...options })).frames);
    return counts;
  });
  assert.deepEqual(frames.slice(0, 3), [30, 30, 30]);
  assert.ok(frames[3] > 3, `${frames[3]} live frames`);
});

test('with no WebGL2, the button is off with the reason, and a 2D canvas still records', async (t) => {
  const html = `<rw-viewport id="stage" src="${KEEPER}"></rw-viewport><rw-recorder for="stage"></rw-recorder>`;
  const page = await openPage(t, {
    html,
    args: ['--disable-gpu', '--disable-software-rasterizer', '--use-gl=disabled'],
  });
  await partShown(page, '[part~="record"]:disabled');
  assert.match(await page.$eval('rw-recorder >>> [part="error"]', ({ textContent }) => textContent), /no WebGL2/);
  const file = await bytesFrom(page, async () => (await sdk.record({ source: sketch(), duration: 0.5 })).blob);
  assert.deepEqual(greysIn((await decode(file)).frames), greys(15));
});

test("MP4 and transparent WebM record under a content security policy of 'self'", async (t) => {
  const page = await openPage(t, { headers: { 'content-security-policy': "default-src 'self'" } });
  for (const alpha of [false, true]) {
    const file = await bytesFrom(
      page,
      async (given) => (await sdk.record({ source: sketch(), duration: 0.5, ...given })).blob,
      { alpha },
    );
    assert.deepEqual(greysIn((await decode(file)).frames), greys(15));
  }
});

test('a live recording takes the microphone, and lets go of it', async (t) => {
  const page = await openPage(t, { args: ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'] });
  const file = await bytesFrom(page, async () => {
    const { mediaDevices } = navigator;
    const ask = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (wanted) => (window.stream = await ask(wanted));
    return (await sdk.record({ source: sketch(), live: true, duration: 2, audio: 'microphone' })).blob;
  });
  assert.equal(await page.evaluate(() => window.stream.active), false);
  const { data } = await ffmpeg(file, '-i input -vn -ac 1 -f u8 -'.split(' '));
  assert.ok(
    data.some((sample) => Math.abs(sample - 128) > 4),
    "the fake microphone's beep",
  );
});
