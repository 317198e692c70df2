import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as passes from '../../dist/passes/src/built-in.js';
import { attributesOf } from '../../examples/playground/params.js';
import { root } from '../../scripts/entries.mjs';
import { ensurePackages } from '../../scripts/install.mjs';
import { run } from '../../scripts/run.mjs';
import { mount } from '../../scripts/serve.mjs';
import { startSite } from '../support/site.mjs';

const cwd = join(root, 'storybook');
const built = join(cwd, 'storybook-static');
ensurePackages(cwd);
run('npm', ['run', '--silent', 'build'], { cwd, stdio: ['ignore', process.stderr, 'inherit'] });

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const stories = Object.values(readJson(built, 'index.json').entries).filter(({ type }) => type === 'story');
const elements = readJson(root, 'dist/custom-elements.json').modules.map(({ declarations }) => declarations[0]);
const { open } = await startSite({
  handlers: [mount('/storybook', built)],
  defaultViewport: { width: 280, height: 640 },
});

/** In the page: goes to a story as the sidebar does, and gives its HTML to copy and the rows of its table. */
async function show(storyId) {
  const channel = window.__STORYBOOK_ADDONS_CHANNEL__;
  const next = (type) => new Promise((resolve) => channel.on(type, (event) => event.id === storyId && resolve(event)));
  const told = Promise.all([next('storybook/docs/snippet-rendered'), next('storyPrepared')]);
  channel.emit('setCurrentStory', { storyId, viewMode: 'story' });
  const [{ source }, { argTypes }] = await told;
  return { source, rows: Object.keys(argTypes).filter((name) => argTypes[name].description) };
}

/** In the page: draws the story's last picture until it has colours, since its script may not have run yet. */
async function hasPicture() {
  const picture = [...document.querySelectorAll('#storybook-root :is(rw-viewport, rw-ascii-canvas)')].at(-1);
  for (const pass of picture.querySelectorAll('[name="pathtrace"]')) pass.params.samples = 1;
  const { data } = await picture.snapshot({ height: 60 });
  return new Set(new Uint32Array(data.buffer)).size > 4;
}

test('Storybook', async (t) => {
  // One page for all, so that scripts and shaders are compiled once.
  const page = await open(t, '/storybook/iframe.html?id=passes--tone');
  await page.waitForSelector('#storybook-root rw-viewport'); // Until then, it may miss a change of story.
  // Out of view, a picture draws only what the test asks for.
  await page.addStyleTag({ content: '#storybook-root { margin-top: 1000vh }' });
  const logged = [];
  page.on('console', (message) => message.type() === 'error' && logged.push(message.text()));
  const shown = [];

  for (const { id, tags } of stories) {
    const isFailing = tags.includes('failing');
    await t.test(`the ${id} story shows ${isFailing ? 'its message' : 'a picture'}`, { timeout: 90_000 }, async () => {
      logged.length = 0;
      shown.push(await page.evaluate(show, id));
      assert.match(shown.at(-1).source, /^<script type="module" src="\/dist\/cdn\/renderwright\.js">[^]*<rw-/);
      const picture = await page.waitForSelector('#storybook-root :is(rw-viewport, rw-ascii-canvas)');
      await picture.evaluate((element) => element.ready().catch(() => {}));
      // Without `visible`, Puppeteer waits for a change in the document, and sees none inside a shadow root.
      if (isFailing) return page.waitForSelector('#storybook-root >>> [part=error]', { visible: true });
      await page.waitForFunction(hasPicture, { polling: 100, timeout: 30_000 });
      const errors = await page.$$eval('#storybook-root *', (all) => all.flatMap(({ error }) => error?.message ?? []));
      assert.deepEqual([...errors, ...logged], []);
    });
  }

  await t.test('a control changes the element, and a docs page has the table and the HTML', async (t) => {
    const docs = await open(t, '/storybook/iframe.html?viewMode=docs&id=pool--docs');
    docs.setDefaultTimeout(30_000);
    await docs.waitForSelector('rw-pool');
    const field = await docs.waitForSelector('textarea[name="range"]');
    await field.evaluate((input) => (input.focus(), input.select()));
    await docs.keyboard.sendCharacter('42%');
    await docs.waitForSelector('rw-pool[range="42%"]');
    await docs.waitForFunction(() => document.querySelector('pre.prismjs')?.textContent.includes('42%'));
    const html = await docs.$eval('pre.prismjs', (listing) => listing.textContent);
    assert.equal(html.match(/<script/g).length, 1);
    assert.match(
      await docs.$eval('.docblock-argstable:has(textarea)', (table) => table.textContent),
      /How far it reaches/,
    );
  });

  const hasTable = (markup, names) =>
    shown.some(({ source, rows }) => source.includes(markup) && names.every((name) => rows.includes(name)));

  await t.test('every element has a story whose table has all its attributes', () => {
    const lacks = ({ tagName, attributes }) =>
      !hasTable(
        `<${tagName}`,
        attributes.map(({ name }) => name),
      );
    assert.deepEqual(
      elements.filter(lacks).map(({ tagName }) => tagName),
      [],
    );
  });

  await t.test('every pass has a story whose table has all its parameters', async () => {
    const { pathtrace } = await import('renderwright/pathtrace');
    const { volumePass } = await import('renderwright/dynamics');
    const lacks = (pass) =>
      !hasTable(
        `name="${pass.name}"`,
        attributesOf(pass).map(({ attribute }) => attribute),
      );
    assert.deepEqual(
      [...Object.values(passes), pathtrace, volumePass].filter(lacks).map(({ name }) => name),
      [],
    );
  });
});
