import puppeteer from 'puppeteer-core';
import { serveProject } from '../../scripts/serve.mjs';
import { firefoxOptions, launchChromium } from './browser.mjs';
import { sampleHandlers } from './samples.mjs';

/** Gives the page `sdk`, and `sketch(width, height)`, whose frames are all one grey: 16 levels more in each. */
const SCRIPT = `
import * as sdk from '/dist/cdn/renderwright.js';
window.sdk = sdk;
window.sketch = (width = 64, height = 48, onFrame) => {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  return sdk.canvasSource(context.canvas, async (time, index) => {
    await onFrame?.(index);
    context.fillStyle = 'rgb(' + Array(3).fill((index % 16) * 16) + ')';
    context.fillRect(0, 0, width, height);
  });
};`;

/** Which of a sketch's sixteen greys each decoded frame has. */
export const greysIn = (frames) => frames.map(({ data }) => Math.round(data[1] / 16));
export const greys = (count) => Array.from({ length: count }, (_, index) => index % 16);

/** Opens `html` with the CDN build, in a browser of its own that closes when the test ends. */
export async function openPage(test, { html = '', headers = {}, firefox = false, ...launch } = {}) {
  const files = {
    '/': ['text/html', `<!doctype html><script type="module" src="/page.js"></script>${html}`],
    '/page.js': ['text/javascript', SCRIPT],
  };
  const servePage = ({ url }, response, next) =>
    url in files ? response.writeHead(200, { 'content-type': files[url][0], ...headers }).end(files[url][1]) : next();
  const server = await serveProject(0, [servePage, ...sampleHandlers]);
  test.after(() => server.close());
  const browser = await (firefox ? puppeteer.launch(firefoxOptions()) : launchChromium(launch));
  test.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(server.origin);
  return page;
}

/** Runs a function in the page, and gives the bytes of the Blob that it resolves with. */
export async function bytesFrom(page, makeBlob, ...args) {
  const blob = await page.evaluateHandle(makeBlob, ...args);
  return Buffer.from(
    await blob.evaluate(async (file) => new Uint8Array(await file.arrayBuffer()).toBase64()),
    'base64',
  );
}
