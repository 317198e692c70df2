// What the build makes beside the code: the manifest, the wrappers, the licences and the ZIP.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { entries, root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { decode } from '../support/ffmpeg.mjs';
import { folderOutside } from '../support/package.mjs';
import { recordingOf, startSite } from '../support/site.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const { modules } = JSON.parse(read('dist/custom-elements.json'));
const described = Object.fromEntries(
  modules.flatMap(({ declarations }) => declarations).map((each) => [each.tagName, each]),
);

const folder = folderOutside();
for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(root, 'dist/renderwright.zip'))))) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}
const { open } = await startSite({ handlers: [mount('/unzipped', folder)] });

test('the manifest has every tag, with the attributes that a browser finds', async (t) => {
  const scripts = entries
    .filter(({ source }) => source.endsWith('register.ts'))
    .map(({ name }) => `/dist/cdn/${name.split('/').at(-1)}.js`);
  const found = await (
    await open(t, '')
  ).evaluate(async (urls) => {
    const tags = {};
    const define = customElements.define.bind(customElements);
    customElements.define = (tag, element) => define(tag, (tags[tag] = element));
    for (const url of urls) await import(url);
    return Object.entries(tags).map(([tag, { observedAttributes }]) => [tag, observedAttributes.toSorted()]);
  }, scripts);
  const listed = Object.entries(described).map(([tag, { attributes }]) => [
    tag,
    attributes.map(({ name }) => name).sort(),
  ]);
  assert.deepEqual(Object.fromEntries(listed), Object.fromEntries(found));
});

test('the manifest gives each attribute and event a type and a sentence', () => {
  for (const { tagName, description, attributes, events } of Object.values(described)) {
    assert.ok(description, tagName);
    for (const { name, type, description } of [...attributes, ...events]) {
      assert.match(name, /^[a-z-]+$/);
      assert.match(description, /\.$/, `<${tagName}> ${name} has no sentence`);
      assert.doesNotMatch(type.text, /^(any|unknown)$/, `<${tagName}> ${name} has no type`);
    }
  }
  const entryOf = (tag, list, name) => described[tag][list].find((each) => each.name === name);
  assert.deepEqual(entryOf('rw-recorder', 'attributes', 'storage').type.text.split(' | ').sort(), [
    "'blob'",
    "'file'",
    "'private'",
  ]);
  assert.equal(entryOf('rw-viewport', 'attributes', 'field-of-view').default, '30');
  assert.equal(entryOf('rw-recorder', 'events', 'finish').type.text, 'CustomEvent<Recording>');
});

test("every tag has a React wrapper that imports in Node, and a plug-in's are apart", async () => {
  const tagsOf = async (entry) => Object.values(await import(entry)).map(({ displayName }) => displayName);
  assert.deepEqual(await tagsOf('renderwright/react'), [
    'rw-ascii-canvas',
    'rw-pass',
    'rw-pool',
    'rw-recorder',
    'rw-viewport',
  ]);
  for (const { path, declarations } of modules)
    assert.ok((await tagsOf(`renderwright/react/${path.split('/')[1]}`)).includes(declarations[0].tagName));
});

test('the licences of what is bundled ship with it', () => {
  const decoders = ['Draco', 'Basis Universal', 'TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION'];
  const libraries = ['lit-html', 'mediabunny', 'meshoptimizer', 'twgl.js', 'tus-js-client', 'FFmpeg'];
  for (const words of decoders) assert.ok(read('dist/LICENSES.txt').includes(words), words);
  const zipped = readFileSync(join(folder, 'renderwright/LICENSES.txt'), 'utf8');
  const lgpl = ['GNU LESSER GENERAL PUBLIC LICENSE', 'Version 2.1, February 1999'];
  for (const words of [...decoders, ...libraries, ...lgpl]) assert.ok(zipped.includes(words), words);
});

const shownText = (page) => page.evaluate(() => document.body.innerText);

test("the ZIP's page records when it is served", async (t) => {
  const page = await open(t, '/unzipped/index.html');
  const { frames, warnings } = await decode(await recordingOf(page, { width: 160, height: 90, duration: 0.1 }));
  assert.deepEqual([frames.length, warnings], [3, '']);
  assert.ok(
    frames[0].data.some((level, at) => at % 4 === 0 && level > 150),
    'the keeper shows',
  );
  assert.doesNotMatch(await shownText(page), /server/);
});

test("the ZIP's page says why it needs a server when it is opened from disk", async (t) => {
  const page = await open(t, '');
  await page.goto(pathToFileURL(join(folder, 'index.html')).href);
  assert.match(await shownText(page), /needs a web server[^]*opened from disk[^]*http\.server/);
  assert.equal(await page.evaluate(() => !customElements.get('rw-viewport')), true);
});
