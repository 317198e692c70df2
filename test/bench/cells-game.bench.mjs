// The contestants of `cells` and `asciify` in a game's loop, at the browser's usual 60 frames a second. Only frames that
// reach the screen count, and only a trace tells those: with the limit lifted, a loop on a 2D canvas can run hundreds of
// frames ahead of the renderer, and next to none is shown.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { compare } from './compare.mjs';

const [WARM_UP_MS, TIMED_MS] = [1000, 2000];
const FRAME_SHOWN = 'SkiaOutputSurfaceImplOnGpu::SwapBuffers';

/** Runs in the page, and plays on until that is loaded again. */
async function startGame(index, contestant) {
  const request = requestAnimationFrame.bind(window);
  const { frame } = await (await import('/bench.js')).games[index].contestants[contestant]();
  const play = (count) => frame(count).then(() => void request(() => play(count + 1)));
  await play(0);
}

async function processorTime(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return { at: performance.now(), used: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0) };
}

/** The milliseconds between frames on the screen, and those that all the browser's processes spend on one. */
async function watch(page, session) {
  // The first frame fills the grid, and a screenshot waits until that has been drawn.
  await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 }, captureBeyondViewport: false });
  await setTimeout(WARM_UP_MS);
  await page.tracing.start({ categories: ['viz'] });
  const start = await processorTime(session);
  await setTimeout(TIMED_MS);
  const end = await processorTime(session);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()));
  const shown = traceEvents.filter(({ name }) => name === FRAME_SHOWN).map(({ ts }) => ts / 1000);
  if (shown.length < 2) throw new Error(`The trace has ${shown.length} of ${FRAME_SHOWN}, which is too few to time.`);
  const interval = (Math.max(...shown) - Math.min(...shown)) / (shown.length - 1);
  return { 'frame to frame': interval, 'processor time': (interval * (end.used - start.used)) / (end.at - start.at) };
}

async function playGames(file, flags) {
  const script = await bundle(join(import.meta.dirname, file));
  const servePage = ({ url }, response) =>
    url === '/bench.js'
      ? response.writeHead(200, { 'content-type': 'text/javascript' }).end(script)
      : response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html><body style="margin:0">');
  const server = await serveProject(0, [servePage]);
  for (const renderer of flags.renderer) {
    const browser = await launchChromium({ renderer, defaultViewport: { width: 1920, height: 1080 } });
    try {
      const [session, page] = [await browser.target().createCDPSession(), await browser.newPage()];
      await page.goto(server.origin);
      const games = await page.evaluate(async () =>
        (await import('/bench.js')).games.map(({ title, contestants }) => [title, Object.keys(contestants)]),
      );
      for (const [index, [title, contestants]] of games.entries()) {
        if (!title.includes(flags.case)) continue;
        const figures = {};
        for (let round = 0; round < Number(flags.rounds); round++) {
          for (const contestant of contestants) {
            await page.reload();
            await page.evaluate(startGame, index, contestant);
            for (const [figure, milliseconds] of Object.entries(await watch(page, session)))
              ((figures[figure] ??= {})[contestant] ??= []).push(milliseconds);
          }
        }
        for (const [figure, times] of Object.entries(figures))
          console.log(`cells-game on ${renderer}, ${title}, ${figure}: ${compare(times)}`);
      }
    } finally {
      await browser.close();
    }
  }
  server.close();
}

export default async function cellsGame(flags) {
  for (const file of ['cells.bench.js', 'asciify.bench.js']) await playGames(file, flags);
}
