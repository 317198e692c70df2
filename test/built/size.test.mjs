// Budgets, in KB of gzipped script, for the files in dist/cdn/.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../../scripts/entries.mjs';

/** What each entry fetches before it runs. */
const AT_ONCE = {
  renderwright: 150,
  viewport: 96,
  recorder: 54,
  'ascii-canvas': 75,
  video: 38,
  grid: 13,
  passes: 36,
};

/** What each plug-in adds to `viewport.js`, without which it is not used. */
const PLUG_INS = { dynamics: 34, pathtrace: 32 };

/** What each lazy import adds to `renderwright.js`. */
const ON_DEMAND = {
  container: 78,
  soundtrack: 156,
  'stored-sound': 156,
  copy: 160,
  'mediabunny-aac-encoder': 345,
  'tus-upload': 18,
  'draco.vendor': 100,
  'basis.vendor': 350,
  simplifier: 22,
};
const ANY_OTHER_ON_DEMAND = 13;

const cdn = join(root, 'dist/cdn');
const entryPoints = readdirSync(cdn).filter((name) => /^[\w-]+\.js$/.test(name));
const options = { absWorkingDir: cdn, bundle: true, splitting: true, format: 'esm', logLevel: 'error' };
const { inputs } = (await build({ ...options, entryPoints, outdir: 'unwritten', write: false, metafile: true }))
  .metafile;
const importsOf = (file, wanted) =>
  inputs[file].imports.filter(({ kind, external }) => kind === wanted && !external).map(({ path }) => path);

/** A file, with all that it imports at once. */
function fetchedFor(start) {
  const files = new Set([start]);
  for (const file of files) for (const each of importsOf(file, 'import-statement')) files.add(each);
  return [...files];
}

function assertWithin(t, files, budget) {
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(cdn, file))).length, 0) / 1024;
  t.diagnostic(`${size.toFixed(1)} of ${budget} KB`);
  assert.ok(size <= budget, `${size.toFixed(1)} KB is over the budget of ${budget}, with ${files.join(', ')}`);
}

const addedTo = (entry, file) => fetchedFor(file).filter((each) => !fetchedFor(entry).includes(each));

for (const entry of entryPoints) {
  const name = entry.replace('.js', '');
  const files = name in PLUG_INS ? addedTo('viewport.js', entry) : fetchedFor(entry);
  test(`${entry} is within its budget`, (t) => assertWithin(t, files, PLUG_INS[name] ?? AT_ONCE[name]));
}

test('viewport.js comes in few files', () => assert.ok(fetchedFor('viewport.js').length <= 7));

for (const chunk of new Set(Object.keys(inputs).flatMap((file) => importsOf(file, 'dynamic-import')))) {
  const name = chunk.replace(/^chunks\/|-[\w-]{8}\.js$/g, '');
  const added = addedTo('renderwright.js', chunk);
  test(`the ${name} chunk is within its budget`, (t) => assertWithin(t, added, ON_DEMAND[name] ?? ANY_OTHER_ON_DEMAND));
}
