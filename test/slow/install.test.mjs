// Installs the package outside the checkout, as a user would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { entries, root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { decode, probe } from '../support/ffmpeg.mjs';
import { folderOutside, install, pack, runIn as run } from '../support/package.mjs';
import { assertClose, recordingOf, rgbAt, startSite } from '../support/site.mjs';

const outside = folderOutside();
const { open } = await startSite({ handlers: [mount('/outside', outside)] });

const ROUTES = {
  tarball: () => pack(outside),
  /** A repository of the files as they are now, committed or not. */
  async git() {
    const copy = join(outside, 'repository');
    const files = (await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
    for (const file of files.filter(Boolean)) cpSync(join(root, file), join(copy, file));
    await run(copy, 'git', 'init');
    await run(copy, 'git', 'add', '--all');
    await run(copy, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message=Copy');
    return `git+${pathToFileURL(copy)}`;
  },
};

const TAGS = `
<rw-viewport id="stage" src="/examples/episode/keeper.glb" background="#204080" style="width: 160px; height: 90px">
  <rw-pass name="vignette" strength="0"></rw-pass>
</rw-viewport>
<rw-recorder for="stage" fps="10" duration="1"></rw-recorder>`;

const TYPED_USE = `
import { definePass, record, type Recording } from 'renderwright';
definePass({ name: 'tint', params: { amount: { type: 'float', default: 1 } }, glsl: '', uniforms: ({ params }) => ({ half: params.amount / 2 }) });
const source = document.createElement('rw-viewport');
export const picture: Promise<ImageData> = source.snapshot({ width: 8 });
export const recording: Promise<Recording> = record({ source, passes: ['vintage'] });
document.createElement('rw-recorder').addEventListener('finish', ({ detail }): Recording => detail);
// @ts-expect-error A size is a number.
void source.snapshot({ width: true });
// @ts-expect-error Internal members are not shipped.
void source.givenDuration;`;

async function assertShowsKeeper(file) {
  const { frames, warnings } = await decode(file);
  assert.deepEqual([(await probe(file)).video.codec_name, frames.length, warnings], ['h264', 10, '']);
  assertClose(rgbAt(frames[5], 4, 4), [0x20, 0x40, 0x80], 3);
  assert.ok(
    frames[5].data.some((level, at) => at % 4 === 0 && level > 150),
    'the keeper shows',
  );
}

for (const [route, specifierOf] of Object.entries(ROUTES)) {
  test(`installed from a ${route}`, async (t) => {
    const app = join(outside, route);
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
    await install(app, await specifierOf());

    await t.test('every entry imports in Node', async () => {
      const script = `for (const name of ${JSON.stringify(entries.map(({ name }) => name))}) console.log(Object.keys(await import(name)).length)`;
      const counts = (await run(app, 'node', '--input-type=module', '--eval', script)).trim().split('\n');
      assert.equal(counts.filter((count) => count > 0).length, entries.length);
    });

    await t.test('its types check, with no skipLibCheck', async () => {
      const imports = entries.map(({ name }) => `import '${name}';`);
      writeFileSync(join(app, 'use.ts'), [...imports, TYPED_USE].join('\n'));
      await run(app, join(root, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.ts');
    });

    await t.test('its command renders a model in parts, and joins them', async () => {
      cpSync(join(root, 'examples/episode/keeper.glb'), join(app, 'keeper.glb'));
      const command = (line) => run(app, 'npx', '--no', 'renderwright', ...line.split(' '));
      const render = 'render keeper.glb --width 160 --height 90 --fps 10 --duration 1 --set background=#204080';
      await command(`${render} --range 0:4 -o a.mp4`);
      await command(`${render} --range 4:10 -o b.mp4`);
      await command('join a.mp4 b.mp4 -o whole.mp4');
      await assertShowsKeeper(readFileSync(join(app, 'whole.mp4')));
    });

    writeFileSync(join(app, 'main.js'), "import 'renderwright';");
    await build({
      entryPoints: [join(app, 'main.js')],
      outdir: join(app, 'out'),
      bundle: true,
      splitting: true,
      format: 'esm',
    });
    const scripts = {
      'a script tag': 'node_modules/renderwright/dist/cdn/renderwright.js',
      'a bundler': 'out/main.js',
    };
    for (const [way, script] of Object.entries(scripts)) {
      await t.test(`it records a video through ${way}`, async (t) => {
        const file = await recordingOf(
          await open(t, `<script type="module" src="/outside/${route}/${script}"></script>${TAGS}`),
        );
        await assertShowsKeeper(file);
      });
    }
  });
}

test('npm start serves the gallery and the playground where it says', async (t) => {
  const server = spawn('node', ['scripts/start.mjs'], { cwd: root, env: { ...process.env, PORT: '0' } });
  t.after(() => server.kill());
  const addresses = [];
  for await (const line of createInterface(server.stdout)) {
    if (addresses.push(...(/http:\S+/.exec(line) ?? [])) === 2) break;
  }
  const titleAt = async (address) => /<title>(.*?)</.exec(await (await fetch(address)).text())[1];
  assert.match((await Promise.all(addresses.map(titleAt))).join(), /the examples,.*playground/i);
});
