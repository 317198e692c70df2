import { expect, fixture, oneEvent } from '@open-wc/testing';
import { definePass, restart, shutdown } from 'renderwright/core';
import { PartElement } from 'renderwright/element';
import '../../../../test/support/media-picture.js';
import { frames, redrawn, until } from '../../../../test/support/page.js';
import { expectClose, pixelAt, rejectionOf, shownBy } from '../../../../test/support/pixels.js';
import { flat, paint, pngOf, shaderSource } from '../../../../test/support/sources.js';

const RED = [200, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];
const lift = {
  params: { by: { type: 'float', default: 0.2 } },
  glsl: 'vec4 shade(vec4 color, vec2 uv) { color.g += by; return color; }',
};
definePass({ name: 'lift', ...lift });
definePass({ name: 'square', glsl: 'vec4 shade(vec4 color, vec2 uv) { color.g *= color.g; return color; }' });
const clockFace = { draw: (frame) => shaderSource(`vec4(${frame.time.toFixed(3)} / 255., 0, 0, 1)`).draw(frame) };

async function mount(children = '', attributes = '', source = flat(RED)) {
  const element = await fixture(`<rw-media style="width: 64px; height: 48px" ${attributes}>${children}</rw-media>`);
  element.errors = [];
  element.addEventListener('error', ({ error }) => element.errors.push(error));
  element.source = source;
  await oneEvent(element, 'load');
  return element;
}
const shown = (element, x = 32, y = 24) => pixelAt(shownBy(element), x, y);
const messageIn = (element) => element.shadowRoot.querySelector('[part=error]')?.textContent;

describe('<rw-pass>', () => {
  it('runs in document order, and follows attributes, params, disabled and reordering', async () => {
    const element = await mount(
      '<rw-pass name="lift" by="0.5" data-v-1 class="a"></rw-pass><div><rw-pass name="square"></rw-pass></div>',
    );
    const pass = element.firstElementChild;
    const greenAfter = async (change) => (await redrawn(element, change), shown(element)[1] / 255);
    expect(shown(element)[1] / 255).to.be.closeTo(0.25, 0.01);
    expect(pass.params.by).to.equal(0.5);
    expect(await greenAfter(() => pass.setAttribute('by', '80%'))).to.be.closeTo(0.64, 0.01);
    expect(await greenAfter(() => (pass.params.by = 0.4))).to.be.closeTo(0.16, 0.01);
    expect(await greenAfter(() => (pass.params = {}))).to.be.closeTo(0.64, 0.01);
    expect(await greenAfter(() => element.append(pass))).to.be.closeTo(0.8, 0.01);
    expect(await greenAfter(() => (pass.disabled = true))).to.equal(0);
    expect(element.errors).to.eql([]);
  });

  it('may name a pass that is defined later, and says so if it never is', async () => {
    const element = await mount('<rw-pass name="later"></rw-pass>');
    expectClose(shown(element), RED);
    await until(() => messageIn(element));
    expect(messageIn(element)).to.contain('There is no pass called "later"');
    await redrawn(element, () => definePass({ name: 'later', ...lift }));
    expectClose(shown(element), [200, 51, 0, 255]);
    await until(() => !messageIn(element));
  });

  it('tells of a shader error and a wrong value once each, as text, and draws the rest', async () => {
    definePass({ name: 'broken', glsl: 'vec4 shade(vec4 color, vec2 uv) {\n return nothing;\n}' });
    const element = await mount('<rw-pass name="broken"></rw-pass><rw-pass name="lift" by="<b>lots"></rw-pass>');
    await redrawn(element, () => (element.fit = 'cover'));
    expectClose(shown(element), [200, 51, 0, 255]);
    expect(element.errors.map(({ code }) => code)).to.have.members(['invalid-value', 'shader-error']);
    expect(messageIn(element)).to.contain('"broken" pass does not compile. Line 2').and.contain('but it is "<b>lots"');
    expect(element.state).to.equal('ready');
  });

  it("is joined by a plug-in's own tag, through the same protocol", async () => {
    customElements.define(
      'x-lift',
      class extends PartElement {
        contribute = ({ passes }) => passes.push({ pass: 'lift', params: () => ({ by: 1 }) });
      },
    );
    expectClose(shown(await mount('<x-lift></x-lift>')), [200, 255, 0, 255]);
  });
});

describe('a picture element', () => {
  it('has a usable size of its own', async () => {
    const element = await fixture('<rw-media></rw-media>');
    expect(element.size).to.eql({ width: 640, height: 360 });
  });

  it('names a wrong attribute, uses the default, and recovers', async () => {
    const element = await mount('', '', flat(RED, 8, 48));
    await redrawn(element, () => element.setAttribute('fit', 'COVER'));
    expectClose(shown(element, 1, 1), RED);
    await redrawn(element, () => element.setAttribute('fit', 'stretch'));
    expect(messageIn(element)).to.equal('<rw-media> fit must be "contain", "cover" or "fill", but it is "stretch".');
    expectClose(shown(element, 1, 1), CLEAR);
    element.removeAttribute('fit');
    await until(() => !messageIn(element));
  });

  it('keeps the shape of its picture through resizing and hiding', async () => {
    const element = await mount('', '', flat(RED, 32, 32));
    for (const [width, height] of [
      [120, 40],
      [50, 50],
    ]) {
      element.hidden = true;
      await frames(2);
      Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
      await redrawn(element, () => (element.hidden = false));
      const margin = (width - height) / 2;
      expectClose(
        shownBy(element),
        paint(width, height, (x) => (x >= margin && x < width - margin ? RED : CLEAR)),
      );
    }
  });

  it('follows its box back after drawing at once at another size', async () => {
    const element = await mount();
    element.style.height = '96px';
    element.screen.measureNow();
    await element.screen.drawNow();
    expect(shownBy(element).height).to.equal(96);
    element.style.height = '48px';
    await until(() => shownBy(element).height === 48);
  });

  it('draws nothing while idle or of zero size, and still takes a snapshot', async () => {
    const element = await mount();
    const before = element.stats.frames;
    await frames(5);
    element.style.height = '0';
    await frames(2);
    element.fit = 'fill';
    await frames(5);
    expect(element.stats.frames).to.equal(before);
    expectClose(await element.snapshot(), flat(RED));
  });

  it('keeps the shape of a 16:9 element whose height is not whole, shown or hidden', async () => {
    const element = await mount('', '', clockFace);
    element.style.cssText = 'width: 358px';
    for (const hidden of [false, true]) {
      element.hidden = hidden;
      expect(element.size).to.deep.equal({ width: 358, height: 201 });
      expect(await element.snapshot({ width: 960 })).to.include({ height: 540 });
    }
  });

  it('takes a snapshot at any size and time, and as a file', async () => {
    const element = await mount('', '', clockFace);
    element.currentTime = 9;
    expectClose(await element.snapshot({ width: '32px' }), flat([9, 0, 0], 32, 24), 0);
    const bitmap = await createImageBitmap(await element.toBlob({ time: 70, height: 6 }));
    const context = new OffscreenCanvas(8, 6).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    expectClose(context.getImageData(0, 0, 8, 6), flat([70, 0, 0], 8, 6), 0);
    expect((await rejectionOf(element.snapshot({ width: 0 }))).message).to.contain("A snapshot's width must be");
    expect(await rejectionOf(element.toBlob({ mimeType: 'image/tiff' }))).to.include({ code: 'unsupported' });
  });

  it('shows what a hook writes in the same frame, and does not loop on it', async () => {
    const element = await mount('<rw-pass name="lift"></rw-pass>');
    await redrawn(element, () => element.onFrame((time) => element.firstElementChild.setAttribute('by', time / 10)));
    expectClose(pixelAt(await element.snapshot({ time: 4 }), 1, 1), [200, 102, 0, 255]);
    await frames(3);
    const before = element.stats.frames;
    await frames(5);
    expect(element.stats.frames).to.equal(before);
  });

  it('shows a seek that is made while a hook waits', async () => {
    const element = await mount('', '', clockFace);
    let finish;
    const remove = element.onFrame(() => new Promise((resolve) => (finish = resolve)));
    await until(() => finish);
    remove();
    element.currentTime = 90;
    finish();
    await until(() => shown(element)[0] === 90);
  });

  it('waits for the src that a hook sets', async () => {
    const files = await Promise.all([10, 20].map((red) => pngOf(flat([red, 0, 0]))));
    const element = await mount('', 'hidden');
    element.onFrame((time) => void Object.assign(element, { source: undefined, src: files[time] }));
    for (const time of [1, 0]) expectClose(await element.snapshot({ time }), flat([10 + 10 * time, 0, 0]), 0);
  });

  it('tells once of a hook that throws at every frame', async () => {
    const element = await mount('', 'autoplay');
    element.onFrame(() => expect.fail('no script'));
    await until(() => element.errors.length > 0);
    await frames(10);
    expect(element.errors.map(({ message }) => message)).to.eql(['An onFrame hook failed: no script.']);
  });

  it('draws again once a pass that waits for ever is removed', async () => {
    let waits;
    definePass({ name: 'stuck', ...lift, prepare: () => (waits = new Promise(() => {})) });
    const element = await mount();
    element.innerHTML = '<rw-pass name="stuck"></rw-pass>';
    await until(() => waits !== undefined);
    await redrawn(element, () => (element.firstChild.name = 'lift'));
    expectClose(shown(element), [200, 51, 0, 255]);
  });

  it('plays, rests while held without seeming paused, and ends when it does not loop', async () => {
    const element = await mount('', 'autoplay duration="1000s"', clockFace);
    await until(() => element.currentTime > 0.05);
    const release = element.hold();
    const held = element.currentTime;
    await frames(5);
    expect([element.currentTime, element.paused]).to.eql([held, false]);
    release();
    Object.assign(element, { loop: false, currentTime: 999.95 });
    await oneEvent(element, 'ended');
    expect([element.currentTime, element.paused, element.ended]).to.eql([1000, true, true]);
  });

  it('finishes its round when it stops looping', async () => {
    const element = await mount('', 'duration="2s"', clockFace);
    let now = performance.now();
    performance.now = () => now;
    try {
      await element.play();
      now += 7300;
      element.loop = false;
      expect(element.currentTime).to.be.closeTo(1.3, 1e-6);
      expect(element.ended).to.equal(false);
      now += 800;
      expect([element.currentTime, element.ended]).to.eql([2, true]);
    } finally {
      delete performance.now;
    }
  });

  it('shows only the last src, when an earlier one arrives late', async () => {
    const element = await mount();
    const [late, last] = await Promise.all(
      [
        [0, 0, 200],
        [0, 200, 0],
      ].map((color) => pngOf(flat(color))),
    );
    const { fetch } = window;
    let arrive;
    window.fetch = () => new Promise((resolve) => (arrive = () => resolve(new Response(late))));
    Object.assign(element, { source: undefined, src: 'late.png' });
    await until(() => arrive).finally(() => (window.fetch = fetch));
    expect(element.state).to.equal('starting');
    element.src = last;
    await oneEvent(element, 'load');
    arrive();
    await frames(5);
    expectClose(shown(element), [0, 200, 0, 255]);
    expect(element.errors).to.eql([]);
  });

  it('says why a src failed, shows nothing of the one before, and recovers', async () => {
    const element = await mount();
    Object.assign(element, { source: undefined, src: new File(['<!doctype html>'], 'photo.png') });
    const { error } = await oneEvent(element, 'error');
    expect(error.message).to.contain('Could not decode "photo.png"');
    expect(element.state).to.equal('error');
    await until(() => shown(element)[3] === 0);
    element.src = await pngOf(flat(RED));
    await oneEvent(element, 'load');
    expect([element.state, element.error]).to.eql(['ready', null]);
  });

  it('says that it was shut down, and draws again after restart()', async () => {
    const element = await mount();
    shutdown();
    await until(() => element.state === 'unavailable');
    await redrawn(element, restart);
    expectClose(shown(element), RED);
    expect(element.error).to.equal(null);
  });

  it("shows each stage's share in the stats overlay, and says what the times include", async () => {
    const element = await mount('<rw-pass name="lift"></rw-pass><rw-pass name="square"></rw-pass>', 'stats autoplay');
    const overlay = () => element.shadowRoot.querySelector('[part=stats]')?.textContent;
    await until(() => /\d+ fps · 64×48.*lift \+ square/s.test(overlay()));
    expect(overlay()).to.contain('not included');
    const shares = [...overlay().matchAll(/ms(\d+)%/g)].map(([, share]) => Number(share));
    expect(shares.reduce((sum, share) => sum + share)).to.be.closeTo(100, shares.length);
    expect(element.stats.stages).to.have.keys('prepare', 'draw', 'lift + square', 'present');
  });
});
