import assert from 'node:assert/strict';
import { after } from 'node:test';
import { serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from './browser.mjs';

/**
 * Serves the project and starts a browser, until the test file ends. `open(t, what)` gives a page for a path or for
 * some HTML, and fails the test if that page throws. It may be given `headers` for the HTML, another `browser`, and a
 * function to run on the page `before` it loads.
 */
export async function startSite({ handlers = [], ...launch } = {}) {
  let served;
  const servePage = ({ url }, response, next) =>
    url === '/page.html'
      ? response.writeHead(200, { 'content-type': 'text/html', ...served.headers }).end(served.html)
      : next();
  const server = await serveProject(0, [...handlers, servePage]);
  const own = await launchChromium(launch);
  after(() => own.close().then(server.close));

  async function open(t, what, { headers, before, browser = own } = {}) {
    const page = await browser.newPage();
    const thrown = [];
    page.on('pageerror', (error) => thrown.push(error.message));
    page.setDefaultTimeout(120_000);
    t.after(async () => {
      await page.close().catch(() => {}); // After a test with subtests, Node may have closed the browser first.
      assert.deepEqual(thrown, []);
    });
    await before?.(page);
    served = { headers, html: `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${what}` };
    await page.goto(server.origin + (what.startsWith('/') ? what : '/page.html'));
    return page;
  }
  return { open, origin: server.origin };
}

/** The file that the page's `<rw-recorder>` makes, with some of its properties changed. */
export async function recordingOf(page, properties = {}) {
  const base64 = await page.evaluate(async (changes) => {
    await customElements.whenDefined('rw-recorder');
    const { blob } = await Object.assign(document.querySelector('rw-recorder'), changes).start();
    return new Uint8Array(await blob.arrayBuffer()).toBase64();
  }, properties);
  return Buffer.from(base64, 'base64');
}

export const rgbAt = ({ data, width }, x, y) => [...data.slice((y * width + x) * 4, (y * width + x) * 4 + 3)];

export function assertClose(actual, expected, levels) {
  const isClose = expected.every((level, at) => Math.abs(actual[at] - level) <= levels);
  assert.ok(isClose, `[${actual}] is not within ${levels} of [${expected}]`);
}
