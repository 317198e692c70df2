// How many pixels of each forest are visibly off full detail. Nothing is timed.
import { join } from 'node:path';
import { serve } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';

const TARGET_PERCENT = 1;

export default async function forestDetail({ renderer: renderers, case: wanted }) {
  const script = await bundle(join(import.meta.dirname, 'forest.bench.js'));
  const server = await serve([
    ({ url }, response) => {
      const [type, body] = url === '/bench.js' ? ['text/javascript', script] : ['text/html', '<!doctype html>'];
      response.writeHead(200, { 'content-type': type }).end(body);
    },
  ]);
  for (const renderer of renderers) {
    const browser = await launchChromium({ renderer });
    try {
      const page = await browser.newPage();
      await page.goto(server.origin);
      const cases = await page.evaluateHandle(async () => (await import('/bench.js')).default);
      for (const [index, title] of (await cases.evaluate((all) => all.map(({ title }) => title))).entries()) {
        if (!title.includes(wanted)) continue;
        const percents = await cases.evaluate((all, index) => all[index].percentsOff(), index);
        const verdict = Math.max(...percents) < TARGET_PERCENT ? 'met' : 'MISSED';
        const listed = percents.map((percent) => `${percent.toFixed(2)}%`).join(', ');
        console.log(`forest-detail on ${renderer}, ${title}: ${listed}, target ${TARGET_PERCENT}% ${verdict}`);
      }
    } finally {
      await browser.close();
    }
  }
  server.close();
}
