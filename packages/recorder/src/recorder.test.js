import { expect, fixture, html, oneEvent, waitUntil } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import 'renderwright/recorder';
import '../../../test/support/media-picture.js';
import {
  expectAborted,
  numberedOnGpu,
  numberedSource,
  numbersIn,
  spySink,
  upTo,
} from '../../../test/support/numbered.js';
import { rejectionOf } from '../../../test/support/pixels.js';
import { isOffered, probe } from '../../../test/support/video.js';

const until = (condition) => waitUntil(condition, String(condition), { timeout: 30_000, interval: 10 });
const partOf = (recorder, name) => recorder.shadowRoot.querySelector(`[part~="${name}"]`);
const textOf = (recorder, name) => partOf(recorder, name)?.textContent.trim() ?? '';

/** A sketch that waits at frame 30 until it is let go on. */
function pausingSource() {
  const { promise, resolve } = Promise.withResolvers();
  return { source: numberedSource(64, 48, (index) => index === 30 && promise), goOn: resolve };
}

function eventsOf(recorder) {
  const types = [];
  for (const type of ['finish', 'cancel', 'error']) recorder.addEventListener(type, () => types.push(type));
  return types;
}

describe('<rw-recorder>', () => {
  it('records the element that it names, then previews it and offers it for download', async () => {
    const page = await fixture(html`<div>
      <rw-recorder for="stage" width="128px" height="96" fps="29.97" duration="1s" filename="fox"></rw-recorder>
      <rw-media id="stage" hidden .source=${numberedOnGpu()}></rw-media>
    </div>`);
    const recorder = page.firstElementChild;
    const reports = [];
    recorder.addEventListener('progress', ({ loaded, total, detail }) => reports.push([loaded, total, detail.state]));
    await until(() => textOf(recorder, 'details').includes('128 × 96'));
    partOf(recorder, 'record').click();
    const { detail: recording } = await oneEvent(recorder, 'finish');
    expect(recorder).to.include({ state: 'finished', recording });
    expect(reports).to.deep.include([15, 30, 'recording']);

    await until(() => partOf(recorder, 'preview')?.duration > 0);
    expect(partOf(recorder, 'preview').duration).to.be.closeTo(1.001, 0.001);
    const { href, download } = partOf(recorder, 'download');
    const file = await (await fetch(href)).blob();
    expect(download).to.equal('fox.mp4');
    expect((await probe(file)).video).to.include({ width: 128, r_frame_rate: '30000/1001' });
    expect(await numbersIn(file)).to.deep.equal(upTo(30));

    recorder.remove();
    await rejectionOf(fetch(href));
  });

  it('shows its progress with the time left, and a second recorder that it waits', async () => {
    const { source, goOn } = pausingSource();
    const first = await fixture(html`<rw-recorder duration="2" .source=${source}></rw-recorder>`);
    const second = await fixture(html`<rw-recorder duration="0.1" .source=${numberedSource()}></rw-recorder>`);
    const starts = [first.start(), second.start()];
    expect(first.start()).to.equal(starts[0]);
    await until(() => partOf(first, 'progress')?.value === 0.5);
    expect(textOf(first, 'details')).to.match(/^50%.* left$/);
    expect(textOf(second, 'status')).to.equal('Waiting for another recording');
    goOn();
    expect((await Promise.all(starts)).map(({ frames }) => frames)).to.deep.equal([60, 3]);
  });

  it('works by keyboard, keeps the focus, and is accessible at each step', async () => {
    const { source, goOn } = pausingSource();
    const recorder = await fixture(html`<rw-recorder duration="1.5" .source=${source}></rw-recorder>`);
    const events = eventsOf(recorder);
    async function expectFocusOn(part, status) {
      await until(() => partOf(recorder, part) && textOf(recorder, 'status') === status);
      expect(recorder.shadowRoot.activeElement?.part.contains(part), part).to.equal(true);
      await expect(recorder).to.be.accessible();
    }
    partOf(recorder, 'record').focus();
    await sendKeys({ press: 'Enter' });
    await expectFocusOn('cancel', 'Recording');
    await sendKeys({ press: 'Enter' });
    await expectFocusOn('record', 'Cancelled');
    goOn();
    await sendKeys({ press: 'Enter' });
    await expectFocusOn('download', 'Finished');
    expect(events).to.deep.equal(['cancel', 'finish']);
  });

  it('records live until its stop button is pressed, which a double click does not do', async () => {
    const recorder = await fixture(html`<rw-recorder live .source=${numberedSource()}></rw-recorder>`);
    const started = recorder.start();
    await recorder.updateComplete;
    partOf(recorder, 'stop').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await until(() => /^0:0[1-9]/.test(textOf(recorder, 'details')));
    partOf(recorder, 'stop').click();
    expect((await started).duration).to.be.at.least(1);
  });

  it('aborts its sink when it is cancelled or removed, but not when it is only moved', async () => {
    for (const end of ['cancel', 'remove']) {
      const sink = spySink();
      const recorder = await fixture(html`<rw-recorder .source=${pausingSource().source} .sink=${sink}></rw-recorder>`);
      const failure = rejectionOf(recorder.start());
      recorder.parentNode.append(recorder);
      await until(() => recorder.state === 'recording');
      recorder[end]();
      expect((await failure).name).to.equal('AbortError');
      expectAborted(sink);
    }
  });

  it('starts anew right after a cancel, and keeps the last recording until the next is whole', async () => {
    const recorder = await fixture(html`<rw-recorder duration="0.1" .source=${numberedSource()}></rw-recorder>`);
    const first = await recorder.start();
    const cancelled = rejectionOf(recorder.start());
    recorder.cancel();
    const again = recorder.start();
    await cancelled;
    expect(recorder.recording).to.equal(first);
    expect(await again)
      .to.equal(recorder.recording)
      .and.not.equal(first);
  });

  it('shows and fires a failure, each time', async () => {
    const sink = spySink({ write: () => Promise.reject(new Error('<b>full</b>')) });
    const recorder = await fixture(html`<rw-recorder .source=${numberedSource()} .sink=${sink}></rw-recorder>`);
    const events = eventsOf(recorder);
    for (const count of [1, 2]) {
      const error = await rejectionOf(recorder.start());
      expect(events).to.deep.equal(Array(count).fill('error'));
      expect(textOf(recorder, 'error')).to.equal(error.message).and.contain('<b>full</b>');
    }
  });

  for (const [name, wrong, words] of [
    ['fps', 'fast', '<rw-recorder> fps must be a number'],
    ['for', 'nobody', 'for="nobody" names no element'],
    ['codec', 'vp9', 'MOV cannot hold VP9'],
  ]) {
    it(`is off, with the reason, while ${name}="${wrong}"`, async () => {
      const sink = spySink();
      const page = await fixture(html`<div>
        <canvas id="stage"></canvas><rw-recorder for="stage" format="mov" .sink=${sink}></rw-recorder>
      </div>`);
      const recorder = page.lastElementChild;
      const right = recorder.getAttribute(name);
      recorder.setAttribute(name, wrong);
      await until(() => partOf(recorder, 'record').disabled);
      expect(textOf(recorder, 'error')).to.contain(words);
      expect((await recorder.check()).reason).to.contain(words);
      expect((await rejectionOf(recorder.start())).message).to.contain(words);
      expectAborted(sink);

      if (right) recorder.setAttribute(name, right);
      else recorder.removeAttribute(name);
      await until(() => !partOf(recorder, 'record').disabled && !partOf(recorder, 'error'));
    });
  }

  it("is off while its picture's file is missing, and follows the picture when that is mended or resized", async () => {
    const page = await fixture(html`<div>
      <rw-media id="stage" src="/missing.png" style="width: 64px; height: 48px"></rw-media><rw-recorder for="stage"></rw-recorder>
    </div>`);
    const [stage, recorder] = page.children;
    await until(() => partOf(recorder, 'record').disabled);
    expect(textOf(recorder, 'error')).to.contain('404');
    stage.source = numberedOnGpu();
    await until(() => !partOf(recorder, 'record').disabled);
    stage.style.width = '80px';
    await until(() => textOf(recorder, 'details').startsWith('80 × 48'));
  });

  it('takes other words, units and colours, and shows an estimate', async () => {
    const labels = JSON.stringify({ record: '<Aufnehmen>', estimate: 'Dauert {low} bis {high}' });
    const recorder = await fixture(
      html`<rw-recorder lang="de" duration="0.5" labels=${labels} style="--rw-accent: rgb(1, 2, 3)" .source=${numberedOnGpu()}></rw-recorder>`,
    );
    await recorder.estimate();
    await until(() => textOf(recorder, 'details').includes('0,5'));
    expect(textOf(recorder, 'record')).to.equal('<Aufnehmen>');
    expect(textOf(recorder, 'status')).to.match(/^Dauert .+ bis .+/);
    expect(getComputedStyle(partOf(recorder, 'record')).backgroundColor).to.equal('rgb(1, 2, 3)');
  });

  it('runs with no UI, and off the page', async () => {
    const shown = await fixture(html`<rw-recorder headless duration="0.1" .source=${numberedSource()}></rw-recorder>`);
    const loose = Object.assign(document.createElement('rw-recorder'), { duration: 0.1, source: numberedSource() });
    for (const recorder of [shown, loose]) expect((await recorder.start()).frames).to.equal(3);
    expect(shown.offsetHeight).to.equal(0);
  });

  it('keeps a failure on show when a framework sets its objects anew', async () => {
    const source = numberedSource(64, 48, () => Promise.reject(new Error('No ink')));
    const recorder = await fixture(html`<rw-recorder .source=${source} .passes=${[]}></rw-recorder>`);
    await rejectionOf(recorder.start());
    await Object.assign(recorder, { headers: {}, labels: {}, passes: [] }).updateComplete;
    expect(textOf(recorder, 'error')).to.contain('No ink');
    await Object.assign(recorder, { fps: 10 }).updateComplete;
    expect(textOf(recorder, 'error')).to.equal('');
  });

  it('holds a recording to the settings that it began with', async () => {
    const recorder = await fixture(html`<rw-recorder live .source=${numberedSource()}></rw-recorder>`);
    const [first, next] = [spySink(), spySink()];
    const cancelled = rejectionOf(Object.assign(recorder, { sink: first }).start());
    recorder.cancel();
    const recording = Object.assign(recorder, { sink: next }).start();
    await cancelled;
    expectAborted(first);
    await until(() => recorder.state === 'recording');
    await Object.assign(recorder, { live: false }).updateComplete;
    partOf(recorder, 'stop').click();
    expect((await recording).bytes).to.equal(next.blob().size);
  });

  it('leaves no private file but those on show, also from an earlier visit', async function () {
    if (!isOffered('private files')) this.skip();
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('rw-recorder', { create: true });
    await folder.getDirectoryHandle('of-an-earlier-visit', { create: true });
    const make = () =>
      fixture(html`<rw-recorder storage="private" duration="0.1" .source=${numberedSource()}></rw-recorder>`);
    const [one, other] = [await make(), await make()];
    for (const recorder of [one, other, one]) await recorder.start();
    await rejectionOf(
      Object.assign(one, { source: numberedSource(64, 48, () => Promise.reject(new Error())) }).start(),
    );
    await until(async () => (await Array.fromAsync(folder.keys())).length === 2);
    for (const { recording } of [one, other]) expect(await numbersIn(recording.blob)).to.deep.equal(upTo(3));
    await root.removeEntry('rw-recorder', { recursive: true });
  });

  it('saves to a file that the user picks, and takes a refusal for a cancel', async function () {
    if (!isOffered('private files')) this.skip();
    const recorder = await fixture(
      html`<rw-recorder storage="file" format="webm" duration="0.1" .source=${numberedSource()}></rw-recorder>`,
    );
    const events = eventsOf(recorder);
    const folder = await navigator.storage.getDirectory();
    const { showSaveFilePicker } = window;
    try {
      window.showSaveFilePicker = () => Promise.reject(new DOMException('', 'AbortError'));
      await rejectionOf(recorder.start());
      window.showSaveFilePicker = ({ suggestedName }) => folder.getFileHandle(suggestedName, { create: true });
      await recorder.start();
    } finally {
      Object.assign(window, { showSaveFilePicker });
    }
    expect(events).to.deep.equal(['cancel', 'finish']);
    expect(await numbersIn(await (await folder.getFileHandle('recording.webm')).getFile())).to.deep.equal(upTo(3));
    await folder.removeEntry('recording.webm');
  });
});
