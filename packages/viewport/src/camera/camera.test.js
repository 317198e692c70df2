import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Camera, SceneNode } from 'renderwright/scene';
import { glbOf, SQUARE } from '../../../../test/support/gltf.js';
import { frames, until } from '../../../../test/support/page.js';
import { expectClose, largestDifference, shownBy } from '../../../../test/support/pixels.js';
import { coverageOf, HEAD_ON, nextPicture, settled, viewportOf } from '../../../../test/support/viewport.js';

const tile = glbOf((gltf) =>
  gltf.shape({ positions: SQUARE.map((part) => part / 4), material: { doubleSided: true } }),
);
const steerable = (more = '') => viewportOf(tile, `${more} ${HEAD_ON} camera-controls`);

/** The goal of the orbit, with angles in degrees, and then its target. */
function standOf(viewport) {
  viewport.jumpCameraToGoal();
  const { theta, phi, radius } = viewport.getCameraOrbit();
  return [(theta * 180) / Math.PI, (phi * 180) / Math.PI, radius, ...Object.values(viewport.getCameraTarget())];
}

/** Each finger is `[x, y]` where it starts, followed by where it ends. */
function drag(viewport, fingers, more = {}) {
  const send = (type, from) =>
    fingers.forEach((finger, pointerId) => {
      const [clientX, clientY] = finger.slice(from);
      viewport.dispatchEvent(new PointerEvent(type, { pointerId, clientX, clientY, buttons: 1, ...more }));
    });
  send('pointerdown', 0);
  send('pointermove', 2);
  send('pointerup', 2);
}

describe('The camera', () => {
  it('reads camera-orbit in any of its units, and gives it back as text', async () => {
    const viewport = await viewportOf(tile, '');
    const fits = Math.hypot(0.25, 0.25) / Math.sin(Math.PI / 12);
    const typed = {
      '': [0, 75, fits * 1.05],
      '45deg 55deg 2.5m': [45, 55, 2.5],
      [` -${Math.PI}rad  auto  250CM `]: [-180, 75, 2.5],
      '30, 10, 200%': [30, 10, fits * 2],
      '0.25turn': [90, 75, fits * 1.05],
    };
    for (const [text, expected] of Object.entries(typed)) {
      viewport.setAttribute('camera-orbit', text);
      expectClose(standOf(viewport).slice(0, 3), expected, 1e-6, text);
      viewport.cameraOrbit = String(viewport.getCameraOrbit());
      expectClose(standOf(viewport).slice(0, 3), expected, 1e-6, text);
    }
  });

  it('stands where the angles say: to the right for theta, and above for a small phi', async () => {
    const marker = glbOf((gltf) => gltf.shape({ scale: [0.1, 0.1, 0.1], translation: [0, 0, 0.5] }));
    const viewport = await viewportOf(marker, HEAD_ON);
    viewport.cameraOrbit = '30deg 90deg 1m';
    expect(coverageOf(await viewport.snapshot()).right).to.be.below(32);
    viewport.cameraOrbit = '0deg 60deg 1m';
    expect(coverageOf(await viewport.snapshot()).top).to.be.above(32);
  });

  it('orbits with a drag, glides there, and says who moved it', async () => {
    const viewport = await steerable();
    drag(viewport, [[30, 30, 38, 34]]);
    expect((await oneEvent(viewport, 'camera-change')).detail.source).to.equal('user-interaction');
    await settled(viewport);
    expectClose(standOf(viewport), [-45, 67.5, 1, 0, 0, 0], 1e-6);
    viewport.cameraOrbit = '10deg 80deg 1m';
    expect((await oneEvent(viewport, 'camera-change')).detail.source).to.equal('none');
    expectClose(standOf(viewport), [10, 80, 1, 0, 0, 0], 1e-6);

    drag(viewport, [[30, 30, 38, 34]]);
    viewport.cameraOrbit = '10deg 80deg 1m';
    expectClose(standOf(viewport), [10, 80, 1, 0, 0, 0], 1e-6, 'The same value again');
  });

  it('glides home the short way, however often the visitor has circled', async () => {
    const viewport = await steerable();
    drag(viewport, [[0, 0, 64 * 3 + 8, 0]]);
    await settled(viewport);
    viewport.jumpCameraToGoal();
    await nextPicture(viewport);
    viewport.cameraOrbit = '0deg 90deg 1m';
    expectClose([viewport.getCameraOrbit().theta], [-Math.PI / 4], 1e-6);
  });

  it('is drawn again when one that is outside the scene is moved', async () => {
    const viewport = await viewportOf(tile);
    const camera = new Camera({ position: [0, 0, 1], fieldOfView: 90 });
    const rig = new SceneNode({ children: [camera] });
    viewport.camera = camera;
    await nextPicture(viewport);
    await frames(3);
    rig.position = [0.5, 0, 0];
    await until(() => coverageOf(shownBy(viewport)).left === 8);
  });

  it('pans so that the model stays under the pointer, and zooms with a pinch', async () => {
    const viewport = await steerable();
    drag(viewport, [[30, 30, 38, 26]], { buttons: 2 });
    expect(coverageOf(await viewport.snapshot())).to.include({ left: 32, top: 20 });
    drag(viewport, [
      [22, 30, 12, 30],
      [42, 30, 52, 30],
    ]);
    expectClose([standOf(viewport)[2]], [0.5], 1e-6);
  });

  it('keeps to its limits, and to what is disabled', async () => {
    const viewport = await steerable('min-camera-orbit="-20deg auto 0.8m" max-camera-orbit="auto 100deg" disable-pan');
    drag(viewport, [[0, 0, 60, 60]]);
    drag(viewport, [
      [22, 30, 0, 30],
      [42, 30, 90, 30],
    ]);
    expectClose(standOf(viewport), [-20, 22.5, 0.8, 0, 0, 0], 1e-6);
    viewport.disableZoom = true;
    drag(viewport, [
      [0, 30, 22, 30],
      [90, 30, 42, 30],
    ]);
    drag(viewport, [[0, 60, 0, 0]]);
    expectClose(standOf(viewport), [-20, 100, 0.8, 0, 0, 0], 1e-6);
  });

  it('answers to keys, with a role that lets a screen reader pass them on', async () => {
    const viewport = await steerable('alt="A tile"');
    viewport.focus();
    expect(viewport.shadowRoot.activeElement.getAttribute('role')).to.equal('application');
    expect(viewport.shadowRoot.activeElement.getAttribute('aria-label')).to.match(/^A tile\. Arrow keys/);
    for (const press of ['ArrowRight', 'ArrowRight', 'ArrowUp', 'PageDown']) await sendKeys({ press });
    expectClose(standOf(viewport), [30, 75, 1.15, 0, 0, 0], 1e-6);
    await sendKeys({ press: 'Home' });
    expectClose(standOf(viewport), [0, 90, 1, 0, 0, 0], 1e-6);
  });

  it('ignores the visitor without camera-controls, and while a recording holds it', async () => {
    const [plain, held] = [await viewportOf(tile), await steerable()];
    const release = held.hold();
    for (const viewport of [plain, held]) {
      drag(viewport, [[0, 0, 20, 20]]);
      expectClose(standOf(viewport), [0, 90, 1, 0, 0, 0], 1e-6);
    }
    release();
  });

  it('auto-rotates on a paused screen, and by the time alone in an exact frame', async () => {
    const viewport = await viewportOf(tile, `${HEAD_ON} auto-rotate rotation-per-second="30deg"`);
    const first = shownBy(viewport);
    await until(() => largestDifference(first, shownBy(viewport)) > 100);
    expect(viewport.paused).to.equal(true);
    const turned = await viewportOf(tile, `camera-orbit="-60deg 90deg 1m" ${HEAD_ON}`);
    expectClose(await viewport.snapshot({ time: 2 }), await turned.snapshot());

    viewport.autoRotateDelay = 1e6;
    viewport.cameraControls = true;
    drag(viewport, [[0, 0, 0, 0]]);
    viewport.currentTime = 2;
    await nextPicture(viewport);
    expectClose(shownBy(viewport), await turned.snapshot());

    await nextPicture(Object.assign(viewport, { rotationPerSecond: 'auto' }));
    expect(viewport.error).to.equal(null);
    expectClose(shownBy(viewport), await turned.snapshot(), 1, 'It should stay where it has turned to');

    await nextPicture(Object.assign(viewport, { autoRotate: false, interpolationDecay: 1e9 }));
    expectClose(shownBy(viewport), await turned.snapshot(), 1, 'It should glide, and not jump');
    expectClose(await viewport.snapshot(), await (await viewportOf(tile, HEAD_ON)).snapshot());
  });
});
