import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startSite } from '../support/site.mjs';

const { open } = await startSite({ defaultViewport: { width: 240, height: 480 } });

test('The forest example shows a sledge among firs, and a frame does not depend on the tiles loaded before', async (t) => {
  const page = await open(t, '/examples/forest/');
  await page.waitForFunction(() => window.stage.camera);
  const [first, , again] = await page.$eval('#stage', async (stage) => {
    stage.pause();
    const pictures = [];
    for (const time of [5, 30, 5]) pictures.push([...(await stage.snapshot({ width: 160, height: 90, time })).data]);
    return pictures;
  });
  const count = (matches) => first.filter((_, at) => at % 4 === 0 && matches(...first.slice(at, at + 3))).length;
  assert.ok(count((red, green) => red > green + 100) > 3, 'the red sledge');
  assert.ok(count((red, green) => green > red + 30 && red < 80) > 100, 'green needles');
  assert.ok(
    first.every((level, at) => level === again[at]),
    'the same frame',
  );
});
