// The table in docs/any-site.md: each feature under the strict policy, and then with what its row says to add.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { serveProject } from '../../scripts/serve.mjs';
import { ffmpeg } from '../support/ffmpeg.mjs';
import { glbOf, SQUARE, unlit } from '../support/gltf.js';
import { startSite } from '../support/site.mjs';

const manual = readFileSync(join(root, 'docs/any-site.md'), 'utf8');
const [STRICT] = /^default-src.*/m.exec(manual);
const addedFor = (row) => new RegExp(`^\\| ${row}[^|]*\\| \`(.*?)\``, 'm').exec(manual)[1];

/** Enough triangles to be given levels of detail: a square of 160 × 160 squares. */
const positions = Array.from({ length: 160 ** 2 }, (_, at) =>
  SQUARE.map((value, part) => value + 2 * [at % 160, Math.floor(at / 160), 0][part % 3]),
).flat();
const FILES = {
  '/dense.glb': await glbOf((gltf) => gltf.shape({ positions, material: unlit([0, 1, 0, 1]) })).arrayBuffer(),
  '/white.webm': (await ffmpeg('', '-f lavfi -i color=white:size=32x32:duration=1 -f webm output'.split(' '))).data,
};

let policy;
const site = await startSite({
  handlers: [
    ({ url }, response, next) => {
      response.setHeader('content-security-policy', policy);
      return url in FILES ? response.end(Buffer.from(FILES[url])) : next();
    },
  ],
});
const other = await serveProject(0, [
  (_, response, next) => next(response.setHeader('access-control-allow-origin', '*')),
]);
after(other.close);

/** What `use` gives in a page under `rules`, or the code and words of its error. */
async function outcomeUnder(t, rules, use, argument, scriptOrigin = '') {
  policy = rules;
  const page = await site.open(
    t,
    `<script type="module" src="${scriptOrigin}/dist/cdn/renderwright.js"></script>
    <rw-viewport id="stage" background="navy" hidden></rw-viewport><rw-ascii-canvas>text</rw-ascii-canvas>
    <rw-recorder id="recorder" for="stage" width="64" height="48" duration="0.1"></rw-recorder>`,
  );
  return page.evaluate(`(${use})(${JSON.stringify(argument)}).catch(({ code, message }) => code + ': ' + message)`);
}

/* global stage, recorder */
const load = (src) =>
  Object.assign(stage, { src })
    .ready()
    .then(() => 'loaded');

async function simplify() {
  const answer = Promise.withResolvers();
  window.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      this.port1.addEventListener('message', ({ data }) => Array.isArray(data) && answer.resolve(data));
    }
  };
  // A worker that starts before it is asked anything meets the policy with nobody waiting.
  window.Worker = class extends Worker {
    postMessage = (...message) => setTimeout(() => super.postMessage(...message), 500);
  };
  Object.assign(stage, { src: '/dense.glb', hidden: false });
  const levels = await answer.promise;
  const { data } = await stage.snapshot({ width: 9, height: 9 });
  return `${data.slice(160, 163)} with ${levels.length > 0 ? 'levels' : 'full detail'}`;
}

async function preview(format) {
  await Object.assign(recorder, { format }).start();
  for (; ; await new Promise(requestAnimationFrame)) {
    if (!recorder.shadowRoot.querySelector('[part~="download"]')) continue;
    const shown = recorder.shadowRoot.querySelector('[part="preview"]');
    if (!shown?.checkVisibility()) return 'no preview';
    if (shown.videoWidth || shown.naturalWidth) return 'a preview';
  }
}

async function playFile() {
  stage.src = new File([await (await fetch('/white.webm')).blob()], 'white.webm');
  return `${(await stage.snapshot({ width: 8, height: 8 })).data[0] > 250 && 'white'}`;
}

async function addSound() {
  delete window.AudioEncoder;
  const audio = new AudioBuffer({ length: 4800, sampleRate: 48_000 });
  const { blob } = await Object.assign(recorder, { audio }).start();
  return /mp4a/.exec(await blob.text())?.[0];
}

async function paint() {
  const text = document.querySelector('rw-ascii-canvas');
  while (!text.stats.frames) await new Promise(requestAnimationFrame);
  return 'worker' in text.stats.stages ? 'in the worker' : 'on the main thread';
}

const ROWS = [
  ['Draco, meshopt', load, '/examples/lighthouse/lighthouse.glb', /^decoder-failed: .*'wasm-unsafe-eval'/, 'loaded'],
  ['Levels of detail', simplify, null, /^0,255,0 with full detail$/, '0,255,0 with levels'],
  ["The recorder's preview", preview, 'mp4', /^no preview$/, 'a preview'],
  ['The preview of a GIF', preview, 'gif', /^no preview$/, 'a preview'],
  ['An SVG picture', load, '/examples/assets/harbour.svg', /^invalid-image: .*img-src blob:/, 'loaded'],
  ['A video from a File', playFile, null, /^load-failed: Could not load "white.webm"/, 'white'],
];

for (const [row, use, argument, without, withIt] of ROWS) {
  test(row, async (t) => {
    assert.match(await outcomeUnder(t, STRICT, use, argument), without);
    assert.equal(await outcomeUnder(t, `${STRICT}; ${addedFor(row)}`, use, argument), withIt);
  });
}

test('AAC in a browser that has no encoder', async (t) => {
  const added = addedFor('AAC');
  const [workers, scripts] = added.split(';').map((directive) => `default-src 'self'; ${directive}`);
  for (const rules of [STRICT, `${STRICT}; ${added}`, workers, scripts])
    assert.match(await outcomeUnder(t, rules, addSound), /^audio-failed: .*policy.*format="webm"/, rules);
  assert.equal(await outcomeUnder(t, `default-src 'self'; ${added}`, addSound), 'mp4a');
});

test('Files on another origin', async (t) => {
  const src = `${other.origin}/examples/thumbnails/studio.webp`;
  assert.match(await outcomeUnder(t, STRICT, load, src), /^load-failed: .*another origin/);
  assert.equal(await outcomeUnder(t, `${STRICT}; connect-src ${other.origin}`, load, src), 'loaded');
});

test('The SDK on another origin', async (t) => {
  const rules = `${STRICT}; script-src ${other.origin}`;
  assert.equal(await outcomeUnder(t, rules, paint, null, other.origin), 'on the main thread');
  assert.equal(await outcomeUnder(t, `${rules}; ${addedFor('The SDK')}`, paint, null, other.origin), 'in the worker');
});
