import { expect, fixture, fixtureCleanup, oneEvent } from '@open-wc/testing';
import { canvasSource, definePass } from 'renderwright/core';
import { record } from 'renderwright/video';
import '../../../../test/support/media-picture.js';
import { numberedSource, numberIn, numbersIn, upTo } from '../../../../test/support/numbered.js';
import { until } from '../../../../test/support/page.js';
import { expectClose, pixelAt, rejectionOf, shownBy } from '../../../../test/support/pixels.js';
import { flat, paint, pngOf, shaderSource } from '../../../../test/support/sources.js';
import { isOffered } from '../../../../test/support/video.js';

definePass({ name: 'swap', glsl: 'vec4 shade(vec4 color, vec2 uv) { return color.bgra; }' });
definePass({ name: 'keep', glsl: 'vec4 shade(vec4 color, vec2 uv) { return color; }' });

const picture = (attributes, pass = 'swap') =>
  `<rw-media style="width: 64px; height: 48px" ${attributes}><rw-pass name="${pass}"></rw-pass></rw-media>`;
const mount = async (html) => [...(await fixture(`<div>${html}</div>`)).children];
const RED_ABOVE = paint(64, 48, (x, y) => (y < 24 ? [200, 40, 0] : [0, 0, 0, 0]));
const BLUE_ABOVE = paint(64, 48, (x, y) => (y < 24 ? [0, 40, 200] : [0, 0, 0, 0]));
const showsBlueAbove = async (element) => {
  await until(() => element.stats.frames > 0 && pixelAt(shownBy(element), 5, 5)[2] > 0, 'the picture');
  expectClose(shownBy(element), BLUE_ABOVE);
};

describe('any source', () => {
  it('is an img, followed to its next src', async () => {
    const [image, element] = await mount(
      `<img id="a" src="${URL.createObjectURL(await pngOf(flat([0, 0, 0])))}">${picture('for="a"')}`,
    );
    await element.ready();
    image.src = URL.createObjectURL(await pngOf(RED_ABOVE));
    await showsBlueAbove(element);
  });

  it('is a 2D canvas that arrives later, and that has no context yet', async () => {
    const [element] = await mount(picture('for="late"'));
    await until(() => element.error?.code === 'not-found');
    const canvas = Object.assign(document.createElement('canvas'), { id: 'late', width: 64, height: 48 });
    element.after(canvas);
    await oneEvent(element, 'load');
    canvas.getContext('2d').putImageData(RED_ABOVE, 0, 0);
    await showsBlueAbove(element);
  });

  for (const type of ['webgl', 'webgl2']) {
    it(`is a ${type} canvas that does not preserve its buffer, drawn by the host's own loop`, async () => {
      const [element, canvas] = await mount(`${picture('for="gl"')}<canvas id="gl" width="64" height="48"></canvas>`);
      await until(() => element.stats.frames > 2);
      const gl = canvas.getContext(type);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, 24, 64, 24);
      gl.clearColor(200 / 255, 40 / 255, 0, 1);
      requestAnimationFrame(function loop() {
        if (canvas.isConnected) requestAnimationFrame(loop);
        gl.clear(gl.COLOR_BUFFER_BIT);
      });
      await showsBlueAbove(element);
      expectClose(await element.snapshot(), BLUE_ABOVE);
    });
  }

  it("is another element, which draws while hidden, at the consumer's size and time", async () => {
    const [upstream, element] = await mount(picture('id="up" hidden', 'keep') + picture('for="up"'));
    upstream.source = {
      draw: (frame) => shaderSource(`vec4(${frame.time}, ${frame.width}, 0, 255) / 255.`).draw(frame),
    };
    expectClose(pixelAt(await element.snapshot({ time: 30, width: 100 }), 0, 0), [0, 100, 30, 255], 0);
    upstream.currentTime = 50;
    await until(() => pixelAt(shownBy(element), 0, 0).join() === '0,64,50,255');
    expect(upstream.stats.frames).to.equal(0);
  });

  it('is refused in a loop of for references, and recovers when the loop is broken', async () => {
    const [a, b, self] = await mount(
      picture('id="a" for="b"') + picture('id="b" for="a"', 'keep') + picture('id="c" for="c"'),
    );
    for (const element of [a, b, self]) {
      await until(() => element.error?.code === 'source-loop');
      expect((await rejectionOf(element.snapshot())).message).to.contain('would show itself');
    }
    Object.assign(a, { for: undefined, src: await pngOf(RED_ABOVE) });
    await showsBlueAbove(b);
  });

  it('is refused from another origin without CORS', async () => {
    const foreign = `http://localhost:${location.port}/examples/assets/harbour.svg`;
    const [image, byId, bySrc] = await mount(
      `<img id="a" src="${foreign}">${picture('for="a"')}${picture(`src="${foreign}"`)}`,
    );
    for (const element of [byId, bySrc]) expect((await rejectionOf(element.snapshot())).message).to.contain('CORS');
    const context = new OffscreenCanvas(64, 48).getContext('2d');
    byId.source = canvasSource(context.canvas, () => context.drawImage(image, 0, 0));
    expect(await rejectionOf(byId.snapshot())).to.include({ code: 'cross-origin' });
  });
});

describe('a video', () => {
  const numbered = async (options) => (await record({ source: numberedSource(), duration: 1, ...options })).blob;

  for (const [format, fps] of [
    ['mp4', 25],
    ['webm', 30000 / 1001],
  ].filter(isOffered)) {
    it(`is frame-exact in a recording, from ${format} at ${fps.toFixed(2)} fps`, async () => {
      const [element] = await mount(picture('', 'keep'));
      element.src = await numbered({ format, fps });
      const { blob, frames } = await record({ source: element, fps });
      expect(await numbersIn(blob)).to.eql(upTo(frames));
      expect(frames).to.equal(Math.round(fps));
    });
  }

  it('goes through passes with no element of ours, and is left where it was', async () => {
    const video = await fixture(`<video muted src="${URL.createObjectURL(await numbered({ fps: 20 }))}"></video>`);
    video.currentTime = 0.5;
    await oneEvent(video, 'seeked');
    const { blob } = await record({ source: video, fps: 10, passes: ['keep'] });
    expect(await numbersIn(blob)).to.eql(upTo(10).map((index) => index * 2));
    expect([video.currentTime, video.paused]).to.eql([0.5, true]);
  });

  it('is frame-exact as the texture of a pass', async () => {
    const video = await fixture(`<video muted src="${URL.createObjectURL(await numbered({ fps: 10 }))}"></video>`);
    const glsl = 'vec4 shade(vec4 color, vec2 uv) { return texture(map, uv); }';
    const pass = { name: 'film', params: { map: { type: 'texture' } }, glsl };
    const { blob } = await record({
      source: flat([0, 0, 0]),
      fps: 5,
      duration: 1,
      passes: [{ pass, params: { map: video } }],
    });
    expect(await numbersIn(blob)).to.eql([0, 2, 4, 6, 8]);
  });

  it('is refused when it has no <source> that plays, and taken when it has one', async () => {
    const good = `<source src="${URL.createObjectURL(await numbered({ fps: 10 }))}">`;
    const bad = '<source src="data:video/mp4,nothing">';
    const snapshotOf = async (sources) =>
      (await mount(`${picture('for="v"', 'keep')}<video id="v">${sources}</video>`))[0].snapshot({ time: 0.3 });
    for (const sources of [bad, '']) {
      expect(await rejectionOf(snapshotOf(sources))).to.include({ code: 'load-failed' });
      fixtureCleanup();
    }
    expect(numberIn(await snapshotOf(bad + good))).to.equal(3);
  });

  it("plays and seeks by the element's own controls", async () => {
    const [element] = await mount(picture('', 'keep'));
    element.src = await numbered({ fps: 10, duration: 3 });
    await oneEvent(element, 'load');
    expect(element.duration).to.be.closeTo(3, 0.01);
    element.currentTime = 1.25;
    await until(() => numberIn(shownBy(element)) === 12);
    expect(numberIn(await element.snapshot({ time: 2 }))).to.equal(20);
    expect(element.currentTime).to.equal(1.25);
    element.play();
    await until(() => numberIn(shownBy(element)) > 13);
  });
});
