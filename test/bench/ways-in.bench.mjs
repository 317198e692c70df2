// Each feature recorded through each way in, small and large, beside the floor: a flat picture through the same encoder.
import { join } from 'node:path';
import { renderwright } from '../../examples/command-line.mjs';
import { root } from '../../scripts/entries.mjs';
import { run } from '../../scripts/run.mjs';
import { mount, serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';

const FPS = 30;
const SIZES = [
  { width: 426, height: 240, frames: 30 },
  { width: 1600, height: 900, frames: 8 },
];
/** A worker has no elements, so it takes only a canvas and passes. */
const FEATURES = {
  sketch: { inWorker: [] },
  vintage: { inWorker: ['vintage'] },
  'oil-paint': { inWorker: ['oil-paint'] },
  glyphs: {},
  model: {},
  smoke: {},
  cloth: {},
  pathtrace: {},
};

/** Runs in the page. Each way records two frames first, which loads its code and compiles its shaders. */
async function timeInPage(id, passes, settings) {
  const { record } = await import('/dist/cdn/video.js');
  const worker = new Worker('/test/bench/ways-in.sketch.js', { type: 'module' });
  const { width, height } = settings;
  const flat = { width, height, data: new Uint8Array(width * height * 4), bottomUp: false, premultiplied: true };
  const recorder = document.body.appendChild(document.createElement('rw-recorder'));
  function inWorker(options) {
    worker.postMessage({ passes, ...options });
    return new Promise((resolve) => (worker.onmessage = resolve));
  }
  const ways = {
    floor: (options) =>
      record({ source: { draw() {}, pixels: () => ({ ...flat, data: flat.data.slice() }) }, ...options }),
    tag: (options) => Object.assign(recorder, { for: id, headless: true, ...options }).start(),
    module: (options) => record({ for: id, ...options }),
    worker: passes && inWorker,
  };
  const times = {};
  for (const [name, way] of Object.entries(ways).filter(([, way]) => way)) {
    await way({ ...settings, duration: 2 / settings.fps });
    const start = performance.now();
    await way(settings);
    times[name] = performance.now() - start;
  }
  worker.terminate();
  recorder.remove();
  return times;
}

export default async function waysIn({ renderer: renderers, case: wanted, built }) {
  if (!built) run('npm', ['run', '--silent', 'build']);
  const server = await serveProject(0, [mount('/test/bench', import.meta.dirname)]);
  for (const renderer of renderers) {
    const rows = [];
    const browser = await launchChromium({ renderer });
    const page = await browser.newPage();
    await page.goto(`${server.origin}/test/bench/ways-in.html`);
    for (const [id, { inWorker }] of Object.entries(FEATURES).filter(([id]) => id.includes(wanted))) {
      for (const { frames, ...size } of SIZES) {
        const settings = { ...size, fps: FPS, duration: frames / FPS };
        const times = await page.evaluate(timeInPage, id, inWorker, settings);
        const output = join(import.meta.dirname, 'results', `ways-in-${id}-${size.height}.mp4`);
        const start = performance.now();
        await renderwright('render', [join(import.meta.dirname, 'ways-in.html')], {
          ...settings,
          root,
          renderer,
          output,
          selector: `#${id}`,
        });
        const each = Object.entries(times).map(([way, total]) => [way, +(total / frames).toFixed(1)]);
        const extra = +((performance.now() - start - times.tag) / 1000).toFixed(1);
        rows.push({
          feature: `${id} ${size.height}p`,
          ...Object.fromEntries(each),
          gap: +(times.tag / times.floor).toFixed(1),
          'command line, s more': extra,
        });
      }
    }
    await browser.close();
    console.log(`ways-in on ${renderer}, in milliseconds a frame:`);
    console.table(rows.sort((a, b) => b.gap - a.gap));
  }
  server.close();
}
