import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { ensurePackages } from '../../scripts/install.mjs';
import { launchChromium } from '../support/browser.mjs';
import { decode } from '../support/ffmpeg.mjs';
import { folderWith, until } from '../support/numbered-page.mjs';

ensurePackages(join(root, 'examples/websocket-sink'));
const { startServer } = await import('../../examples/websocket-sink/server.mjs');
const browser = await launchChromium();
after(() => browser.close());

async function open(t, options) {
  const folder = await folderWith(t);
  const server = await startServer({ folder, ...options });
  const page = await browser.newPage();
  t.after(() => page.close().then(server.close));
  await page.setViewport({ width: 320, height: 240 });
  await page.goto(server.origin, { timeout: 0 });
  await page.$eval('rw-recorder', (recorder) => void Object.assign(recorder, { width: 96, height: 54, fps: 5 }));
  return { folder, page };
}

const recordOn = (page) => page.$eval('rw-recorder', (recorder) => recorder.start().catch(({ message }) => message));

test('the recording arrives whole, and is played from the server', async (t) => {
  const { page } = await open(t);
  const { bytes } = await recordOn(page);
  const file = Buffer.from(await (await fetch(await page.$eval('#saved', ({ href }) => href))).arrayBuffer());
  const { frames, warnings } = await decode(file);
  assert.deepEqual([file.length, frames.length, warnings], [bytes, 20, '']);
  assert.ok(new Set(frames[0].data).size > 50, 'The picture is not flat.');
});

test('a write waits until the server has stored enough, and an abort leaves nothing', async (t) => {
  const { page, folder } = await open(t);
  const order = await page.evaluate(async () => {
    const order = [];
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url).addEventListener('message', ({ data }) => order.push(data));
      }
    };
    const sink = (await import('/sink.js')).webSocketSink(`ws://${location.host}/record`, 10);
    await sink.open();
    await sink.write({ data: new Uint8Array(11) });
    order.push('written');
    sink.abort();
    return order;
  });
  assert.deepEqual(order, ['{"stored":11}', 'written']);
  await until(async () => (await readdir(folder)).length === 0);
});

test("the server's refusal fails the recording in its words", async (t) => {
  const { page, folder } = await open(t, { maxBytes: 2000 });
  assert.match(await recordOn(page), /The server hung up: the recording is over 2000 bytes/);
  await until(async () => (await readdir(folder)).length === 0);
});
