import { expect, fixture, oneEvent } from '@open-wc/testing';
import { Geometry, KeyLight, Material, Mesh } from 'renderwright/viewport';
import { trackGlObjects } from '../../../test/support/gl-spy.js';
import { glbOf, GltfWriter, quartersImage, SQUARE, unlit } from '../../../test/support/gltf.js';
import { frames, loseContext, until } from '../../../test/support/page.js';
import { expectClose, rejectionOf, shownBy } from '../../../test/support/pixels.js';
import { coverageOf, HEAD_ON, nextPicture, pixelOnPlane, viewportOf } from '../../../test/support/viewport.js';

const KEEPER = '/examples/episode/keeper.glb';
const square = glbOf((gltf) => gltf.shape({ material: unlit([1, 0, 0, 1]) }));
const partOf = (viewport, name) => viewport.shadowRoot.querySelector(`[part="${name}"]`);

/** Two clips that hold a small square at the left and at the right. */
const sides = glbOf((gltf) => {
  const node = gltf.shape({ name: 'square', positions: SQUARE.map((part) => part / 4) });
  gltf.clip('left', node, 'translation', [0, 2], [-0.5, 0, 0, -0.5, 0, 0]);
  gltf.clip('right', node, 'translation', [0, 900], [0.5, 0, 0, 0.5, 0, 0]);
});

describe('<rw-viewport>', () => {
  it('frames a model of any size and place, in a wide picture and a tall one', async () => {
    for (const scale of [0.001, 1, 5000]) {
      const file = glbOf((gltf) =>
        gltf.shape({ scale: [scale, scale, scale], translation: [scale * 20, 0, -scale * 7] }),
      );
      const viewport = await viewportOf(file, '');
      for (const [width, height] of [
        [200, 100],
        [100, 200],
      ]) {
        const { left, right, top, bottom } = coverageOf(await viewport.snapshot({ width, height }));
        expect(right - left).to.be.within(60, 80);
        expectClose([left + right, top + bottom], [width, height], 6);
      }
    }
  });

  it('frames a scene that is built in code, and draws each change to it', async () => {
    const viewport = await viewportOf(undefined, '');
    const material = new Material({ color: 'blue', unlit: true });
    viewport.scene.add(new Mesh({ geometry: new Geometry({ positions: SQUARE }), material, position: [50, 0, 0] }));
    await until(() => pixelOnPlane(shownBy(viewport), 0, 0)[2] === 255);
    material.color = 'lime';
    await until(() => pixelOnPlane(shownBy(viewport), 0, 0)[1] === 255);
  });

  it('draws nothing more once it is at rest', async () => {
    const viewport = await viewportOf(sides, 'camera-controls');
    const drawnAfterAWhile = () => frames(6).then(() => viewport.stats.frames);
    expect(await drawnAfterAWhile()).to.equal(await drawnAfterAWhile());
  });

  it('waits behind its poster until it is in view, and shows its progress', async () => {
    const poster = URL.createObjectURL(new Blob([await quartersImage()]));
    const viewport = await fixture(
      `<rw-viewport src="/examples/episode/cat.glb?lazy" poster="${poster}" hidden></rw-viewport>`,
    );
    const eager = await fixture('<rw-viewport src="/examples/episode/cat.glb" loading="eager" hidden></rw-viewport>');
    await until(() => eager.loaded);
    expect(performance.getEntriesByName(new URL(viewport.src, location).href)).to.have.length(0);

    viewport.hidden = false;
    expect(partOf(viewport, 'poster').checkVisibility()).to.equal(true);
    await oneEvent(viewport, 'progress');
    await viewport.updateComplete;
    expect(Number(partOf(viewport, 'progress').getAttribute('aria-valuenow'))).to.be.above(0);
    await until(() => !partOf(viewport, 'poster').checkVisibility());
    expect(coverageOf(shownBy(viewport)).count).to.be.above(1000);
    expect(partOf(viewport, 'progress')).to.equal(null);
  });

  it('drops its poster when it comes into view already loaded', async () => {
    const viewport = await fixture(
      '<rw-viewport src="/examples/episode/cat.glb" hidden><p slot="poster">Soon</p></rw-viewport>',
    );
    await viewport.snapshot({ width: 8 });
    viewport.hidden = false;
    await until(() => !viewport.firstElementChild.checkVisibility());
    expect(viewport.stats.frames).to.be.above(0);
  });

  it('keeps its poster until it has something to show', async () => {
    const viewport = await viewportOf(undefined, '', '<p slot="poster">Soon</p>');
    await viewport.updateComplete;
    expect(viewport.firstElementChild.checkVisibility()).to.equal(true);
    viewport.scene.add(new Mesh({ geometry: new Geometry({ positions: SQUARE }) }));
    await until(() => !viewport.firstElementChild.checkVisibility());
  });

  it('shows plain children over the picture, and leaves the rest of it to the controls', async () => {
    const viewport = await viewportOf(square, 'camera-controls', '<button>Go</button>');
    const { x, y } = viewport.getBoundingClientRect();
    expect(document.elementFromPoint(x + 10, y + 10).localName).to.equal('button');
    expect(viewport.shadowRoot.elementFromPoint(x + 50, y + 50).part.value).to.equal('controls');
  });

  it('frames a model with clips alike at any scale', async () => {
    const [plain, scaled] = [await viewportOf(KEEPER, ''), await viewportOf(KEEPER, 'scale="0.3 0.3 0.3"')];
    expectClose([scaled.getCameraOrbit().radius], [plain.getCameraOrbit().radius * 0.3], 1e-4);
  });

  it('turns and scales the model as <model-viewer> does', async () => {
    const viewport = await viewportOf(square, 'scale="3 1 1" orientation="90deg 90deg 0deg"');
    expectClose(Object.values(viewport.getDimensions()), [2, 0, 6], 1e-6);
    viewport.orientation = '0 0 90deg';
    expectClose(Object.values(viewport.getDimensions()), [0, 2, 6], 1e-6);
  });

  it('draws a scene whose key light is scaled to nothing', async () => {
    const viewport = await viewportOf(square);
    viewport.scene.add(new KeyLight({ scale: 0 }));
    expectClose(pixelOnPlane(await viewport.snapshot(), 0, 0), [255, 0, 0, 255]);
  });

  it('has a sky and fog from its attributes', async () => {
    const viewport = await viewportOf(sides, `${HEAD_ON} sky="rgb(0, 0, 255) blue lime" fog="red 0 50cm"`);
    const picture = await viewport.snapshot();
    expectClose(
      [...pixelOnPlane(picture, 0.5, 0.5), ...pixelOnPlane(picture, -0.5, 0)],
      [0, 0, 255, 255, 255, 0, 0, 255],
    );
  });

  it('keeps no GL objects of the models that it has shown, and has its picture again after a lost context', async () => {
    const viewport = await viewportOf(square);
    const before = await viewport.snapshot();
    const { alive } = trackGlObjects();
    const show = async (src) => {
      viewport.src = src;
      await oneEvent(viewport, 'load');
      return alive.size;
    };
    const counts = [];
    for (let round = 0; round < 3; round++) counts.push([await show('/examples/episode/cat.glb'), await show(square)]);
    expect(counts[2]).to.eql(counts[1]);
    expect(counts[2][1]).to.be.below(counts[2][0]);

    await loseContext();
    await nextPicture(viewport);
    expectClose(shownBy(viewport), before, 0);
  });

  it('plays the chosen clip from its start, and fades to it on the screen alone', async () => {
    const viewport = await viewportOf(sides, `${HEAD_ON} autoplay animation-crossfade-duration="400s"`);
    expect([viewport.availableAnimations, viewport.duration, viewport.paused]).to.eql([['left', 'right'], 2, false]);
    viewport.currentTime = 1;
    viewport.playbackRate = 0;
    viewport.animationName = 'right';
    expect([viewport.duration, viewport.currentTime]).to.eql([900, 0]);
    viewport.clock.seek(100); // As if it had played that long.
    await nextPicture(viewport);
    expect(coverageOf(shownBy(viewport)).left).to.equal(16);
    expect(coverageOf(await viewport.snapshot()).left).to.equal(40);
    viewport.pause();
    await nextPicture(viewport);
    expect(coverageOf(shownBy(viewport)).left).to.equal(40);
  });

  it('fades from the last pose of a clip that has ended, and auto-rotate stays where it is', async () => {
    const file = glbOf((gltf) => {
      const node = gltf.shape({ positions: SQUARE.map((part) => part / 4) });
      gltf.clip('go', node, 'translation', [0, 2], [0, 0, 0, 0, 0.5, 0]);
      gltf.clip('stay', node, 'translation', [0, 9], [0, 0, 0, 0, 0, 0]);
    });
    const turning = 'auto-rotate rotation-per-second="20deg" loop="false" animation-crossfade-duration="400s"';
    const viewport = await viewportOf(file, `${HEAD_ON} ${turning}`);
    Object.assign(viewport, { currentTime: 2, rotationPerSecond: 0, playbackRate: 0.001 });
    await nextPicture(viewport);
    const before = shownBy(viewport);
    viewport.animationName = 'stay';
    await viewport.play();
    await nextPicture(viewport);
    expect(coverageOf(before).count).to.be.within(150, 230);
    expect(coverageOf(shownBy(viewport))).to.eql(coverageOf(before));
  });

  it('holds the last pose in exact frames too, when it does not loop', async () => {
    const file = glbOf((gltf) => gltf.clip('go', gltf.shape(), 'translation', [0, 2], [0, 0, 0, 1, 0, 0]));
    const viewport = await viewportOf(file, `${HEAD_ON} loop="false"`);
    expect(coverageOf(await viewport.snapshot({ time: 3 })).left).to.equal(32);
  });

  it('frames again when one node takes the place of another', async () => {
    const viewport = await viewportOf(undefined, '');
    for (const scale of [1, 50]) {
      viewport.scene.children[0]?.detach();
      viewport.scene.add(new Mesh({ geometry: new Geometry({ positions: SQUARE }), scale }));
      await nextPicture(viewport);
      expect(viewport.getDimensions().x).to.equal(2 * scale);
    }
  });

  it('counts the buffers of a .gltf in its progress, which ends at 1 for a file of unknown length too', async () => {
    const gltf = new GltfWriter();
    gltf.shape();
    const viewport = await viewportOf(undefined);
    const shares = [];
    viewport.addEventListener('progress', ({ detail }) => shares.push(detail.totalProgress));
    Object.assign(viewport, {
      files: [new File([gltf.binary], 'a.bin')],
      src: new File([gltf.text('a.bin')], 'a.gltf'),
    });
    await oneEvent(viewport, 'load');
    expect(shares.indexOf(1))
      .to.equal(shares.length - 1)
      .and.be.at.least(0);

    shares.length = 0;
    viewport.src = square;
    await oneEvent(viewport, 'load');
    expect(shares).to.eql([1]);
  });

  it('shows the last of several files that are given in a hurry, and nothing of the others', async () => {
    const viewport = await viewportOf(sides);
    viewport.src = KEEPER;
    await oneEvent(viewport, 'emptied');
    await viewport.updateComplete;
    viewport.src = square;
    expect(coverageOf(await viewport.snapshot()).count).to.equal(64 * 64);
    expect(viewport.scene.children).to.eql([viewport.model]);
    expect(viewport.duration).to.be.NaN;
  });

  const badFiles = [
    ['/no-such.glb', /"\/no-such\.glb": the server answered 404/],
    [new File(['<!doctype html><h1>Oops'], 'fox.glb'), /"fox\.glb": the server sent an HTML page/],
    [new File([square.slice(0, 200)], 'fox.glb'), /"fox\.glb": it is cut off after 200/],
  ];
  for (const [src, words] of badFiles) {
    it(`says ${words}, and recovers`, async () => {
      const viewport = await viewportOf(sides);
      viewport.src = src;
      const { error } = await oneEvent(viewport, 'error');
      expect(error.message).to.match(words);
      expect([viewport.state, partOf(viewport, 'error').textContent]).to.eql(['error', error.message]);
      expect(await rejectionOf(viewport.snapshot())).to.equal(error);

      viewport.src = square;
      await oneEvent(viewport, 'load');
      expect([viewport.state, partOf(viewport, 'error')]).to.eql(['ready', null]);
      expectClose(pixelOnPlane(shownBy(viewport), 0, 0), [255, 0, 0, 255]);
    });
  }

  const badAttributes = [
    ['camera-orbit', 'left 75deg', /camera-orbit must be two angles and a distance.*"left 75deg"/],
    ['camera-target', '1 2 3 4', /camera-target must be three lengths/],
    ['field-of-view', '200deg', /field-of-view must be a number/],
    ['key-direction', '0 0 0', /key-direction must be the way that the light travels/],
    ['key-color', 'ambre', /key-color must be a CSS colour.*"ambre"/],
    ['ambient', '0,5', /ambient must be .*decimal point/],
    ['sky', 'navy', /sky must be two or three colours/],
    ['fog', 'white 9 3', /The end of <rw-viewport> fog must be a number above 9/],
    ['bands', '1', /bands must be a whole number from 2/],
    ['quality', 'best', /quality must be "rich", "balanced" or "smooth"/],
    ['animation-name', 'run', /must be "left" or "right", but it is "run"/],
    ['variant-name', 'gold', /variants, of which it has none/],
    ['camera', 'wide', /camera must be a camera of the scene/],
  ];
  for (const [name, value, words] of badAttributes) {
    it(`names a wrong ${name}, and draws as if it were not there`, async () => {
      const viewport = await viewportOf(sides, '');
      const before = await viewport.snapshot();
      viewport.setAttribute(name, value);
      expect((await oneEvent(viewport, 'error')).error.message).to.match(words);
      expectClose(await viewport.snapshot(), before, 0);
      viewport.removeAttribute(name);
      await until(() => viewport.error === null);
    });
  }

  it('shows a model whose texture is missing, and names the file', async () => {
    const viewport = await viewportOf(
      glbOf((gltf) => gltf.shape({ material: unlit([1, 0, 0, 1], gltf.texture('fur.png')) })),
    );
    expect(viewport.state).to.equal('ready');
    expect(viewport.error.message).to.include('"fur.png"');
    expectClose(pixelOnPlane(shownBy(viewport), 0, 0), [255, 0, 0, 255]);
  });
});
