// Runs each html and js block of the manual on a page of its own. One that cannot run so is fenced as "js no-run".
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import { FileStore } from '@tus/file-store';
import { Server } from '@tus/server';
import { build } from 'esbuild';
import { entries, root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { ffmpeg } from '../support/ffmpeg.mjs';
import { pages, read } from '../support/manual.mjs';
import { startSite } from '../support/site.mjs';

const folder = mkdtempSync(join(tmpdir(), 'renderwright-'));
after(() => rmSync(folder, { recursive: true }));

// Script tags get dist/cdn. Imports by name get the modules, as a bundler would give them.
await build({
  absWorkingDir: root,
  entryPoints: Object.fromEntries(entries.map(({ name }) => [name, name])),
  outdir: join(folder, 'modules'),
  bundle: true,
  splitting: true,
  format: 'esm',
  external: ['node:*'],
  tsconfigRaw: {},
  logLevel: 'error',
});
const imports = Object.fromEntries(entries.map(({ name }) => [name, `/modules/${name}.js`]));

const made = async (input, ...output) => (await ffmpeg('', ['-f', 'lavfi', '-i', input, ...output, 'output'])).data;
const picture = await made('testsrc=size=128x256', '-frames:v', '1', '-c:v', 'png', '-f', 'image2pipe');
/** Whatever file a snippet names, it gets one of that kind. */
const STAND_INS = {
  '.glb': readFileSync(join(root, 'examples/episode/keeper.glb')),
  '.svg': read('examples/assets/harbour.svg'),
  '.vtt': read('examples/episode/captions.vtt'),
  '.png': picture,
  '.jpg': picture,
  '.mp4': await made('testsrc=size=160x90:duration=0.5', '-pix_fmt', 'yuv420p', '-f', 'mp4'),
  '.m4a': await made('sine=duration=1', '-f', 'mp4'),
  '.ans': '\x1b[31mLOGO\r\n',
  '.log': 'Built.\n',
};

function standIn({ url }, response, next) {
  const type = extname(url);
  if (!(type in STAND_INS)) return next();
  response.writeHead(200, type === '.svg' ? { 'content-type': 'image/svg+xml' } : {}).end(STAND_INS[type]);
}

const tus = new Server({ path: '/files', datastore: new FileStore({ directory: join(folder, 'uploads') }) });
const { open } = await startSite({
  handlers: [
    standIn,
    mount('/modules', join(folder, 'modules')),
    mount('/renderwright/dist', join(root, 'dist')),
    mount('/test', import.meta.dirname),
    (request, response, next) => (request.url.startsWith('/files') ? tus.handle(request, response) : next()),
  ],
  // The snippet is out of view, so that only what the test asks for is drawn.
  defaultViewport: { width: 400, height: 100 },
});
const HEAD = `<script type="importmap">${JSON.stringify({ imports })}</script><body style="padding-top: 400vh">`;
const SCRIPTS = ['renderwright', 'dynamics', 'pathtrace'].map(
  (name) => `<script type="module" src="/dist/cdn/${name}.js"></script>`,
);

/** Some HTML, with what it leaves unsaid: script tags, a viewport around it or to record, and passes defined above. */
function pageFor(code, earlier) {
  const passes = earlier.filter((block) => block.info === 'js' && block.code.includes('definePass('));
  return [
    ...(code.includes('dist/cdn/') ? [] : SCRIPTS),
    ...passes.map((block) => `<script type="module">${block.code}</script>`),
    code.includes('for="stage"') && !code.includes('id="stage"')
      ? '<rw-viewport id="stage" src="fox.glb"></rw-viewport>'
      : '',
    /^<rw-(smoke|cloth|obstacle)/.test(code) ? `<rw-viewport>${code}</rw-viewport>` : code,
  ].join('\n');
}

async function runScript(code) {
  await (await import('/test/manual.page.js')).setScene();
  // A module from a Blob cannot import a path.
  const whole = code.replaceAll("from '/", `from '${location.origin}/`);
  await import(URL.createObjectURL(new Blob([whole], { type: 'text/javascript' })));
}

for (const { path, blocks } of pages) {
  for (const [at, { info, code, line }] of blocks.entries()) {
    if (info !== 'html' && info !== 'js') continue;
    test(`the ${info} at ${path}:${line} runs`, async (t) => {
      const logged = [];
      const before = (page) =>
        page.on('console', (message) => message.type() === 'error' && logged.push(message.text()));
      const page = await open(t, HEAD + (info === 'html' ? pageFor(code, blocks.slice(0, at)) : ''), { before });
      if (info === 'js') await page.evaluate(runScript, code);
      const faults = await page.evaluate(async () => (await import('/test/manual.page.js')).faults());
      assert.deepEqual([...faults, ...logged], []);
    });
  }
}

test('few blocks are left unrun', () => {
  const infos = pages.flatMap(({ blocks }) => blocks.map(({ info }) => info));
  const count = (pattern) => infos.filter((info) => pattern.test(info)).length;
  assert.ok(count(/^(js|html) |^javascript/) * 8 <= count(/^(js|html)$/));
});
