import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { probe } from '../support/ffmpeg.mjs';
import { startSite } from '../support/site.mjs';

const site = await startSite({ defaultViewport: { width: 360, height: 640 } });

/** Opens an example, and fails the test if an element there ends with an error. */
async function open(t, path) {
  const errorsOf = (elements) => elements.flatMap(({ error }) => error?.message ?? []);
  t.after(async () => assert.deepEqual(await page.$$eval('rw-viewport, rw-recorder', errorsOf), []));
  const page = await site.open(t, `/examples/${path}`);
  await page.waitForFunction(() => window.stage.stats?.frames > 0);
  return page;
}

/** The shares of the picture at a time that are clearly warm, and clearly blue. */
const huesAt = (page, time) =>
  page.evaluate(async (time) => {
    const { data } = await window.stage.snapshot({ width: 160, height: 90, time });
    const share = (more, less) =>
      data.filter((_, at) => at % 4 === 0 && data[at + more] > data[at + less] + 80).length / (160 * 90);
    return { warm: share(0, 2), blue: share(2, 0) };
  }, time);

test('The demo has an amber lamp that switches and a blue window, and opens a file', async (t) => {
  const page = await open(t, '');
  await page.$eval('#stage', (stage) => stage.pause());
  await page.click('label:has([name="shot"]):nth-of-type(2)');
  const lit = await huesAt(page, 1);
  assert.ok(lit.warm > 0.15 && lit.blue > 0.03, JSON.stringify(lit));
  await page.click('label:has([name="lamp"])');
  assert.ok((await huesAt(page, 1)).warm < lit.warm * 0.7);

  await (await page.$('[name="model"]')).uploadFile(join(root, 'examples/episode/cat.glb'));
  await page.waitForFunction(() => window.stage.availableAnimations.includes('Doze'));
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch('episode/keeper.glb')).blob()], 'dropped.glb'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await page.waitForFunction(() => window.stage.availableAnimations.includes('Wave'));
});

test('The episode cuts three times, puts out its lamp, and has captions', async (t) => {
  const page = await open(t, 'episode/');
  await page.waitForSelector('rw-recorder:not([inert])');
  /** The share of the picture's levels that change much within a fiftieth of a second around a time. */
  const changeAt = (time) =>
    page.evaluate(async (time) => {
      const at = (shift) => window.stage.snapshot({ width: 160, height: 90, time: time + shift });
      const [{ data: before }, { data: after }] = [await at(-0.01), await at(0.01)];
      return after.filter((level, index) => Math.abs(level - before[index]) > 24).length / after.length;
    }, time);
  const [cuts, calm, caption] = [[3, 7.5, 10.5], 2, 3.4];
  for (const time of cuts) assert.ok((await changeAt(time)) > 0.2, `a cut at ${time} s`);
  assert.ok((await changeAt(calm)) < 0.003);
  assert.ok((await changeAt(caption)) > 0.015);
  assert.ok((await huesAt(page, 12.9)).warm < (await huesAt(page, 12.7)).warm / 4);
});

test("The episode's frames are the same drawn whole and in separate ranges, and it has sound", async (t) => {
  /** Records on a page of its own, and gives a digest of each frame's pixels as they reach the encoder. */
  async function recordAnew(ranges) {
    const page = await open(t, 'episode/');
    await page.waitForSelector('rw-recorder:not([inert])');
    return page.evaluate(async (ranges) => {
      const { record } = await import('/dist/cdn/renderwright.js');
      const digests = [];
      const { encode } = VideoEncoder.prototype;
      VideoEncoder.prototype.encode = function (frame, options) {
        // The page's own recorder tries the encoder at its own size, at any time.
        if (frame.codedWidth !== 160) return encode.call(this, frame, options);
        const bytes = new Uint8Array(frame.allocationSize());
        digests.push(
          frame.copyTo(bytes).then(async () => new Uint8Array(await crypto.subtle.digest('SHA-1', bytes)).toHex()),
        );
        encode.call(this, frame, options);
      };
      const frames = [];
      let recording;
      for (const range of ranges) {
        const { audio } = document.querySelector('rw-recorder');
        recording = await record({ source: window.stage, width: 160, height: 90, fps: 1, range, audio });
        (await Promise.all(digests.slice(-recording.frames))).forEach(
          (digest, at) => (frames[(range?.[0] ?? 0) + at] = digest),
        );
      }
      return { frames, file: (await recording.blob.bytes()).toBase64() };
    }, ranges);
  }

  const whole = await recordAnew([null]);
  assert.equal(new Set(whole.frames).size, 16);
  assert.ok((await probe(Buffer.from(whole.file, 'base64'))).audio);
  assert.deepEqual(
    (
      await recordAnew([
        [13, 16],
        [5, 13],
        [0, 5],
      ])
    ).frames,
    whole.frames,
  );
});
