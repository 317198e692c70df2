// The table in docs/any-site.md: each feature under the strict policy, and then with what its row says to add.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { FileStore } from '@tus/file-store';
import { Server } from '@tus/server';
import { root } from '../../scripts/entries.mjs';
import { mount, serveProject } from '../../scripts/serve.mjs';
import { decode, ffmpeg } from '../support/ffmpeg.mjs';
import { glbOf, SQUARE, unlit } from '../support/gltf.js';
import { folderOutside } from '../support/package.mjs';
import { startSite } from '../support/site.mjs';

const manual = readFileSync(join(root, 'docs/any-site.md'), 'utf8');
const [STRICT] = /^default-src.*/m.exec(manual);
const addedFor = (row) =>
  new RegExp(`^\\| ${row}[^|]*\\| \`(.*?)\``, 'm').exec(manual)[1].replace('https://other.example', other.origin);

/** Enough triangles to be given levels of detail: a square of 160 × 160 squares. */
const positions = Array.from({ length: 160 ** 2 }, (_, at) =>
  SQUARE.map((value, part) => value + 2 * [at % 160, Math.floor(at / 160), 0][part % 3]),
).flat();
const dense = glbOf((gltf) => gltf.shape({ positions, material: unlit([0, 1, 0, 1]) }));
const white = await ffmpeg('', '-f lavfi -i color=white:size=32x32:duration=1 -f webm output'.split(' '));
const folder = folderOutside();
writeFileSync(join(folder, 'dense.glb'), Buffer.from(await dense.arrayBuffer()));
writeFileSync(join(folder, 'white.webm'), white.data);

const tus = new Server({ path: '/uploads', datastore: new FileStore({ directory: folder }), relativeLocation: true });
const files = [
  mount('', folder),
  (request, response, next) => (request.url.startsWith('/uploads') ? tus.handle(request, response) : next()),
];

let policy;
const site = await startSite({
  handlers: [(_, response, next) => next(response.setHeader('content-security-policy', policy)), ...files],
});
const other = await serveProject(0, [
  (_, response, next) => next(response.setHeader('access-control-allow-origin', '*')),
  ...files,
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

/** With no `url`, the video is a File. */
async function play(url) {
  stage.src = url ?? new File([await (await fetch('/white.webm')).blob()], 'white.webm');
  return `${(await stage.snapshot({ width: 8, height: 8 })).data[0] > 250 && 'white'}`;
}

const send = async (upload) => (await Object.assign(recorder, { upload }).start()).url;

async function addLiveSound() {
  const context = new AudioContext();
  const audio = new OscillatorNode(context);
  audio.start();
  await context.resume();
  const { blob } = await Object.assign(recorder, { audio, live: true, duration: 1, format: 'webm' }).start();
  const heard = await context.decodeAudioData(await blob.arrayBuffer());
  return heard.getChannelData(0).some((sample) => sample > 0.5) ? 'a tone' : 'silence';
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
  ['A video from a File', play, null, /^load-failed: Could not load "white.webm"/, 'white'],
  ['Files or uploads', load, `${other.origin}/examples/thumbnails/studio.webp`, /^load-failed: .*policy/, 'loaded'],
  ['A video streamed', play, `${other.origin}/white.webm`, /^load-failed: .*policy/, 'white'],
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

test('Uploads, to its own origin and to another', async (t) => {
  const elsewhere = `${other.origin}/uploads`;
  assert.match(await outcomeUnder(t, STRICT, send, elsewhere), /^upload-failed: .*policy/);
  for (const [rules, endpoint] of [
    [STRICT, `${site.origin}/uploads`],
    [`${STRICT}; ${addedFor('Files or uploads')}`, elsewhere],
  ]) {
    const url = await outcomeUnder(t, rules, send, endpoint);
    assert.ok(url.startsWith(`${endpoint}/`), url);
    assert.equal((await decode(readFileSync(join(folder, basename(url))))).frames.length, 3);
  }
});

test('The SDK on another origin, with its workers and its live sound from Blobs', async (t) => {
  const outcome = (added, use) => outcomeUnder(t, `${STRICT}; ${added}`, use, null, other.origin);
  const scripts = addedFor('The SDK');
  const workers = `${scripts}; ${addedFor('Workers')}`;
  assert.equal(await outcome(scripts, paint), 'on the main thread');
  assert.equal(await outcome(workers, paint), 'in the worker');
  assert.match(await outcome(workers, addLiveSound), /^audio-failed: .*policy.*setWorkerFolder/);
  assert.equal(await outcome(`${addedFor('Live sound')} ${other.origin}`, addLiveSound), 'a tone');
});
