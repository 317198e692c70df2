import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordingOf, startSite } from '../support/site.mjs';

const { open } = await startSite({ defaultViewport: { width: 260, height: 200 }, args: ['--js-flags=--expose-gc'] });

/** How many pixels of a small snapshot pass a test of their red, green and blue. */
async function pictureOf(page) {
  const data = await page.$eval('#stage', async (stage) => [
    ...(await stage.snapshot({ width: 96, height: 54, time: 0 })).data,
  ]);
  assert.equal(await page.$eval('#stage', (stage) => stage.error?.message), undefined);
  return {
    data,
    count: (matches) => data.filter((_, at) => at % 4 === 0 && matches(...data.slice(at, at + 3))).length,
  };
}

const choose = (page, name, value) => page.$eval(`[name="${name}"][value="${value}"]`, (input) => input.click());
const isFlame = (red, green, blue) => red > 220 && green > 100 && blue < green - 30;

test('The studio shows each preset, follows its controls, and records', async (t) => {
  const page = await open(t, '/examples/studio/');
  await page.waitForSelector('rw-smoke');
  await page.$eval('#stage', (stage) => Object.assign(stage, { hidden: true }).pause());
  await choose(page, 'quality', 'draft');

  for (const [preset, what, matches] of [
    ['canopy', 'red stripes', (red, green) => red > green + 90],
    ['plume', 'smoke lit blue', (red, _, blue) => blue > 150 && blue > red + 30],
    ['flag', 'a red flag', (red, green) => red > green + 100],
    ['painted', 'a blue cloth', (red, _, blue) => blue > red + 50],
    ['fire', 'flames', isFlame],
  ]) {
    await choose(page, 'preset', preset);
    assert.ok((await pictureOf(page)).count(matches) > 15, `${preset} should show ${what}`);
  }

  const seen = [(await pictureOf(page)).data];
  for (const [name, value] of [
    ['shading', 'cel'],
    ['shading', 'voxel'],
    ['look', 'oil-paint'],
    ['look', 'pathtrace'],
  ]) {
    await choose(page, name, value);
    const { data, count } = await pictureOf(page);
    assert.ok(count(isFlame) > 15, `${value} should show flames`);
    assert.ok(!seen.some((other) => String(other) === String(data)), `${value} should differ`);
    seen.push(data);
  }

  await choose(page, 'look', 'cel');
  await page.$eval('[name="wind"]', (input) =>
    Object.assign(input, { value: 1 }).dispatchEvent(new Event('change', { bubbles: true })),
  );
  assert.match(await page.$eval('pre', (pre) => pre.textContent), /<rw-smoke fire .* wind="1 0 0"/);
  const file = await recordingOf(page, { width: 96, height: 54, duration: 0.1 });
  assert.equal(file.toString('latin1', 4, 8), 'ftyp');
});

test('A page whose policy refuses workers still shows smoke, with the plug-in loaded before the viewport', async (t) => {
  const page = await open(
    t,
    `<meta http-equiv="content-security-policy" content="worker-src 'none'">
    <script type="module" src="/dist/cdn/dynamics.js"></script>
    <rw-viewport id="stage" hidden><rw-smoke resolution="16"></rw-smoke></rw-viewport>`,
  );
  await page.evaluate(() => import('/dist/cdn/viewport.js').then(() => {}));
  assert.ok((await pictureOf(page)).count((red) => red > 100) > 50);
});

test('A viewport that was never in the page takes its worker with it', async (t) => {
  const page = await open(t, '');
  await page.evaluate(async () => {
    await Promise.all(['viewport', 'dynamics'].map((name) => import(`/dist/cdn/${name}.js`)));
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
      globalThis.ended = true;
      terminate.call(this);
    };
    const viewport = document.createElement('rw-viewport');
    viewport.innerHTML = '<rw-smoke resolution="8"></rw-smoke>';
    await viewport.snapshot({ width: 16, height: 16 });
  });
  await page.waitForFunction(() => (globalThis.gc(), globalThis.ended), { polling: 100, timeout: 30_000 });
});
