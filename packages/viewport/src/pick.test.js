import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { Geometry, Instances, Mesh } from 'renderwright/viewport';
import { glbOf, SQUARE } from '../../../test/support/gltf.js';
import { until } from '../../../test/support/page.js';
import { expectClose, pixelAt } from '../../../test/support/pixels.js';
import { HEAD_ON, nextPicture, viewportOf } from '../../../test/support/viewport.js';

/** `x` and `y` are shares of the element, from its top left. */
function pickAt(viewport, x, y) {
  const { left, top, width, height } = viewport.getBoundingClientRect();
  return viewport.pick(left + x * width, top + y * height);
}

describe('pick()', () => {
  it('gives the nearest surface with its instance, also under a CSS transform', async () => {
    const viewport = await viewportOf(glbOf((gltf) => gltf.shape({ name: 'wall' })));
    const instances = new Instances({ positions: [0, -2, 0, 2, 2, 0] });
    const tiles = new Mesh({
      geometry: new Geometry({ positions: SQUARE }),
      instances,
      scale: 0.1,
      position: [0, 0, 0.5],
    });
    viewport.scene.add(tiles);
    viewport.style.transform = 'translate(30px, 40px) scale(2)';

    const near = pickAt(viewport, 0.7, 0.3);
    expect(near).to.include({ mesh: tiles, instance: 1 });
    expectClose([...near.position, ...near.normal], [0.2, 0.2, 0.5, 0, 0, 1], 1e-5);
    tiles.maxDistance = 0.55;
    expect(pickAt(viewport, 0.5, 0.7).mesh).to.equal(tiles);
    const far = pickAt(viewport, 0.7, 0.3);
    expect(far.mesh.name).to.equal('wall');
    expectClose(far.position, [0.4, 0.4, 0], 1e-5);
    expect(pickAt(viewport, 1.2, 0.5)).to.equal(null);
  });

  it('hits a skinned model in its pose exactly where the picture has it', async () => {
    const viewport = await viewportOf(
      '/examples/episode/keeper.glb',
      'animation-name="Wave" camera-orbit="30deg 80deg 90%"',
    );
    viewport.currentTime = 0.4;
    await nextPicture(viewport);
    viewport.antialias = 'none';
    const picture = await viewport.snapshot();
    const pixels = await fc.sample(fc.noBias(fc.tuple(fc.nat(63), fc.nat(63))), { seed: 2, numRuns: 300 });
    const drawn = pixels.map(([x, y]) => pixelAt(picture, x, y)[3] > 0);
    const wrong = pixels.filter(
      ([x, y], at) => drawn[at] !== (pickAt(viewport, (x + 0.5) / 64, (y + 0.5) / 64) !== null),
    );
    expect(drawn.filter(Boolean).length).to.be.above(50);
    expect(wrong.length).to.be.at.most(1);
  });
});

describe('A hotspot', () => {
  const moving = glbOf((gltf) =>
    gltf.clip('rise', gltf.shape({ name: 'lift' }), 'translation', [0, 2], [0, 0, 0, 0, 1, 0]),
  );
  const hotspot = (data) =>
    `<button slot="hotspot-a" style="display: block; width: 10px; height: 10px" ${data}></button>`;
  function placeOf(viewport) {
    const [outer, inner] = [viewport, viewport.firstElementChild].map((each) => each.getBoundingClientRect());
    return [inner.x + inner.width / 2 - outer.x, inner.y + inner.height / 2 - outer.y];
  }

  it('stays over its point, and follows its node', async () => {
    const viewport = await viewportOf(moving, HEAD_ON, hotspot('data-position="50cm 0m 0m" data-node="lift"'));
    expectClose(placeOf(viewport), [48, 32], 0.1);
    viewport.currentTime = 1;
    await nextPicture(viewport);
    expectClose(placeOf(viewport), [48, 16], 0.1);
    viewport.firstElementChild.dataset.position = '-0.5 0 0';
    await until(() => Math.round(placeOf(viewport)[0]) === 16);
  });

  it('and pick() follow the picture inside a border and padding', async () => {
    const viewport = await viewportOf(moving, HEAD_ON, hotspot('data-position="0.5 0.5 0"'));
    Object.assign(viewport.style, { border: '2px solid', padding: '10px 0 0 30px' });
    await nextPicture(viewport);
    expectClose(placeOf(viewport), [32 + 48, 12 + 16], 0.1);
    const { x, y } = viewport.getBoundingClientRect();
    expectClose(viewport.pick(x + 32 + 48, y + 12 + 16).position, [0.5, 0.5, 0], 1e-5);
  });

  it('says when it faces away, and names a wrong position', async () => {
    const data = 'data-position="0 0 0" data-normal="0 0 1" data-visibility-attribute="visible"';
    const viewport = await viewportOf(moving, HEAD_ON, hotspot(data));
    const button = viewport.firstElementChild;
    expect(button.hasAttribute('data-visible')).to.equal(true);
    viewport.cameraOrbit = '180deg';
    await until(() => !button.hasAttribute('data-visible'));
    button.style.setProperty('--min-hotspot-opacity', 0.125);
    await until(() => getComputedStyle(button).opacity === '0.125');
    button.dataset.position = 'top';
    await until(() => viewport.error);
    expect(viewport.error.message).to.include('The data-position of "hotspot-a"');
    Object.assign(button.dataset, { position: '', surface: '0 0 1 2 3 0.3 0.3 0.4' });
    await until(() => viewport.error?.message.includes('data-surface'));
  });
});
