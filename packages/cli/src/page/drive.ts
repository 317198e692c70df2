import { setTimeout as sleep } from 'node:timers/promises';
import { RenderwrightError } from '../../../core/src/index.js';
import type { Recording } from '../../../video/src/index.js';
import { callOf, type Browser } from '../browser/browser.js';
import { awaitModules, recordPage, watchPage, type Notice, type Order } from './in-page.js';
import type { Site } from './site.js';

const BINDING = 'tellRenderwright';
/** The size of the window, which decides that of an element that fills it. */
const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 1, mobile: false };
/** A page has settled once it has fetched nothing for this long. One that never rests is not waited for. */
const SETTLED_MS = 100;
const MAX_SETTLING_MS = 10_000;

/** Opens the site's page, waits until it has set itself up, and records it. */
export async function drive(browser: Browser, site: Site, order: Order, hear: (notice: Notice) => void) {
  browser.events.on('Runtime.bindingCalled', ({ payload }: { payload: string }) => hear(JSON.parse(payload) as Notice));
  browser.events.on('Page.javascriptDialogOpening', () => {
    browser.send('Page.handleJavaScriptDialog', { accept: true }).catch(() => {});
  });
  await Promise.all([
    browser.send('Page.enable'),
    browser.send('Runtime.enable'),
    browser.send('Runtime.addBinding', { name: BINDING }),
    browser.send('Page.addScriptToEvaluateOnNewDocument', { source: callOf(watchPage, BINDING) }),
    // The page's policy was written for its own site, and knows nothing of the address that takes the bytes.
    browser.send('Page.setBypassCSP', { enabled: true }),
    browser.send('Emulation.setDeviceMetricsOverride', WINDOW),
  ]);
  await Promise.all([browser.next('Page.loadEventFired'), browser.send('Page.navigate', { url: site.url('page') })]);
  await browser.evaluate(awaitModules);
  const deadline = performance.now() + MAX_SETTLING_MS;
  while (site.idleFor() < SETTLED_MS && performance.now() < deadline) await sleep(10);

  const { recording, code, message } = await browser.evaluate(recordPage, order);
  if (!recording) throw new RenderwrightError(code, message);
  return recording satisfies Recording;
}
