import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { ensurePackages } from '../../scripts/install.mjs';
import { launchChromium } from '../support/browser.mjs';
import { processesWith, runScript } from '../support/command-line.mjs';
import { ffmpeg, probe } from '../support/ffmpeg.mjs';
import { folderWith, numberedPage, numbersIn, until, upTo } from '../support/numbered-page.mjs';

ensurePackages(join(root, 'examples/preview-service'));
const { startService } = await import('../../examples/preview-service/service.mjs');
const browser = await launchChromium();
after(() => browser.close());

/** A tab's frames wait `top.slowness` ms, and from 20 on for as long as `top.held`, or else a file called hold, is there. */
const onFrame = `
  const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  if (top.slowness) await sleep(top.slowness);
  while (index === 20 && (top === self ? (await (await fetch('hold')).text()) : top.held)) await sleep(50);
  if (index === 20 && top.broken) throw new Error('out of paint');
  top.lastDrawn = index;`;

async function start(t, options) {
  const closing = [];
  t.after(async () => {
    for (const each of closing.toReversed()) await each();
  });
  const shotFolder = await folderWith(t, { 'shot.html': numberedPage({ onFrame }), hold: '' });
  const sizes = { preview: { width: 32, height: 16 }, final: { width: 64, height: 32 } };
  const shot = { page: join(shotFolder, 'shot.html'), fps: 30, frames: 30, sizes };
  const settings = { shot, folder: await folderWith(t), quietSeconds: 600, ...options };
  const { origin, close } = await startService(settings);
  closing.push(close);

  async function openTab(before = () => {}) {
    const page = await browser.newPage();
    closing.push(() => page.isClosed() || page.close());
    page.setDefaultTimeout(120_000);
    await page.evaluateOnNewDocument(before);
    await page.goto(origin);
    await until(() => page.$('#render:enabled'));
    return page;
  }
  const holdServer = () => writeFile(join(shotFolder, 'hold'), 'yes');
  return { ...settings, settings, origin, close, openTab, holdServer };
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);
const sees = (page, selector, words) =>
  until(async () => words.test(await textOf(page, selector))).catch(async () =>
    assert.match(await textOf(page, selector), words),
  );
/** The recorder says so once it has deleted its upload, which may be after the board has. */
const stopsDrawing = (page) =>
  until(() => page.evaluate(() => frames[0].document.querySelector('rw-recorder').state === 'cancelled'));
const choiceOn = (page) => page.$eval('dialog :checked[name=place]', ({ value }) => value);

async function openDialog(page) {
  await page.bringToFront();
  await page.click('#render');
  await until(() => page.$('dialog[open] #go:enabled'));
}

async function renderIn(page, place, tab = {}) {
  await openDialog(page);
  await page.evaluate((tab) => void Object.assign(window, tab), tab);
  await page.click(`#${place}`);
  await page.click('#go');
}

const post = (origin, body) =>
  fetch(`${origin}/jobs`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

/** A job for a browser, with its upload begun, and a way to send requests about it. */
async function beginUpload(origin) {
  const job = await (await post(origin, { kind: 'preview', place: 'browser', renderer: '<b>card</b>' })).json();
  const ask = (method, path, { token = job.token, body, ...headers } = {}) =>
    fetch(origin + path, {
      method,
      body,
      headers: { authorization: `Bearer ${token}`, 'tus-resumable': '1.0.0', ...headers },
    });
  const path = (await ask('POST', '/uploads', { 'upload-defer-length': 1 })).headers.get('location');
  const piece = async (offset, body, rest) =>
    (
      await ask('PATCH', path, {
        body,
        'upload-offset': offset,
        'content-type': 'application/offset+octet-stream',
        ...rest,
      })
    ).status;
  return { ...job, ask, path, piece, sendWhole: (body) => piece(0, body, { 'upload-length': body.length }) };
}

const pictureOf = async (size, frames) =>
  (await ffmpeg('', `-f lavfi -i testsrc=s=${size}:r=30 -frames:v ${frames} -pix_fmt yuv420p -f mp4 output`.split(' ')))
    .data;

const fetchBytes = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

test('a preview goes from the dialog to playback, while every tab sees its progress', async (t) => {
  const service = await start(t);
  const [other, page] = [await service.openTab(), await service.openTab()];
  await openDialog(page);
  assert.match(await textOf(page, '#browser'), /In this browser\s+faster\s+about \d+ s/);
  assert.match(await textOf(page, '#server'), /On the server\s+about \d+ s/);
  assert.equal(await choiceOn(page), 'browser');

  await page.evaluate(() => void Object.assign(window, { slowness: 40, held: true }));
  await page.click('#go');
  await sees(other, '#jobs', /Preview in a browser\s+Frame \d+ of 30/);
  assert.doesNotMatch(await textOf(other, '#jobs'), /Cancel/);
  await page.evaluate(() => (window.held = false));

  await until(() => page.$eval('video', (video) => video.currentTime > 0.2 && video.videoWidth === 32));
  await sees(other, '#versions', /v1\s+Preview in a browser/);
  const version = await fetchBytes(await page.$eval('video', ({ src }) => src));
  assert.deepEqual(await numbersIn(version), upTo(30));
  const { warnings } = await ffmpeg(version, '-v info -i input -af volumedetect -f null -'.split(' '));
  assert.ok(/max_volume: (\S+)/.exec(warnings)[1] > -20, 'The mix can be heard.');
  await until(async () => String(await readdir(join(service.folder, 'work'))) === 'mix.wav');
});

test('a final is made only on the server, and a restart loses no version', async (t) => {
  const service = await start(t);
  assert.equal((await post(service.origin, { kind: 'final', place: 'browser' })).status, 403);
  const page = await service.openTab();
  await openDialog(page);
  await page.click('label:has([value=final])');
  assert.match(await textOf(page, '#browser'), /off\s+A final render is made only on the server/);
  assert.equal(await choiceOn(page), 'server');
  await page.click('#go');
  await sees(page, '#versions', /v1\s+Final on the server[^]*64 × 32 · \w/);

  await service.close();
  await sees(page, 'aside', /cannot be reached/);
  const again = await startService({ ...service.settings, port: Number(new URL(service.origin).port) });
  try {
    assert.equal(await (await beginUpload(again.origin)).sendWhole(await pictureOf('32x16', 30)), 204);
    await sees(page, '#versions', /v2[^]*<b>card<\/b>[^]*v1\s+Final on the server/);
    const first = await fetchBytes(`${again.origin}/versions/1.mp4`);
    assert.deepEqual([await numbersIn(first), (await probe(first)).video.width], [upTo(30), 64]);
    const { renderer } = JSON.parse(await readFile(join(service.folder, 'versions/1.json')));
    assert.match(renderer, /ANGLE/);
  } finally {
    await again.close();
  }
});

test('the server is preselected for a browser that is slower, or that is off with its reason', async (t) => {
  const service = await start(t);
  const unable = await service.openTab(() => delete window.VideoEncoder);
  await openDialog(unable);
  assert.match(await textOf(unable, '#browser'), /off\s+This browser gives the page no WebCodecs/);
  assert.equal(await choiceOn(unable), 'server');

  const { preview: serverSeconds } = await (await fetch(`${service.origin}/estimate`)).json();
  const slow = await service.openTab();
  await slow.evaluate((slowness) => void (window.slowness = slowness), (serverSeconds * 2000) / 30);
  await openDialog(slow);
  assert.match(await textOf(slow, '#server'), /faster/);
  assert.equal(await choiceOn(slow), 'server');
});

test('a piece from anyone else, out of order, or past the cap is refused', async (t) => {
  const service = await start(t, { maxBytes: 1000 });
  const page = await service.openTab();
  const [mine, theirs] = [await beginUpload(service.origin), await beginUpload(service.origin)];
  const bytes = new Uint8Array(600);
  assert.equal(await mine.piece(0, bytes), 204);

  for (const token of ['', mine.id, theirs.token]) {
    assert.equal(await mine.piece(600, bytes.subarray(0, 10), { token }), 403);
    for (const [method, path] of [
      ['GET', mine.path],
      ['DELETE', mine.path],
      ['DELETE', `/jobs/${mine.id}`],
    ]) {
      assert.equal((await mine.ask(method, path, { token })).status, 403);
    }
  }
  for (const offset of [0, 700]) assert.equal(await mine.piece(offset, bytes.subarray(0, 10)), 409);
  assert.equal((await mine.ask('HEAD', mine.path)).headers.get('upload-offset'), '600');

  assert.equal(await mine.piece(600, bytes), 413);
  await sees(page, '#jobs', /larger than this service takes/);
  assert.equal(await mine.piece(600, bytes.subarray(0, 10)), 410);

  const { token } = await (await post(service.origin, { kind: 'final', place: 'server' })).json();
  assert.equal((await mine.ask('POST', '/uploads', { token, 'upload-defer-length': 1 })).status, 403);
  const board = await page.evaluate(
    () =>
      new Promise((resolve) => (new WebSocket(`ws://${location.host}/board`).onmessage = ({ data }) => resolve(data))),
  );
  assert.ok(board.includes(theirs.id) && !board.includes(theirs.token), 'Tabs are told of jobs, but not of tokens.');
});

test('a picture with the wrong frames or size, or none, fails in words and makes no version', async (t) => {
  const service = await start(t);
  const page = await service.openTab();
  for (const [picture, words] of [
    [await pictureOf('32x16', 29), /number of frames is 29 .* should be 30/],
    [await pictureOf('64x32', 30), /is 64×32 at 30 fps, where it should be 32×16/],
    [Buffer.from('no video at all'), /"the picture": it is not an MP4/],
  ]) {
    await (await beginUpload(service.origin)).sendWhole(picture);
    await sees(page, '#jobs', words);
  }
  assert.deepEqual(await readdir(join(service.folder, 'versions')), []);
});

test('a tab that closes, or cannot draw, fails its job in words', async (t) => {
  const service = await start(t);
  const [other, page] = [await service.openTab(), await service.openTab()];
  await renderIn(page, 'browser', { broken: true });
  await sees(other, '#jobs', /out of paint/);

  await page.reload();
  await until(() => page.$('#render:enabled'));
  await renderIn(page, 'browser', { slowness: 40, held: true });
  await sees(other, '#jobs', /Frame \d+ of 30/);
  page.on('dialog', (dialog) => dialog.accept());
  await page.close({ runBeforeUnload: true });
  await sees(other, '#jobs', /The tab that was drawing was closed/);
});

test('a tab that goes quiet fails its job in words, and stops drawing', async (t) => {
  const page = await (await start(t, { quietSeconds: 2 })).openTab();
  await renderIn(page, 'browser', { held: true });
  await sees(page, '#jobs', /went quiet for 2 seconds/);
  await stopsDrawing(page);
});

test('cancel stops the drawing, in the tab and on the server', async (t) => {
  const service = await start(t);
  const page = await service.openTab();
  await renderIn(page, 'browser', { slowness: 40, held: true });
  await sees(page, '#jobs', /Frame \d+ of 30/);
  await page.click('#jobs button');
  await sees(page, '#jobs', /Cancelled/);
  await stopsDrawing(page);
  await page.evaluate(() => void Object.assign(window, { held: false, slowness: 0 }));

  await service.holdServer();
  await renderIn(page, 'server');
  await sees(page, '#jobs', /on the server\s+Cancel\s+Frame \d+ of 30/);
  const drawing = () => (process.platform === 'linux' ? processesWith(service.folder) : []);
  if (process.platform === 'linux') assert.equal(drawing().length, 1);
  await page.click('#jobs button');
  await sees(page, '#jobs', /on the server\s+Cancelled/);
  await until(async () => drawing().length === 0 && String(await readdir(join(service.folder, 'work'))) === 'mix.wav');
  assert.deepEqual(await readdir(join(service.folder, 'versions')), []);
});

test('a tab says so when a restart has cost its job, and a second start harms nothing', async (t) => {
  const service = await start(t);
  const settings = { ...service.settings, port: Number(new URL(service.origin).port) };
  const page = await service.openTab();
  await renderIn(page, 'browser', { slowness: 40, held: true });
  await sees(page, '#jobs', /Frame \d+ of 30/);
  const work = await readdir(join(service.folder, 'work'));
  await assert.rejects(startService(settings), { code: 'EADDRINUSE' });
  assert.deepEqual(await readdir(join(service.folder, 'work')), work);

  await service.close();
  const again = await startService(settings);
  await sees(page, '#notice', /has restarted, and the job was lost/).finally(again.close);
});

test('the server is offered again once what stopped it is mended', async (t) => {
  const service = await start(t);
  const shot = { ...service.shot, page: `${service.shot.page}.html` };
  const { origin, close } = await startService({ shot, folder: await folderWith(t) });
  const estimate = async () => (await fetch(`${origin}/estimate`)).json();
  try {
    assert.match((await estimate()).reason, /There is no file/);
    await writeFile(shot.page, numberedPage());
    await until(async () => (await estimate()).preview > 0);
  } finally {
    await close();
  }
});

test('one command starts it, and Ctrl-C stops it', async (t) => {
  const run = runScript('examples/preview-service/start.mjs', [], { env: { PORT: 0, DATA: await folderWith(t) } });
  t.after(() => run.child.kill());
  const [origin] = await run.says(/http:\S+\d/);
  const { page } = await (await fetch(`${origin}/shot.json`)).json();
  assert.match(await (await fetch(origin + page)).text(), /<rw-recorder/);
  run.child.kill('SIGINT');
  assert.equal((await run).status, 0);
});
