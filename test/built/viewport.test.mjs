import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { compress } from '../support/compress.mjs';
import { ffmpeg, probe } from '../support/ffmpeg.mjs';
import { glbOf, quartersKtx2, SQUARE_UVS, unlit } from '../support/gltf.js';
import { sampleHandlers, samples } from '../support/samples.mjs';
import { startSite } from '../support/site.mjs';

const files = new Map();
const serveFiles = ({ url }, response, next) => {
  const type = url.endsWith('.js') ? 'text/javascript' : 'model/gltf-binary';
  return files.has(url) ? response.writeHead(200, { 'content-type': type }).end(files.get(url)) : next();
};
const site = await startSite({
  handlers: [serveFiles, mount('/node_modules', join(root, 'node_modules')), ...sampleHandlers],
  defaultViewport: { width: 400, height: 400, hasTouch: true },
});

const CDN = '<script type="module" src="/dist/cdn/viewport.js"></script>';

async function open(t, html, options) {
  const page = await site.open(t, html, options);
  await page.waitForSelector('rw-viewport >>> canvas');
  return page;
}
const shown = (page) => page.waitForFunction(() => document.querySelector('rw-viewport').stats.frames > 0);

const tile = glbOf((gltf) => {
  const indices = gltf.accessor('SCALAR', Uint16Array.of(0, 1, 2, 3, 4, 5));
  gltf.shape({ material: unlit([0, 1, 0, 1]), primitive: { indices } });
  gltf.json.extensionsUsed = ['KHR_materials_unlit'];
});
const textured = glbOf((gltf) => {
  const texture = gltf.texture(quartersKtx2(), { extension: 'KHR_texture_basisu' });
  gltf.shape({ attributes: { TEXCOORD_0: gltf.accessor('VEC2', SQUARE_UVS) }, material: unlit(undefined, texture) });
});
const tileBytes = Buffer.from(await tile.arrayBuffer());
files.set('/tile.glb', tileBytes);
files.set('/ktx2.glb', Buffer.from(await textured.arrayBuffer()));
for (const method of ['meshopt', 'draco']) files.set(`/${method}.glb`, await compress(tileBytes, method));

/** The colour of the top right quarter of each model, or the words of its refusal. */
const colorsOf = (page, names) =>
  page.$eval(
    'rw-viewport',
    async (viewport, names) => {
      const colors = [];
      for (const name of names) {
        viewport.src = `/${name}.glb`;
        const colorOf = ({ data }) => [...data.subarray((6 * 16 + 10) * 4, (6 * 16 + 11) * 4)].join();
        colors.push(await viewport.snapshot({ width: 16, height: 16 }).then(colorOf, ({ message }) => message));
      }
      return colors;
    },
    names,
  );
const [COMPRESSED, LIME] = [['meshopt', 'draco', 'ktx2'], '0,255,0,255'];
const policy = (scripts) => ({ headers: { 'content-security-policy': `default-src 'self'; script-src ${scripts}` } });

test(
  'The opening example plays the Fox and records 5 s at 720p',
  { skip: !samples && 'RW_SAMPLES is not set' },
  async (t) => {
    const page = await open(
      t,
      `<script type="module" src="/dist/cdn/renderwright.js"></script>
    <rw-viewport id="stage" src="/samples/gltf/Fox/glTF-Binary/Fox.glb" alt="A running fox" autoplay camera-controls outline="2">
      <rw-pool position="80% 90% 50%" color="#ffb040" range="100%" energy="2"></rw-pool>
      <rw-pass name="bloom" strength="0.6"></rw-pass>
      <rw-pass name="scanlines"></rw-pass>
    </rw-viewport>
    <rw-recorder for="stage" width="1280" height="720" fps="30" duration="5"></rw-recorder>`,
    );
    await page.waitForFunction(() => window.stage.currentTime > 0 && window.stage.stats.frames > 2);
    const recorded = await page.$eval('rw-recorder', async (recorder) =>
      (await (await recorder.start()).blob.bytes()).toBase64(),
    );
    const bytes = Buffer.from(recorded, 'base64');

    const { video, packets } = await probe(bytes);
    const expected = {
      codec_name: 'h264',
      width: 1280,
      height: 720,
      r_frame_rate: '30/1',
      avg_frame_rate: '30/1',
      color_space: 'bt709',
      color_primaries: 'bt709',
      color_transfer: 'iec61966-2-1',
      color_range: 'tv',
    };
    assert.deepEqual(video, { ...video, ...expected });
    assert.equal(packets.length, 150);
    const { data, warnings } = await ffmpeg(bytes, ['-i', 'input', '-f', 'framemd5', '-']);
    assert.equal(warnings, '');
    assert.ok(new Set(String(data).match(/\w{32}$/gm)).size > 100, 'The fox should move.');
    assert.equal(await page.$eval('rw-viewport', ({ error, paused }) => error ?? paused), false);
  },
);

test('A plain model needs at most 96 KB of gzipped script', async (t) => {
  const scripts = [];
  const before = (page) =>
    page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await shown(await open(t, `${CDN}<rw-viewport src="/tile.glb"></rw-viewport>`, { before }));
  const total = scripts.reduce((sum, url) => sum + gzipSync(readFileSync(join(root, new URL(url).pathname))).length, 0);
  assert.ok(total > 0 && total <= 96_000, `${total} bytes`);
});

test('The decoders come from the CDN build, under a policy that allows no eval', async (t) => {
  const html = `${CDN}<rw-viewport></rw-viewport>`;
  assert.deepEqual(await colorsOf(await open(t, html, policy("'self' 'wasm-unsafe-eval'")), COMPRESSED), [
    LIME,
    LIME,
    LIME,
  ]);
  const strict = await open(t, html, policy("'self'"));
  const [plain, meshopt, draco, untextured] = await colorsOf(strict, ['tile', ...COMPRESSED]);
  assert.deepEqual([plain, untextured], [LIME, '255,255,255,255']);
  assert.match(meshopt, /meshopt decoder.*'wasm-unsafe-eval'/);
  assert.match(draco, /Draco decoder.*'wasm-unsafe-eval'/);
  const warning = await strict.$eval('rw-viewport', ({ model }) => model.warnings[0].message);
  assert.match(warning, /without one of its textures.*KTX2 decoder.*'wasm-unsafe-eval'/);
});

test('The decoders come through a bundler that has no settings for them', async (t) => {
  const stdin = { contents: "import 'renderwright/viewport'", resolveDir: root };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: '/app',
    write: false,
  });
  for (const { path, text } of outputFiles) files.set(path, text);
  const page = await open(t, '<script type="module" src="/app/stdin.js"></script><rw-viewport></rw-viewport>');
  assert.deepEqual(await colorsOf(page, COMPRESSED), [LIME, LIME, LIME]);
});

test('The wheel and a finger scroll the page, and the wheel zooms after a click', async (t) => {
  const page = await open(
    t,
    `${CDN}<rw-viewport src="/tile.glb" camera-controls style="height: 2000px"></rw-viewport>`,
  );
  await shown(page);
  const orbit = () => page.$eval('rw-viewport', (viewport) => (viewport.jumpCameraToGoal(), viewport.getCameraOrbit()));
  const swipe = async (right, down) => {
    await page.touchscreen.touchStart(200, 300);
    for (let step = 1; step <= 5; step++) await page.touchscreen.touchMove(200 + right * step, 300 + down * step);
    await page.touchscreen.touchEnd();
  };
  const home = await orbit();
  await page.mouse.move(200, 200);
  await page.mouse.wheel({ deltaY: 100 });
  await page.waitForFunction(() => scrollY === 100);
  assert.deepEqual(await orbit(), home);

  await page.mouse.click(200, 200);
  await page.mouse.wheel({ deltaY: 100 });
  await page.waitForFunction(
    (radius) => document.querySelector('rw-viewport').getCameraOrbit().radius > radius,
    {},
    home.radius,
  );
  assert.equal(await page.evaluate(() => scrollY), 100);

  await swipe(30, 0);
  await page.waitForFunction(() => document.querySelector('rw-viewport').getCameraOrbit().theta < -0.3);
  await swipe(0, -40);
  await page.waitForFunction(() => scrollY > 150);
});

test('Nothing moves by itself for a visitor who asks for reduced motion', async (t) => {
  const before = (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const page = await open(t, `${CDN}<rw-viewport src="/examples/episode/cat.glb" autoplay auto-rotate></rw-viewport>`, {
    before,
  });
  await shown(page);
  const framesAfterAWhile = () =>
    page.$eval('rw-viewport', async (viewport) => {
      for (let tick = 0; tick < 10; tick++) await new Promise(requestAnimationFrame);
      return viewport.stats.frames;
    });
  assert.equal(await framesAfterAWhile(), await framesAfterAWhile());
});

test('media-chrome plays, seeks and pauses it', async (t) => {
  const page = await open(
    t,
    `${CDN}<script type="module" src="/node_modules/media-chrome/dist/iife/index.js"></script>
    <media-controller autohide="-1" style="width: 380px">
      <rw-viewport slot="media" src="/examples/episode/cat.glb" duration="600"></rw-viewport>
      <media-control-bar><media-play-button></media-play-button><media-time-range></media-time-range></media-control-bar>
    </media-controller>`,
  );
  await page.waitForSelector('media-time-range[mediaduration="600"]');
  await page.click('media-play-button');
  await page.waitForFunction(() => document.querySelector('rw-viewport').currentTime > 0);
  await page.waitForSelector('media-play-button:not([mediapaused])');
  await page.click('media-time-range');
  await page.waitForFunction(() => Math.abs(document.querySelector('rw-viewport').currentTime - 300) < 40);
  await page.click('media-play-button');
  await page.waitForSelector('media-play-button[mediapaused]');
  assert.equal(await page.$eval('rw-viewport', ({ paused }) => paused), true);
});
