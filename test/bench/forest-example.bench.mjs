// The longest task of the main thread, and the frame rate, while the forest example starts and streams in.
import { setTimeout } from 'node:timers/promises';
import { run } from '../../scripts/run.mjs';
import { serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';

const LIMIT_MS = 50;
/** From the first picture. The sledge reaches a new tile every 3.6 s. */
const RIDE_MS = 8000;
/** A browser that has just started is still busy with itself. */
const SETTLE_MS = 1500;
const SCRIPTS = ['FunctionCall', 'RunMicrotasks', 'v8.evaluateModule'];

/** The tasks that ran script on the page's main thread. Their time includes any wait for the renderer. */
function tasksIn({ traceEvents: events }) {
  const page = events.find(({ name }) => name === 'FireAnimationFrame');
  const own = events.filter(({ pid, tid }) => pid === page.pid && tid === page.tid);
  const scripts = own.filter(({ name }) => SCRIPTS.includes(name));
  const tasks = own.filter(
    ({ name, ts, dur }) => name === 'RunTask' && scripts.some((script) => script.ts >= ts && script.ts < ts + dur),
  );
  const { ts: firstPicture } = own.find(({ args }) => args?.data?.message === 'first picture');
  return tasks.map(({ ts, dur, tdur = 0 }) => ({
    time: dur / 1000,
    work: tdur / 1000,
    streams: ts + dur > firstPicture,
  }));
}

/** Runs in the page. Marks the task that shows the first picture. */
function markFirstPicture() {
  const { transferFromImageBitmap } = ImageBitmapRenderingContext.prototype;
  ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (bitmap) {
    if (bitmap && this.canvas.isConnected) console.timeStamp('first picture');
    transferFromImageBitmap.call(this, bitmap);
  };
}

async function playRound(origin, renderer) {
  const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true' };
  const browser = await launchChromium({ renderer, env, defaultViewport: { width: 1280, height: 720 } });
  try {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument(markFirstPicture);
    await setTimeout(SETTLE_MS);
    await page.tracing.start({
      categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'],
    });
    await page.goto(`${origin}/examples/forest/`);
    await page.waitForFunction(() => window.stage.stats?.frames > 0, { polling: 100 });
    await setTimeout(RIDE_MS / 2);
    const count = () => page.evaluate(() => [window.stage.stats.frames, performance.now() / 1000]);
    const [frames, seconds] = await count();
    await setTimeout(RIDE_MS / 2);
    const [lastFrames, lastSeconds] = await count();
    const tasks = tasksIn(JSON.parse(new TextDecoder().decode(await page.tracing.stop())));
    return { tasks, fps: (lastFrames - frames) / (lastSeconds - seconds) };
  } finally {
    await browser.close();
  }
}

export default async function forestExample({ renderer: renderers, rounds, built }) {
  if (!built) run('npm', ['run', '--silent', 'build']);
  const server = await serveProject();
  for (const renderer of renderers) {
    const results = [];
    for (let round = 0; round < Number(rounds); round++) results.push(await playRound(server.origin, renderer));
    console.log(
      `forest-example on ${renderer}: ${results.map(({ fps }) => fps.toFixed(1)).join(', ')} frames a second`,
    );
    for (const streams of [false, true]) {
      const rounds = results.map(({ tasks }) => tasks.filter((task) => task.streams === streams));
      const over = rounds.flat().filter(({ time }) => time > LIMIT_MS).length;
      const longest = (key) => rounds.map((tasks) => Math.max(...tasks.map((task) => task[key])).toFixed(0)).join(', ');
      console.log(
        `  ${streams ? 'from' : 'before'} the first picture, ${over} of ${rounds.flat().length} tasks are over ${LIMIT_MS} ms`,
      );
      console.log(`    longest of each round: ${longest('time')} ms, and ${longest('work')} ms without waits`);
    }
  }
  server.close();
}
