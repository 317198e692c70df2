// From a script tag to the first picture of the Fox. Each round has a new browser, so no cache holds code or shaders.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { run } from '../../scripts/run.mjs';
import { mount, serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { ffmpeg } from '../support/ffmpeg.mjs';
import { sampleHandlers, samples } from '../support/samples.mjs';
import { compare } from './compare.mjs';

const [TARGET_RATIO, TARGET_KILOBYTES] = [4, 96];
const SIZE = { width: 640, height: 360 };
/** A browser that has just started is still busy with itself. */
const SETTLE_MS = 1500;

const CONTESTANTS = {
  renderwright: { tag: 'rw-viewport', script: '/dist/cdn/viewport.js' },
  'model-viewer': { tag: 'model-viewer', script: '/peer/model-viewer.min.js' },
};

const pageOf = ({ tag, script }) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script>started = Date.now(); loaded = new Promise((resolve) => document.addEventListener('load',
  ({ target }) => target.localName === '${tag}' && resolve(), true))</script>
<script type="module" src="${script}"></script>
<${tag} src="/samples/gltf/Fox/glTF-Binary/Fox.glb" camera-orbit="60deg 75deg 105%"
  style="display: block; width: ${SIZE.width}px; height: ${SIZE.height}px"></${tag}>`;

/** Looks through frames for orange fur below the progress bar. It decodes only after a wait, to disturb no timing. */
async function firstWithFox(frames) {
  for (let waits = 0; waits < 20; waits++) {
    await setTimeout(SETTLE_MS);
    for (const frame of frames.splice(0)) {
      const { data } = await ffmpeg(
        frame.picture,
        '-i input -vf crop=iw:ih-20 -pix_fmt rgb24 -f rawvideo -'.split(' '),
      );
      if (data.filter((red, at) => at % 3 === 0 && red > data[at + 2] + 60).length > 500) return frame;
    }
  }
  throw new Error('The Fox never showed.');
}

/** The time is that of the first frame, of those that the browser puts on its screen, that has the model. */
async function playRound(url, renderer) {
  const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true' };
  // Without a toolbar, whose shaders a new browser compiles as the page loads, on the thread that compiles the page's.
  const browser = await launchChromium({ renderer, env, args: ['--kiosk'], defaultViewport: SIZE });
  try {
    const page = await browser.newPage();
    const scripts = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
    await page.goto(new URL('/blank', url).href);
    const session = await page.createCDPSession();
    const frames = [];
    session.on('Page.screencastFrame', ({ data, sessionId }) => {
      // Not the frame's own timestamp, which is taken before the renderer has drawn it.
      frames.push({ picture: Buffer.from(data, 'base64'), at: Date.now() });
      session.send('Page.screencastFrameAck', { sessionId }).catch(() => {}); // The last comes as the browser closes.
    });
    await session.send('Page.startScreencast', { format: 'jpeg' });
    await setTimeout(SETTLE_MS);
    await page.goto(url);
    await page.evaluate('loaded');
    const { picture, at } = await firstWithFox(frames);
    const bodies = await Promise.all(scripts.map((response) => response.buffer()));
    const kilobytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
    return { milliseconds: at - (await page.evaluate('started')), kilobytes, picture };
  } finally {
    await browser.close();
  }
}

export default async function start({ renderer: renderers, rounds, built }) {
  if (!samples) return console.log('start is skipped: it shows a sample file, and RW_SAMPLES is not set.');
  if (!built) run('npm', ['run', '--silent', 'build']);
  const results = join(import.meta.dirname, 'results');
  mkdirSync(results, { recursive: true });
  const servePage = ({ url }, response, next) => {
    const contestant = CONTESTANTS[url.slice(1)];
    if (!contestant && url !== '/blank') return next();
    response.writeHead(200, { 'content-type': 'text/html' }).end(contestant ? pageOf(contestant) : '<!doctype html>');
  };
  const peer = mount('/peer', join(import.meta.dirname, 'node_modules/@google/model-viewer/dist'));
  const server = await serveProject(0, [servePage, peer, ...sampleHandlers]);

  const weights = {};
  for (const renderer of renderers) {
    const times = {};
    for (let round = 0; round < Number(rounds); round++) {
      for (const name of Object.keys(CONTESTANTS)) {
        const { milliseconds, kilobytes, picture } = await playRound(`${server.origin}/${name}`, renderer);
        (times[name] ??= []).push(milliseconds);
        weights[name] = kilobytes;
        writeFileSync(join(results, `start-on-${renderer}-${name}.jpg`), picture);
      }
    }
    console.log(`start on ${renderer}: ${compare(times, TARGET_RATIO)}`);
  }
  const listed = Object.entries(weights).map(([name, kilobytes]) => `${name} ${kilobytes.toFixed(1)} KB`);
  const verdict = weights.renderwright <= TARGET_KILOBYTES ? 'met' : 'MISSED';
  console.log(`start, gzipped script: ${listed.join(', ')}; target ${TARGET_KILOBYTES} KB ${verdict}`);
  server.close();
}
