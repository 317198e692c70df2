import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as passes from '../../dist/passes/src/built-in.js';
import { root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { decode, ffmpeg } from '../support/ffmpeg.mjs';
import { assertClose, recordingOf, rgbAt, startSite } from '../support/site.mjs';

const example = (path) => readFileSync(join(root, 'examples', path));
const ODD_NAME = `Tom & "Jerry's" <img src=x> 100% #1?.svg`;
/** The files that the copied HTML finds beside its page. */
const BESIDE = { [ODD_NAME]: example('assets/harbour.svg'), 'keeper.glb': example('episode/keeper.glb') };

function serveBeside({ url }, response, next) {
  const name = decodeURIComponent(url.slice(1));
  if (!(name in BESIDE)) return next();
  response.writeHead(200, name.endsWith('.svg') ? { 'content-type': 'image/svg+xml' } : {}).end(BESIDE[name]);
}

const { open, origin } = await startSite({
  handlers: [serveBeside, mount('/renderwright/dist', join(root, 'dist'))],
  defaultViewport: { width: 320, height: 640 },
  // Nothing plays by itself, so nothing is drawn but what a test asks for.
  args: ['--force-prefers-reduced-motion'],
});

const press = (page, selector) => page.$eval(selector, (button) => button.click());
const enter = (page, selector, value) =>
  page.$eval(
    selector,
    (input, value) => {
      input.value = value;
      for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
    },
    value,
  );

const drop = (page, bytes, name, type) =>
  page.evaluate(
    (base64, name, type) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    bytes.toString('base64'),
    name,
    type,
  );

const pictureOf = (page) =>
  page.$eval('#picture', async (picture) => [...(await picture.snapshot({ height: 90, time: 0.5 })).data]);
const differing = (one, other, levels = 0) =>
  one.filter((level, at) => !(Math.abs(level - other[at]) <= levels)).length / one.length;

async function copy(page) {
  await page.browserContext().overridePermissions(origin, ['clipboard-read', 'clipboard-sanitized-write']);
  await press(page, '#copy');
  await page.waitForFunction(() => window.copy.textContent === 'Copied');
  return page.evaluate(() => navigator.clipboard.readText());
}

test('The copied HTML draws the same stack of passes and ASCII, and names and values stay text', async (t) => {
  const page = await open(t, '/examples/playground/');
  const offered = await page.$$eval('#add button', (all) => all.map(({ name }) => name).sort());
  assert.deepEqual(offered, ['ascii', 'pathtrace', ...Object.values(passes).map(({ name }) => name)].sort());

  await drop(page, BESIDE[ODD_NAME], ODD_NAME, 'image/svg+xml');
  await press(page, '#stack [name="remove"]');
  for (const name of ['ascii', 'scanlines', 'overlay', 'dither']) await press(page, `#add [name="${name}"]`);
  const captions = 'WEBVTT\n\n00:00.000 --> 00:09.000\n"></rw-pass><script>alert(1)</script> &amp;';
  await enter(page, '[name="captions"]', captions);
  await enter(page, '[type="number"][name="cols"]', 40);
  await enter(page, '[type="range"][name="levels"]', 0);
  const before = await pictureOf(page);
  for (const place of [4, 3, 2]) await press(page, `#stack li:nth-child(${place}) [name="up"]`);
  const shown = await pictureOf(page);
  assert.ok(differing(before, shown) > 0.2, 'the order of the passes changes nothing');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

  const copied = await open(t, await copy(page));
  assert.equal(differing(shown, await pictureOf(copied)), 0);
  const tags = await copied.$$eval('body *', (all) => all.map((each) => each.name ?? each.localName));
  assert.deepEqual(tags, ['rw-viewport', 'dither', 'rw-ascii-canvas', 'scanlines', 'overlay', 'rw-recorder']);
  const values = await copied.$$eval('body *', ([viewport, dither, , , overlay]) => [
    viewport.alt,
    dither.params.levels,
    overlay.params.captions,
  ]);
  assert.deepEqual(values, [ODD_NAME, 2, captions]);
});

test('The copied HTML keeps the camera where the visitor left it, and loads the path tracer', async (t) => {
  const page = await open(t, '/examples/playground/');
  await press(page, '#stack [name="remove"]');
  await press(page, '#samples [name="Keeper"]');
  const home = await pictureOf(page);
  await page.click('#picture');
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowLeft');
  await page.waitForFunction(() => {
    const [, degrees] = /camera-orbit="(.*?)deg/.exec(window.html.textContent) ?? [];
    window.picture.jumpCameraToGoal();
    return Math.abs(degrees - (window.picture.getCameraOrbit().theta * 180) / Math.PI) < 0.01;
  });
  const turned = await pictureOf(page);
  assert.ok(differing(home, turned, 8) > 0.02);
  const html = await copy(page);
  assert.ok(differing(turned, await pictureOf(await open(t, html)), 8) < 0.003);

  await page.bringToFront();
  await page.$eval('#stage', (stage) => (stage.hidden = true)); // It would trace the screen.
  for (const name of ['grain', 'pathtrace']) await press(page, `#add [name="${name}"]`);
  assert.doesNotMatch(html, /pathtrace/);
  assert.match(await copy(page), /cdn\/pathtrace\.js[^]*name="pathtrace"[^]*name="grain"/);
});

test('Under ASCII, a drag turns the camera and the glyphs follow', async (t) => {
  const page = await open(t, '/examples/playground/');
  for (const button of ['#stack [name="remove"]', '#samples [name="Keeper"]', '#add [name="ascii"]'])
    await press(page, button);
  await page.waitForFunction(() => window.source.loaded && /\S{4}/.test(window.picture.toText()));
  const before = await page.$eval('#picture', (picture) => picture.toText());
  const { x, y } = await (await page.$('#picture')).clickablePoint();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y);
  await page.mouse.up();
  await page.waitForFunction(
    (text) => window.source.getCameraOrbit().theta < -1 && window.picture.toText() !== text,
    {},
    before,
  );
  const { width, height } = await page.$eval('rw-recorder', (recorder) => recorder.check());
  assert.deepEqual([width, height], [1280, 720]);
});

test('A dropped video is recorded through the stack', async (t) => {
  const page = await open(t, '/examples/playground/');
  const red = ['-f', 'lavfi', '-i', 'color=0xc01010:size=160x90:duration=1', '-f', 'webm', 'output'];
  await drop(page, (await ffmpeg('', red)).data, 'red.webm', 'video/webm');
  await press(page, '#stack [name="remove"]');
  await press(page, '#add [name="dither"]');
  await enter(page, '[name="palette"]', '#f08000 #0000ff');
  const { frames } = await decode(await recordingOf(page, { width: 160, height: 90, fps: 4 }), { width: 2, height: 2 });
  assert.equal(frames.length, 4);
  const [, green] = rgbAt(frames[0], 0, 0);
  assertClose([green], [110], 25); // Mostly orange, where the video itself has 16.
});

for (const path of ['/examples/', '/examples/playground/']) {
  test(`axe finds nothing on ${path}, in light and dark`, async (t) => {
    const page = await open(t, path);
    await page.addScriptTag({ path: join(root, 'node_modules/axe-core/axe.min.js') });
    for (const value of ['light', 'dark']) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    }
  });
}

test('The gallery names every example, its pictures load, and it fits a phone', async (t) => {
  const page = await open(t, '/examples/');
  const html = await page.content();
  const folders = readdirSync(join(root, 'examples'), { withFileTypes: true }).filter((each) => each.isDirectory());
  const unlisted = folders
    .map(({ name }) => name)
    .filter((name) => !new RegExp(`href="${name}/"|examples/${name}\\b`).test(html));
  assert.deepEqual(unlisted, ['assets', 'lighthouse', 'thumbnails']);
  const urls = await page.$$eval('.gallery :is(a, img)', (all) => all.map(({ href, src }) => href ?? src));
  for (const url of urls) assert.ok((await fetch(url)).ok, url);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});
