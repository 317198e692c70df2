import { expect, fixture, oneEvent } from '@open-wc/testing';
import 'renderwright/viewport';
import { callsTo, trackGlObjects } from '../support/gl-spy.js';
import { GltfWriter } from '../support/gltf.js';
import { frames, freshContext, loseContext, redrawn, until } from '../support/page.js';
import { expectClose, pixelAt, shownBy } from '../support/pixels.js';
import { HEAD_ON } from '../support/viewport.js';

const { alive, contexts } = trackGlObjects();
const KEEPER = '/examples/episode/keeper.glb';
const SMALL = 'style="width: 96px; height: 64px"';
const PASSES = '<rw-pool energy="2"></rw-pool><rw-pass name="bloom"></rw-pass><rw-pass name="oil-paint"></rw-pass>';

function squareOf(red) {
  const gltf = new GltfWriter();
  gltf.shape({
    material: { pbrMetallicRoughness: { baseColorFactor: [red, 0, 0, 1] }, extensions: { KHR_materials_unlit: {} } },
  });
  return gltf.glb();
}

describe('on a hostile page', () => {
  beforeEach(freshContext);

  it('forty viewports show their own pictures from one context, and those idle or out of view draw nothing', async () => {
    contexts.clear();
    const page = await fixture(
      `<div style="height: 200px; overflow: auto">${`<rw-viewport ${HEAD_ON} style="width: 50px; height: 50px"></rw-viewport>`.repeat(40)}</div>`,
    );
    const viewports = [...page.children];
    const levelOf = (index) => 10 + index * 6;
    for (const [index, viewport] of viewports.entries())
      viewport.src = squareOf(((levelOf(index) / 255 + 0.055) / 1.055) ** 2.4);
    await until(() => viewports[0].state === 'ready');
    expect(viewports.slice(6).map(({ stats }) => stats.frames)).to.eql(Array(34).fill(0));

    for (const viewport of viewports) {
      viewport.scrollIntoView();
      await until(() => viewport.stats.frames > 0 && pixelAt(shownBy(viewport), 25, 25)[3] > 0);
    }
    expectClose(
      viewports.map((viewport) => pixelAt(shownBy(viewport), 25, 25)[0]),
      viewports.map((_, index) => levelOf(index)),
    );
    expect(contexts.size).to.equal(1);

    await frames(10);
    for (const viewport of viewports.slice(0, 30)) viewport.play();
    expect(await callsTo('clear', () => frames(10))).to.have.length(0);
  });

  it('200 rounds of adding, removing and changing src leave no GL object behind', async () => {
    const page = await fixture('<div></div>');
    const sources = [
      await (await fetch(KEEPER)).blob(),
      squareOf(1),
      await (await fetch('/examples/assets/harbour.svg')).blob(),
    ];
    async function play(rounds) {
      for (let round = 0; round < rounds; round++) {
        page.innerHTML = `<rw-viewport style="width: 32px; height: 24px">${round % 10 === 0 ? PASSES : ''}</rw-viewport>`;
        const viewport = page.firstChild;
        viewport.src = sources[round % 3];
        await viewport.snapshot();
        viewport.src = sources[(round + 1) % 3];
        // Some are removed in the middle of loading.
        await (round % 2 === 0 ? viewport.snapshot() : viewport.updateComplete);
      }
      page.replaceChildren();
      // Compiled programs stay for the next element; idle targets go after a moment.
      await until(() => [...alive.values()].every((kind) => kind === 'createProgram'), 'all to be freed');
      return alive.size;
    }
    const atStart = await play(30);
    expect(await play(200)).to.equal(atStart);
  }).timeout(240_000);

  it('an element that is moved keeps its picture, its time and its GL objects', async () => {
    const page = await fixture(
      `<div><rw-viewport src="${KEEPER}" ${SMALL}>${PASSES}</rw-viewport><section></section></div>`,
    );
    const [viewport, section] = page.children;
    await oneEvent(viewport, 'load');
    await redrawn(viewport, () => (viewport.currentTime = 0.7));
    const before = shownBy(viewport);
    const uploads = await callsTo('createVertexArray', () =>
      redrawn(viewport, () => {
        section.attachShadow({ mode: 'open' }).append(viewport);
        expectClose(shownBy(viewport), before, 0, 'at once');
      }),
    );
    expectClose(shownBy(viewport), before, 0);
    expect([viewport.currentTime, uploads.length]).to.eql([0.7, 0]);
  });

  for (const doing of ['loading', 'playing', 'idle']) {
    it(`a context lost while ${doing} ends in the same pixels`, async () => {
      const html = `<rw-viewport src="${KEEPER}" ${SMALL}>${PASSES}</rw-viewport>`;
      const untouched = await fixture(html);
      await oneEvent(untouched, 'load');
      const expected = shownBy(untouched);
      expect(expected.data.some((level) => level > 0)).to.equal(true);

      const viewport = await fixture(html);
      const loaded = oneEvent(viewport, 'load');
      if (doing === 'loading') await oneEvent(viewport, 'progress').then(loseContext);
      await loaded;
      if (doing === 'playing') await redrawn(viewport, () => viewport.play());
      if (doing !== 'loading') await redrawn(viewport, loseContext);
      if (doing === 'playing') {
        viewport.pause();
        await redrawn(viewport, () => (viewport.currentTime = 0));
      }
      expectClose(shownBy(viewport), expected, 0);
      expect([viewport.state, viewport.error]).to.eql(['ready', null]);
    });
  }
});
