// Draws the gallery's pictures from the examples themselves. After a build: node examples/thumbnails/make.mjs [name …]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../../test/support/browser.mjs';

/** For each example: what to click first, and the time to draw. */
const SHOTS = {
  playground: { clicks: ['[name="Harbour"]', '[name="oil-paint"]'] },
  studio: { clicks: ['label:has([value="fire"])'], time: 1 },
  forest: { time: 9 },
  episode: { time: 6.6 },
  dungeon: { query: '?seed=5' },
  'ascii-film': { clicks: ['[value="mono"]'], time: 0.4 },
  'write-a-pass': {},
  webgpu: { time: 0.3 },
};

const server = await serveProject();
const args = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];
const browser = await launchChromium({ args, defaultViewport: { width: 800, height: 60 } });

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS)) {
  const { query = '', clicks = [], time = 0 } = SHOTS[name];
  const page = await browser.newPage();
  await page.goto(`${server.origin}/examples/${name}/${query}`, { waitUntil: 'networkidle0' });
  for (const selector of clicks) await page.$eval(selector, (control) => control.click());
  const base64 = await page.evaluate(async (time) => {
    const picture = [...document.querySelectorAll('rw-viewport, rw-ascii-canvas')].at(-1);
    await picture.ready();
    const blob = await picture.toBlob({ width: 640, height: 360, time, mimeType: 'image/webp', qualityArgument: 0.75 });
    return (await blob.bytes()).toBase64();
  }, time);
  writeFileSync(join(import.meta.dirname, `${name}.webp`), base64, 'base64');
  await page.close();
}
await browser.close();
server.close();
