// Usage: npm run bench [name …] [-- --renderer llvmpipe] [-- --case 720p] [-- --rounds 5]
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { FileStore } from '@tus/file-store';
import { Server } from '@tus/server';
import { ensurePackages } from '../../scripts/install.mjs';
import { serveProject } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { sampleHandlers } from '../support/samples.mjs';
import { compare } from './compare.mjs';

/** A new browser is busy for a while, which would count against whoever goes first. */
const SETTLE_MS = 2000;

const here = import.meta.dirname;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    renderer: { type: 'string', multiple: true, default: ['swiftshader', 'llvmpipe'] },
    case: { type: 'string', default: '' },
    rounds: { type: 'string', default: '3' },
    built: { type: 'boolean', default: false },
  },
});
const known = readdirSync(here).flatMap((file) => /^(.+)\.bench\.m?js$/.exec(file)?.[1] ?? []);
const names = positionals.length > 0 ? positionals : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no benchmark called "${unknown}". Choose from: ${known.join(', ')}.`);

ensurePackages(here);
mkdirSync(join(here, 'results'), { recursive: true });

const tus = new Server({ path: '/files', datastore: new FileStore({ directory: join(here, 'results/uploads') }) });
const takeUploads = (request, response, next) =>
  request.url.startsWith('/files') ? tus.handle(request, response) : next();

/** Runs in the page: sets one contestant up, times it once, and takes its picture. */
async function playRound(index, contestant) {
  const { default: cases } = await import('/bench.js');
  const entrant = await cases[index].contestants[contestant]();
  const milliseconds = await entrant.measure();
  const picture = await entrant.picture?.();
  await entrant.dispose?.();
  document.body.replaceChildren();
  const bytes = picture && new Uint8Array(await picture.arrayBuffer()).toBase64();
  return { milliseconds, bytes, type: picture?.type };
}

async function runCases(page, label) {
  const cases = await page.evaluate(async () =>
    (await import('/bench.js')).default.map((each) => ({ ...each, contestants: Object.keys(each.contestants) })),
  );
  for (const [index, { title, target, contestants }] of cases.entries()) {
    if (!title.includes(flags.case)) continue;
    const times = Object.fromEntries(contestants.map((contestant) => [contestant, []]));
    for (let round = 0; round < Number(flags.rounds); round++) {
      for (const contestant of contestants) {
        const { milliseconds, bytes, type } = await page.evaluate(playRound, index, contestant);
        times[contestant].push(milliseconds);
        if (!bytes) continue;
        const file = `${label} ${title} ${contestant}`.replace(/\W+/g, '-');
        writeFileSync(join(here, 'results', `${file}.${/\/(\w+)/.exec(type)[1]}`), bytes, 'base64');
      }
    }
    console.log(`${label}, ${title}: ${compare(times, target)}`);
  }
}

for (const name of names) {
  // A benchmark that needs a browser of its own for each round drives it from Node.
  if (existsSync(join(here, `${name}.bench.mjs`))) {
    await (await import(`./${name}.bench.mjs`)).default(flags);
    continue;
  }
  const script = await bundle(join(here, `${name}.bench.js`));
  const files = {
    '/': ['text/html', '<!doctype html><body style="margin:0">'],
    '/bench.js': ['text/javascript', script],
  };
  const servePage = ({ url }, response, next) =>
    url in files ? response.writeHead(200, { 'content-type': files[url][0] }).end(files[url][1]) : next();
  const server = await serveProject(0, [servePage, takeUploads, ...sampleHandlers]);
  for (const renderer of flags.renderer) {
    const args = ['--disable-frame-rate-limit', '--disable-gpu-vsync'];
    const browser = await launchChromium({ renderer, args, defaultViewport: { width: 1920, height: 1080 } });
    try {
      const page = await browser.newPage();
      page.on('pageerror', (error) => console.error(error));
      page.on('console', (message) => message.type() === 'info' && console.log(message.text()));
      await page.goto(server.origin);
      await setTimeout(SETTLE_MS);
      await runCases(page, `${name} on ${renderer}`);
    } finally {
      await browser.close();
    }
  }
  server.close();
}
