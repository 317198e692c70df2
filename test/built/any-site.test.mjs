// The script tag, on pages that were not made for it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serveProject } from '../../scripts/serve.mjs';
import { decode, ffmpeg } from '../support/ffmpeg.mjs';
import { glbOf, GltfWriter, unlit } from '../support/gltf.js';
import { assertClose, recordingOf, rgbAt, startSite } from '../support/site.mjs';

const AXE = readFileSync(fileURLToPath(import.meta.resolve('axe-core')), 'utf8');
const LIME = [0, 255, 0];
const tile = Buffer.from(await glbOf((gltf) => gltf.shape({ material: unlit([0, 1, 0, 1]) })).arrayBuffer());

const WATCH = `refused = []; addEventListener('securitypolicyviolation', (event) => refused.push(event.effectiveDirective));`;

let policy;
const site = await startSite({
  handlers: [
    ({ url }, response, next) => {
      if (policy) response.setHeader('content-security-policy', policy);
      if (url === '/watch.js') return response.writeHead(200, { 'content-type': 'text/javascript' }).end(WATCH);
      return url === '/tile.glb' ? response.end(tile) : next();
    },
  ],
});
const cdn = await serveProject(0, [
  (_, response, next) => next(response.setHeader('access-control-allow-origin', '*')),
]);
after(cdn.close);

const script = (name = 'renderwright', origin = '') =>
  `<script type="module" src="${origin}/dist/cdn/${name}.js"></script>`;
const TAGS = `
  <rw-viewport id="stage" src="/tile.glb" alt="A green tile" background="#203050" camera-controls>
    <rw-pool></rw-pool><rw-pass name="vignette"></rw-pass>
  </rw-viewport>
  <rw-ascii-canvas for="stage" alt="The tile in text" cols="24" glyphs="blocks" colors="full"></rw-ascii-canvas>
  <rw-recorder for="stage" width="96" height="54" fps="10" duration="0.3"></rw-recorder>`;

async function open(t, html, rules) {
  policy = rules;
  t.after(() => (policy = undefined));
  return site.open(t, html);
}

/** Runs in the page: brings an element into view, and gives its middle in the top window's device pixels. */
function middleOf(element) {
  element.scrollIntoView({ block: 'center' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
  return [frame.x + x + width / 2, frame.y + y + height / 2].map((css) => Math.round(css * devicePixelRatio));
}

/** Waits until the middle of each picture, as the visitor sees it, is the tile. */
async function assertShown(frame) {
  const page = frame.page?.() ?? frame;
  for (const tag of ['rw-viewport', 'rw-ascii-canvas']) {
    const element = await frame.waitForSelector(`>>> ${tag}`);
    let middle;
    for (let tries = 0; tries < 20 && !(middle?.[1] > 245); tries++) {
      const [x, y] = await element.evaluate(middleOf);
      await frame.waitForFunction((picture) => picture.stats?.frames > 0, {}, element);
      const crop = `-i input -vf format=rgb24,crop=1:1:${x}:${y} -f rawvideo -`.split(' ');
      middle = [...(await ffmpeg(await page.screenshot(), crop)).data];
    }
    assertClose(middle, LIME, 8);
  }
}

function assertRecorded({ frames }) {
  assert.equal(frames.length, 3);
  assertClose(rgbAt(frames[2], 48, 27), LIME, 8);
}

/** Presses the record button, and decodes the file. */
async function recordByHand(frame, press = 'click') {
  const recorder = await frame.waitForSelector('>>> rw-recorder');
  const button = (part) => frame.waitForSelector(`>>> [part~="${part}"]:not(:disabled)`, { visible: true });
  await (await button('record'))[press]();
  await button('download');
  const base64 = await recorder.evaluate(async ({ recording }) => (await recording.blob.bytes()).toBase64());
  return decode(Buffer.from(base64, 'base64'));
}

/** The directives that have refused something, apart from the test page's own icon. */
const violationsIn = (page) => page.evaluate(() => window.refused.filter((directive) => directive !== 'img-src'));

const inWorker = (page) => page.$eval('rw-ascii-canvas', ({ stats }) => 'worker' in stats.stages);

test('from another origin it draws, paints in its worker, and records', async (t) => {
  const page = await open(t, script('renderwright', cdn.origin) + TAGS);
  await assertShown(page);
  assert.ok(await inWorker(page));
  assertRecorded(await recordByHand(page));
});

const STRICT = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html renderwright";

test("under 'self' and Trusted Types nothing is refused but the recorder's preview, which is left out", async (t) => {
  const plugIns = `${script('dynamics')}<rw-viewport hidden><rw-smoke></rw-smoke></rw-viewport>`;
  const page = await open(t, '<script src="/watch.js"></script>' + script() + TAGS + plugIns, STRICT);
  await assertShown(page);
  assert.ok(await inWorker(page));
  await page.$eval('[hidden]', (smoky) => smoky.snapshot({ width: 16, height: 16, time: 0.1 }));
  await page.click('rw-ascii-canvas'); // Sound may start only after a gesture.
  const hasSound = await page.evaluate(async () => {
    const { record } = await import('/dist/cdn/recorder.js');
    const audio = new OscillatorNode(new AudioContext());
    audio.start();
    const settings = { for: 'stage', width: 96, format: 'webm', live: true, duration: 0.3 };
    return (await (await record({ ...settings, audio })).blob.text()).includes('A_OPUS');
  });
  assert.deepEqual([hasSound, await violationsIn(page)], [true, []]);

  assertRecorded(await recordByHand(page));
  await page.waitForFunction(() => window.refused.includes('media-src'));
  await page.waitForSelector('rw-recorder >>> [part="preview"]', { hidden: true });
  assert.deepEqual(await violationsIn(page), ['media-src']);
});

test('it carries on without workers where Trusted Types refuse its policy', async (t) => {
  const page = await open(t, script() + TAGS, STRICT.replace(' renderwright', ''));
  await assertShown(page);
  assert.ok(!(await inWorker(page)));
});

test('it works inside a shadow root, where ids are its own', async (t) => {
  const shadow = `<div><template shadowrootmode="open">${TAGS}</template></div>`;
  const page = await open(t, `${script()}<canvas id="stage" hidden></canvas>${shadow}`);
  await assertShown(page);
  assertRecorded(await recordByHand(page));
});

test('it works in a dialog that opens later', async (t) => {
  const page = await open(t, `${script()}<dialog>${TAGS}</dialog>`);
  await page.$eval('dialog', (dialog) => dialog.showModal());
  await assertShown(page);
  assertRecorded(await recordByHand(page));
});

const iframe = (html, more = '') =>
  `<iframe width="700" height="580" ${more} srcdoc="${html.replaceAll('"', '&quot;')}"></iframe>`;

test('it works in an iframe', async (t) => {
  const page = await site.open(t, iframe(script() + TAGS));
  const frame = await (await page.$('iframe')).contentFrame();
  await assertShown(frame);
  assertRecorded(await recordByHand(frame));
});

test('it keeps its styles and its picture when it is moved into an iframe', async (t) => {
  const page = await open(t, `${script()}${iframe('<!doctype html>')}<main>${TAGS}</main>`);
  const sizes = (frame) => frame.$$eval('main > *', (all) => all.map(({ offsetWidth }) => offsetWidth));
  await assertShown(page);
  const before = await sizes(page);
  await page.$eval('main', (main) => document.querySelector('iframe').contentDocument.body.append(main));
  const frame = await (await page.$('iframe')).contentFrame();
  await assertShown(frame);
  assert.deepEqual(await sizes(frame), before);
});

async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run('main')); // eslint-disable-line no-undef -- added above
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

for (const [scheme, dir] of [
  ['light', 'ltr'],
  ['dark', 'rtl'],
]) {
  test(`on a 320 px phone, ${scheme} and ${dir}, it fits, takes touches, and axe finds nothing`, async (t) => {
    const page = await open(t, '');
    await page.setViewport({ width: 320, height: 568, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
    const head = `<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">`;
    const more = `<rw-ascii-canvas>left right</rw-ascii-canvas><rw-viewport stats bands="many"></rw-viewport>`;
    await page.setContent(`<!doctype html><html dir="${dir}">${head}${script()}<main>${TAGS}${more}</main>`);
    await assertShown(page);
    await assertAccessible(page);
    assertRecorded(await recordByHand(page, 'tap'));
    await assertAccessible(page);

    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.touchStart(100, 90);
    for (const x of [130, 160, 190]) await page.touchscreen.touchMove(x, 90);
    await page.touchscreen.touchEnd();
    await page.waitForFunction(() => document.querySelector('rw-viewport').getCameraOrbit().theta < -0.2);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
}

test('properties that are set before the elements are defined all count', async (t) => {
  const page = await site.open(t, '<rw-viewport><rw-pass></rw-pass></rw-viewport><rw-ascii-canvas></rw-ascii-canvas><rw-recorder></rw-recorder>'); // prettier-ignore
  const found = await page.evaluate(async () => {
    const [viewport, pass, text, recorder] = document.querySelectorAll('body *');
    const { GlyphGrid } = await import('/dist/cdn/grid.js');
    const grid = new GlyphGrid(4, 1);
    grid.print(0, 0, 'soon');
    Object.assign(viewport, { currentTime: 1.5, duration: 4, playbackRate: 2, stats: true, src: '/tile.glb' });
    Object.assign(pass, { name: 'vignette', params: { strength: 0.1 } });
    Object.assign(text, { grid });
    Object.assign(recorder, { source: viewport, width: 96, height: 54, fps: 10, duration: 0.3 });
    await import('/dist/cdn/renderwright.js');
    await viewport.ready();
    const { currentTime, duration, playbackRate, stats } = viewport;
    return [currentTime, duration, playbackRate, typeof stats, pass.params.strength, text.toText(), text.cols];
  });
  assert.deepEqual(found, [1.5, 4, 2, 'object', 0.1, 'soon', 4]);
  assertRecorded(await decode(await recordingOf(page)));
});

test('the files of a .gltf count when they are set before the element is defined', async (t) => {
  const gltf = new GltfWriter();
  gltf.shape({ material: unlit([0, 1, 0, 1]) });
  const page = await site.open(t, '<rw-viewport></rw-viewport>');
  const middle = await page.evaluate(
    async (json, bytes) => {
      const files = [new File([Uint8Array.from(bytes)], 'tile.bin')];
      const viewport = Object.assign(document.body.firstChild, { files, src: new File([json], 'tile.gltf') });
      await import('/dist/cdn/viewport.js');
      return [...(await viewport.snapshot({ width: 9, height: 9 })).data.slice(160, 163)];
    },
    gltf.text('tile.bin'),
    [...new Uint8Array(await gltf.binary.arrayBuffer())],
  );
  assertClose(middle, LIME, 1);
});

test('values work as people type them, and a wrong one is named', async (t) => {
  const lit = (values) => `<rw-viewport src="/examples/episode/keeper.glb" ${values}></rw-viewport>`;
  const page = await open(
    t,
    `${script()}
    ${lit('key-direction="1 -2 -3" key-color="#ff6347" background="#008080" outline="2" field-of-view="30"')}
    ${lit('key-direction=" 1,-2, −3 " key-color="Tomato" background="hsl(180 100% 25.1%)" outline="2px" field-of-view="30deg" id="b"')}
    <rw-recorder for="#b" format="MP4" duration="5s" bitrate="3M" width="640px" height="360PX" fps="30 fps"></rw-recorder>
    <rw-recorder for="b" duration="five"></rw-recorder>`,
  );
  const found = await page.evaluate(async () => {
    const [plain, typed, recorder, wrong] = document.querySelectorAll('body > :not(script)');
    const [a, b] = await Promise.all([plain, typed].map((each) => each.snapshot({ width: 48, height: 48 })));
    const { format, duration, bitrate, width, height, fps } = recorder;
    return {
      same: String(a.data) === String(b.data),
      read: [format, duration, bitrate, width, height, fps, typed.error, (await recorder.check()).ok],
      refusal: (await wrong.check()).reason,
    };
  });
  assert.ok(found.same);
  assert.deepEqual(found.read, ['mp4', 5, 3e6, 640, 360, 30, null, true]);
  assert.match(found.refusal, /<rw-recorder> duration must be .* "five"/);
});
