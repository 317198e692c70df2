import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { ensurePackages } from '../../scripts/install.mjs';
import { run } from '../../scripts/run.mjs';
import { mount } from '../../scripts/serve.mjs';
import { startSite } from '../support/site.mjs';

const cwd = join(root, 'storybook');
const built = join(cwd, 'storybook-static');
ensurePackages(cwd);
run('npm', ['run', '--silent', 'build'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
const { open } = await startSite({ handlers: [mount('/storybook', built)] });
const stories = Object.values(JSON.parse(readFileSync(join(built, 'index.json'), 'utf8')).entries);

/** Stories that are there to show an error. */
const FAILING = /missing|error|unavailable/;

for (const { id } of stories) {
  test(`the ${id} story shows ${FAILING.test(id) ? 'its message' : 'a picture'}`, async (t) => {
    const page = await open(t, `/storybook/iframe.html?id=${id}`);
    const element = await page.waitForSelector('#storybook-root :is(rw-viewport, rw-ascii-canvas, rw-recorder)');
    if (FAILING.test(id)) return page.waitForSelector('#storybook-root >>> [part=error]');
    const { colors, error } = await element.evaluate(async (shown) => {
      const { data } = await (shown.snapshot?.({ height: 90 }) ?? new ImageData(1, 1));
      return { colors: shown.snapshot && new Set(new Uint32Array(data.buffer)).size, error: shown.error?.message };
    });
    assert.equal(error, undefined);
    assert.ok(colors === undefined || colors > 2, `it has only ${colors} colours`);
  });
}
