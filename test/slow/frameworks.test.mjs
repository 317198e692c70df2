// Installs the tarball into a copy of each framework's example, checks its types, builds it and uses it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, describe, test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { mount, serve } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { decode, probe } from '../support/ffmpeg.mjs';
import { FEW_WRAPPERS, MISTAKES } from '../support/framework-apps.mjs';
import { until } from '../support/numbered-page.mjs';
import { folderOutside, install, pack, runIn } from '../support/package.mjs';
import { samples } from '../support/samples.mjs';

const outside = folderOutside();
const tarball = await pack(outside);
const [WIDTH, HEIGHT] = [320, 180];
/** The examples' own model needs Draco. These need the other decoders. */
const OTHER_MODELS = {
  'meshopt.glb': join(root, 'examples/lighthouse/lighthouse.glb'),
  ...(samples && { 'basis.glb': join(samples, 'gltf/BoxKTX2/BoxKTX2.glb') }),
};

function write(app, files = {}) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(app, path)), { recursive: true });
    writeFileSync(join(app, path), text);
  }
}

/** Serves the production build until the tests end, and gives its origin. */
async function serveBuilt(name, app) {
  if (name !== 'next') {
    const { origin, close } = await serve([mount('', join(app, 'dist'))]);
    stops.push(close);
    return origin;
  }
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', '0'];
  const server = spawn(process.execPath, args, { cwd: app, stdio: ['ignore', 'pipe', 'inherit'] });
  stops.push(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (origin) return origin;
  }
  assert.fail('Next.js did not start.');
}
const stops = [];
after(() => stops.forEach((stop) => stop()));

/** A page in a browser of its own, since only the page in front is drawn. Its errors fail the test. */
async function open(t, url) {
  const browser = await launchChromium({ defaultViewport: { width: 800, height: 600 } });
  const [page] = await browser.pages();
  const [errors, scripts] = [[], []];
  t.after(() => browser.close().then(() => assert.deepEqual(errors, [])));
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => /^http.*\.js$/.test(request.url()) && scripts.push(request.url()));
  page.setDefaultTimeout(120_000);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]); // Spares the processor.
  await page.goto(url);
  const fetchedCode = async () => (await Promise.all(scripts.map(async (each) => (await fetch(each)).text()))).join();
  return { page, fetchedCode };
}

const says = (page, text) =>
  page.waitForFunction((start) => document.querySelector('output')?.textContent.startsWith(start), {}, text);
/** In levels of luma, which a video keeps for every pixel. */
function meanDifference(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at += 4)
    sum += Math.abs([0.2126, 0.7152, 0.0722].reduce((luma, share, c) => luma + share * (a[at + c] - b[at + c]), 0));
  return sum / (a.length / 4);
}
const snapshot = (page) =>
  page.$eval('rw-viewport', async (stage, size) => [...(await stage.snapshot({ ...size, time: 0 })).data], {
    width: WIDTH,
    height: HEIGHT,
  });

async function useStudio(t, origin) {
  const { page, fetchedCode } = await open(t, origin);
  await says(page, 'Loaded');
  assert.match(await fetchedCode(), /DecoderBuffer/, 'the Draco decoder was fetched');
  assert.doesNotMatch(await fetchedCode(), /KTX2File|Output has already/, 'Basis and the containers wait until wanted');
  await page.waitForFunction(() => /\S{8}/.test(document.querySelector('rw-ascii-canvas').toText()));
  await page.waitForFunction(() => document.querySelector('rw-ascii-canvas').activeRenderer === 'software');
  const nameOf = (worker) => worker.evaluate('name').catch(() => 'ended');
  await until(async () => (await Promise.all(page.workers().map(nameOf))).includes('Renderwright glyphs'));

  const theta = () => page.$eval('rw-viewport', (stage) => (stage.jumpCameraToGoal(), stage.getCameraOrbit().theta));
  const start = await theta();
  assert.ok(Math.abs(start - Math.PI / 18) < 1e-6, 'camera-orbit arrived');
  await page.focus('rw-viewport');
  await page.keyboard.press('ArrowLeft');
  const turned = await theta();
  assert.notEqual(turned, start);

  const lit = await snapshot(page);
  await page.focus('input[type=range]');
  await page.keyboard.press('Home');
  await page.waitForFunction(() => document.querySelector('rw-pool').energy === 0);
  const unlit = await snapshot(page);
  assert.ok(meanDifference(lit, unlit) > 0.3, 'the lamp lit a model');
  await page.select('select', 'vintage');
  await page.waitForFunction(() => document.querySelector('rw-pass').name === 'vintage');
  const vintage = await snapshot(page);
  assert.equal(await theta(), turned, 'a render leaves the camera with the visitor');

  await page.$eval('rw-recorder', (recorder, small) => void Object.assign(recorder, small), {
    width: WIDTH,
    height: HEIGHT,
    duration: 0.2,
    bitrate: '8M',
  });
  await page.locator('rw-recorder >>> [part~=record]').click();
  await says(page, 'Recorded 6 frames.');
  const link = await page.waitForSelector('a[download], rw-recorder >>> a[download]', { visible: true });
  const file = Buffer.from(
    await link.evaluate(async ({ href }) => (await (await fetch(href)).bytes()).toBase64()),
    'base64',
  );
  const { frames, warnings } = await decode(file);
  assert.deepEqual([(await probe(file)).video.codec_name, frames.length, warnings], ['h264', 6, '']);
  const [toVintage, toPlain] = [vintage, unlit].map((picture) => meanDifference(picture, frames[0].data));
  assert.ok(
    toVintage < 3 && toPlain > 2 * toVintage,
    `the recording has the pass: ${toVintage} and ${toPlain} levels off`,
  );

  for (const model of Object.keys(OTHER_MODELS))
    await page.$eval('rw-viewport', (stage, src) => Object.assign(stage, { src }).ready(), `/${model}`);
  if (samples) assert.match(await fetchedCode(), /KTX2File/);
  else t.diagnostic('RW_SAMPLES is not set, so the Basis decoder was not tried.');
}

function assertHasFewElements(code) {
  assert.match(code, /rw-pool/);
  assert.doesNotMatch(code, /camera-change|availableVariants|toAnsi|showSaveFilePicker|rw-smoke/);
}

const EXTRAS = {
  async react(t, app) {
    await t.test('bundles only the elements whose wrappers it imports', async () => {
      await runIn(app, 'npx', 'vite', 'build', 'few');
      const assets = join(app, 'few/dist/assets');
      assertHasFewElements(
        readdirSync(assets)
          .map((name) => readFileSync(join(assets, name)))
          .join(),
      );
    });
  },
  async next(t, app, origin) {
    await t.test("has its attributes in the server's HTML", async () => {
      const [html, few] = await Promise.all(['/', '/few'].map(async (path) => (await fetch(origin + path)).text()));
      assert.match(
        html,
        /<rw-viewport id="stage" src="\/lighthouse.glb" [^>]*camera-controls="" [^>]*camera-target="0 2.2 0"/,
      );
      assert.match(html, /<rw-recorder for="stage" width="1280"/);
      assert.match(few, /<rw-pass name="vintage" dither="false" grain="0.5">/);
    });
    await t.test('hears an error from before hydration, and fetches only the elements that it uses', async (t) => {
      const { page, fetchedCode } = await open(t, `${origin}/few`);
      await page.waitForFunction(() => document.body.dataset.heard?.startsWith('<rw-pool> energy must be'));
      assert.equal(await page.$eval('rw-pool', ({ color }) => color), 0x0b1230);
      assertHasFewElements(await fetchedCode());
    });
  },
};

describe('an app that installs the tarball', { concurrency: 2 }, () => {
  for (const [name, { file, start, lines, end }] of Object.entries(MISTAKES)) {
    test(name, { concurrency: 1 }, async (t) => {
      const app = join(outside, name);
      const filter = (path) => !['node_modules', 'dist', '.next'].includes(basename(path));
      cpSync(join(root, 'examples', name), app, { recursive: true, filter });
      for (const [model, path] of Object.entries(OTHER_MODELS)) cpSync(path, join(app, 'public', model));
      await install(app, tarball);
      write(app, FEW_WRAPPERS[name]);

      await t.test('passes its type check, which finds every mistake that is added', async () => {
        write(app, { [file]: [start, ...lines, end].join('\n') });
        const { stdout } = await runIn(app, 'npm', 'run', 'typecheck').then(assert.fail, (failure) => failure);
        rmSync(join(app, file));
        const found = stdout.matchAll(/^(\S+)\((\d+),\d+\): error|ERROR "(.+?)" (\d+):/gm);
        const places = new Set([...found].map((match) => match.slice(1).filter(Boolean).join(':')));
        assert.deepEqual(
          [...places],
          lines.map((_, at) => `${file}:${at + 3}`),
          stdout,
        );
      });

      await runIn(app, 'npm', 'run', 'build');
      const origin = await serveBuilt(name, app);
      await t.test('records, built for production', (t) => useStudio(t, origin));
      await EXTRAS[name]?.(t, app, origin);
    });
  }
});
