// `renderwright render` beside a screenshot of each frame piped to ffmpeg. Both are timed from launch to whole file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { COMMAND_LINE, renderwright } from '../../examples/command-line.mjs';
import { root } from '../../scripts/entries.mjs';
import { ensureProgram } from '../../scripts/install.mjs';
import { run } from '../../scripts/run.mjs';
import { mount, serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { compare } from './compare.mjs';

const SIZE = { width: 1280, height: 720 };
const FPS = 30;
const BITRATE = '5M';
const CASES = [
  { title: '2D sketch', page: 'test/bench/render-sketch.html', frames: 240 },
  { title: 'model', page: 'test/bench/render-model.html', frames: 90 },
  { title: 'lighthouse', page: 'examples/lighthouse/shot.html', frames: 45 },
];

/** Runs in the page. The screenshot waits for the frame that this asks for. */
async function showFrame(time) {
  const viewport = document.querySelector('rw-viewport');
  if (!viewport) return window.draw(time);
  await viewport.ready();
  viewport.currentTime = time;
  await new Promise(requestAnimationFrame);
}

async function byScreenshots({ page: path, frames }, { renderer, output }, picture) {
  const server = await serveProject(0, [mount('/test/bench', import.meta.dirname)]);
  const args = ['--disable-frame-rate-limit', '--disable-gpu-vsync', '--kiosk'];
  const browser = await launchChromium({ renderer, args, defaultViewport: SIZE });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/${path}`);
    const settings = `-v error -y -f image2pipe -framerate ${FPS} -i - -c:v libx264 -preset ultrafast -pix_fmt yuv420p`;
    const ffmpeg = spawn(ensureProgram('ffmpeg'), [...settings.split(' '), '-b:v', BITRATE, output], {
      stdio: ['pipe', 'inherit', 'inherit'],
    });
    async function* screenshots() {
      for (let index = 0; index < frames; index++) {
        await page.evaluate(showFrame, index / FPS);
        yield await page.screenshot({ ...picture, optimizeForSpeed: true, captureBeyondViewport: false });
      }
    }
    const [[status]] = await Promise.all([once(ffmpeg, 'close'), pipeline(screenshots, ffmpeg.stdin)]);
    if (status !== 0) throw new Error('ffmpeg failed.');
  } finally {
    await browser.close();
    server.close();
  }
}

const CONTESTANTS = {
  renderwright: ({ page, frames }, flags) =>
    renderwright('render', [join(root, page)], {
      ...flags,
      root,
      ...SIZE,
      fps: FPS,
      duration: frames / FPS,
      bitrate: BITRATE,
    }),
  'PNG screenshots': (work, flags) => byScreenshots(work, flags, { type: 'png' }),
  'JPEG screenshots': (work, flags) => byScreenshots(work, flags, { type: 'jpeg', quality: 90 }),
};

export default async function render({ renderer: renderers, case: wanted, rounds }) {
  if (!existsSync(COMMAND_LINE)) run('npm', ['run', '--silent', 'build']);
  for (const renderer of renderers) {
    for (const work of CASES.filter(({ title }) => title.includes(wanted))) {
      const label = `render on ${renderer}, ${work.title}`;
      const times = Object.fromEntries(Object.keys(CONTESTANTS).map((name) => [name, []]));
      for (let round = 0; round < Number(rounds); round++) {
        for (const [name, play] of Object.entries(CONTESTANTS)) {
          const output = join(import.meta.dirname, 'results', `${`${label} ${name}`.replace(/\W+/g, '-')}.mp4`);
          const start = performance.now();
          await play(work, { renderer, output });
          times[name].push((performance.now() - start) / work.frames);
        }
      }
      console.log(`${label}: ${compare(times, 3)}`);
    }
  }
}
