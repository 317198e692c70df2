import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { decode } from '../support/ffmpeg.mjs';
import { assertClose, recordingOf, rgbAt, startSite } from '../support/site.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];
const { open } = await startSite({
  handlers: [mount('/copy', join(root, 'dist/cdn'))],
  args: WEBGPU,
  defaultViewport: { width: 400, height: 400 },
});
const read = (path) => readFileSync(join(root, path), 'utf8');

test('the code in "Write a pass" is the example\'s own', () => {
  const snippets = [...read('docs/write-a-pass.md').matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
  assert.deepEqual(
    snippets,
    ['duotone', 'ripple', 'mirror'].map((name) => read(`examples/write-a-pass/${name}.js`)),
  );
});

test('each pass of that example does what the page says', async (t) => {
  const page = await open(t, '/examples/write-a-pass/');
  const [plain, duotone, ripple, mirror] = await page.evaluate(async () => {
    const viewport = document.querySelector('rw-viewport');
    // A ramp of red to the right, and of green downwards.
    const ramps = new ImageData(256, 128);
    for (let at = 0; at < 256 * 128; at++) ramps.data.set([at % 256, at >> 8, 50, 255], at * 4);
    Object.assign(viewport, { source: ramps, hidden: true, style: 'width: 256px; height: 128px' });
    const pictures = [];
    for (const name of ['', 'duotone', 'ripple', 'mirror']) {
      for (const pass of viewport.children) pass.disabled = pass.name !== name;
      pictures.push({ width: 256, data: [...(await viewport.snapshot({ time: 1 })).data] });
    }
    if (viewport.error) throw viewport.error;
    return pictures;
  });
  assertClose(rgbAt(plain, 200, 100), [200, 100, 50], 0);
  const luma = (0.2126 * 200 + 0.7152 * 100 + 0.0722 * 50) / 255;
  assertClose(
    rgbAt(duotone, 200, 100),
    [
      [0x10, 0xff],
      [0x20, 0xd8],
      [0x4a, 0x8a],
    ].map(([dark, light]) => dark + (light - dark) * luma),
    1,
  );
  for (const y of [100, 101, 102])
    assertClose(rgbAt(ripple, 200, y), [200 + 3 * Math.sin(((127.5 - y) / 128) * 120 + 3), y, 50], 1);
  assertClose(rgbAt(ripple, 200, 20), [200, 20, 50], 0);
  assertClose(rgbAt(mirror, 10, 10), [255 - 41.5, 41.5, 50], 1);
});

test('a WebGPU triangle goes through the vintage chain into a recording', async (t) => {
  const page = await open(t, '/examples/webgpu/');
  await page.waitForFunction(() => document.querySelector('rw-viewport').source);
  const { frames, warnings } = await decode(
    await recordingOf(page, { width: 320, height: 180, fps: 2, duration: 1.5 }),
  );
  assert.deepEqual([frames.length, warnings], [3, '']);
  const isOrange = ([r, g, b]) => r > 170 && r > g + 30 && g > b + 15;
  // Its orange corner starts at the top, and is at the right after a second.
  const corners = (frame) => [rgbAt(frame, 160, 36), rgbAt(frame, 214, 90)].map(isOrange);
  assert.deepEqual(
    [corners(frames[0]), corners(frames[2])],
    [
      [true, false],
      [false, true],
    ],
  );
  assertClose(rgbAt(frames[0], 0, 0), [0, 0, 0], 6); // Outside the curved glass.
  assert.ok(rgbAt(frames[0], 70, 90)[2] > 45, "the canvas's background shows");
});

test('loading the SDK twice does not throw, and a pass from the second copy reaches the first', async (t) => {
  const page = await open(
    t,
    '<script type="module" src="/dist/cdn/renderwright.js"></script><rw-viewport><rw-pass name="red">',
  );
  const pixel = await page.evaluate(async () => {
    const { definePass } = await import('/copy/renderwright.js');
    definePass({ name: 'red', glsl: 'vec4 shade(vec4 color, vec2 uv) { return vec4(1, 0, 0, 1); }' });
    return [...(await document.querySelector('rw-viewport').snapshot({ width: 1, height: 1 })).data];
  });
  assert.deepEqual(pixel, [255, 0, 0, 255]);
});
