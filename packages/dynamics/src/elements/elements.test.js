import { expect, fixture } from '@open-wc/testing';
import 'renderwright/dynamics';
import 'renderwright/pathtrace';
import { box, Mesh, Volume } from 'renderwright/scene';
import { record } from 'renderwright/video';
import { frames, loseContext, until } from '../../../../test/support/page.js';
import { largestDifference, pixelAt, rejectionOf } from '../../../../test/support/pixels.js';
import { coverageOf, settled } from '../../../../test/support/viewport.js';

const SMALL = 'resolution="14" warmup="0.5"';
const COUPLED = `<rw-smoke ${SMALL} glow="1"></rw-smoke><rw-cloth columns="9" warmup="0" height="0.8"></rw-cloth>`;

const viewportWith = (children, attributes = '') =>
  fixture(`<rw-viewport ${attributes} background="navy" style="width: 64px; height: 64px">${children}</rw-viewport>`);

function stateOf(viewport) {
  const { volume } = viewport.querySelector('rw-smoke');
  return [...volume.density, ...volume.temperature, ...viewport.querySelector('rw-cloth').mesh.geometry.positions];
}

async function frameAt(viewport, time) {
  const picture = await viewport.snapshot({ time });
  return { picture, state: stateOf(viewport) };
}

describe('<rw-smoke> and <rw-cloth>', () => {
  const RealWorker = Worker;
  afterEach(() => (globalThis.Worker = RealWorker));

  it('alone, with no attributes, show a framed plume that stands out from a white page and a dark one', async () => {
    const viewport = await fixture('<rw-viewport hidden><rw-smoke></rw-smoke></rw-viewport>');
    const picture = await viewport.snapshot({ width: 160, height: 90 });
    const { left, top, right, bottom } = coverageOf(picture);
    expect(bottom - top).to.be.within(45, 88);
    expect([top > 0, bottom < 90, left < 80, right > 80]).to.eql([true, true, true, true]);
    const [grey, , , alpha] = pixelAt(picture, 80, 50);
    expect(alpha).to.be.above(230);
    expect(grey).to.be.within(110, 215);
    expect(pixelAt(picture, 5, 45)[3]).to.equal(0);
    expect(viewport.querySelector('rw-smoke').volume.cells).to.eql([48, 48, 48]);
  });

  it('burn orange with `fire`, and light what is near', async () => {
    const viewport = await viewportWith(
      `<rw-smoke fire resolution="20" warmup="1"></rw-smoke>`,
      'background="black" ambient="0" key-energy="0"',
    );
    viewport.scene.add(new Mesh({ geometry: box({ width: 2, height: 0.02 }) }));
    const reds = async () =>
      (await viewport.snapshot()).data.filter((red, at, data) => at % 4 === 0 && red > data[at + 2] + 50).length;
    const lit = await reds();
    viewport.querySelector('rw-smoke').light = 0;
    const unlit = await reds();
    expect(unlit).to.be.above(40);
    expect(lit).to.be.above(unlit + 100);
  });

  it('come to one state by playing, by seeking back, and at the start of a range', async () => {
    const unseen = await viewportWith(COUPLED, 'hidden');
    const fresh = await frameAt(unseen, 1);

    const viewport = await viewportWith(COUPLED);
    await viewport.play();
    await until(() => viewport.currentTime > 0.3 && viewport.stats.frames > 3);
    viewport.pause();
    for (const time of [1, 2, 1]) {
      viewport.currentTime = time;
      // The screen alone gets there, with no exact frame to wait for it.
      await until(() => (largestDifference(stateOf(viewport), fresh.state) === 0) === (time === 1));
      if (time === 2) await settled(viewport);
    }
    expect(largestDifference((await frameAt(viewport, 1)).picture, fresh.picture)).to.equal(0);

    for (const [fps, range] of [
      [24, [24, 25]],
      [10, [0, 11]],
    ]) {
      const source = await viewportWith(COUPLED, 'hidden');
      await record({ source, fps, duration: 2, range, format: 'png', width: 16, height: 16 });
      expect(largestDifference(stateOf(source), fresh.state), `at ${fps} fps`).to.equal(0);
    }
    expect(largestDifference((await frameAt(unseen, 1.04)).state, fresh.state), 'The next step').to.be.above(0);
  });

  it('work in one worker, one request at a time, and end it when they leave', async () => {
    const seen = { started: 0, ended: 0, open: 0, most: 0 };
    globalThis.Worker = class extends RealWorker {
      id = seen.started++;
      postMessage(question, [port]) {
        seen.most = Math.max(seen.most, ++seen.open);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => port.postMessage(data, void seen.open--);
        super.postMessage(question, [port2]);
      }
      terminate() {
        super.terminate(seen.ended++);
      }
    };
    const viewport = await viewportWith(COUPLED, 'autoplay');
    await Promise.all([3, 0, 1].map((time) => viewport.snapshot({ time })));
    await until(() => viewport.stats.stages.simulation > 0);
    expect(seen).to.include({ started: 1, ended: 0, most: 1 });
    viewport.remove();
    await until(() => seen.ended === 1);
  });

  it('give the same frame where workers are refused', async () => {
    const expected = await frameAt(await viewportWith(COUPLED, 'hidden'), 0.5);
    globalThis.Worker = class extends RealWorker {
      constructor() {
        super('data:text/javascript,throw 1');
      }
    };
    const { state } = await frameAt(await viewportWith(COUPLED, 'hidden'), 0.5);
    expect(largestDifference(state, expected.state)).to.equal(0);
  });

  it('draw nothing more once a paused screen has caught up', async () => {
    const viewport = await viewportWith(COUPLED);
    await until(() => viewport.stats.frames > 0);
    await settled(viewport);
    await until(async () => {
      const drawn = viewport.stats.frames;
      await frames(10);
      return viewport.stats.frames === drawn;
    });
  });

  it('show a setting, even from a hook, as if it had always been so', async () => {
    const viewport = await viewportWith(COUPLED, 'hidden');
    await viewport.snapshot({ time: 1 });
    const smoke = viewport.querySelector('rw-smoke');
    smoke.size = '300cm × 2m';
    viewport.onFrame(() => void Object.assign(smoke, { wind: '1, 0, 0', shading: 'Cel' }));
    const written = await viewportWith(
      COUPLED.replace('glow', 'size="3 2 3" wind="1 0 0" shading="cel" glow'),
      'hidden',
    );
    const [changed, expected] = [await frameAt(viewport, 1), await frameAt(written, 1)];
    expect(largestDifference(changed.state, expected.state)).to.equal(0);
    expect(largestDifference(changed.picture, expected.picture)).to.equal(0);
  });

  it('follow their emitters and obstacles, and leave the scene when hidden or removed', async () => {
    const viewport = document.createElement('rw-viewport');
    viewport.innerHTML = `<rw-smoke ${SMALL}><rw-emitter position="0.6 0.2 0"></rw-emitter></rw-smoke><rw-obstacle hidden></rw-obstacle>`;
    const [smoke, emitter, obstacle] = viewport.querySelectorAll('*');
    const cover = async () => coverageOf(await viewport.snapshot({ width: 64, height: 64 }));
    expect((await cover()).left).to.be.above(34);
    emitter.hidden = true;
    expect((await cover()).count).to.equal(0);
    obstacle.hidden = false;
    smoke.remove();
    expect((await cover()).count).to.be.above(1000);
    obstacle.hidden = true;
    await cover();
    expect(viewport.scene.children).to.eql([]);
  });

  it('are framed alike, whenever a mesh was added and whatever a hook has done with it', async () => {
    const withMesh = (viewport) => {
      const mesh = new Mesh({ geometry: box({ width: 0.3 }) });
      viewport.scene.add(mesh);
      viewport.onFrame((time) => void (mesh.position = [time * 3, 0, 0]));
      return viewport;
    };
    const expected = await withMesh(await viewportWith(COUPLED, 'hidden')).snapshot({ time: 0 });
    const viewport = await viewportWith(COUPLED, 'hidden');
    await viewport.snapshot({ time: 1 });
    expect(largestDifference(await withMesh(viewport).snapshot({ time: 0 }), expected)).to.equal(0);

    for (const hidden of [true, false]) {
      await viewport.snapshot({ time: 1 });
      for (const tag of viewport.children) tag.hidden = hidden;
    }
    expect(largestDifference(await viewport.snapshot({ time: 0 }), expected)).to.equal(0);
  });

  it('leave the very frame in which a hook hides them, and the camera stays', async () => {
    const viewport = await viewportWith(COUPLED, 'hidden');
    const [before, { y }] = [await viewport.snapshot({ time: 0 }), viewport.getDimensions()];
    viewport.onFrame((time) => viewport.querySelectorAll('*').forEach((tag, at) => (tag.hidden = time > at)));
    const { data } = await viewport.snapshot({ time: 2 });
    expect(new Set(new Uint32Array(data.buffer)).size).to.equal(1);
    await viewport.snapshot({ time: 0.5 });
    expect(viewport.getDimensions().y).to.equal(y);
    expect(largestDifference(await viewport.snapshot({ time: 0 }), before)).to.equal(0);
  });

  it('finish a frame that waits as it began, and show a change in the next', async () => {
    const viewport = await viewportWith(COUPLED, 'hidden');
    const expected = await (await viewportWith(COUPLED, 'hidden')).snapshot({ time: 2 });
    const smoke = viewport.querySelector('rw-smoke');
    const stop = viewport.onFrame(() => void setTimeout(() => (smoke.size = 4)));
    expect(largestDifference(await viewport.snapshot({ time: 2 }), expected)).to.equal(0);
    stop();
    await until(() => smoke.size === 4);
    const written = await viewportWith(COUPLED.replace('glow', 'size="4" glow'), 'hidden');
    expect(largestDifference(await viewport.snapshot({ time: 0 }), await written.snapshot({ time: 0 }))).to.equal(0);
  });

  it('leave other volumes to a volume pass that the page puts after them', async () => {
    const pictureWith = async (children) => {
      const viewport = await viewportWith(children, 'hidden');
      viewport.scene.add(new Volume({ cells: [1, 1, 1], density: [1], position: [0, 1, 1] }));
      return viewport.snapshot();
    };
    const pass = '<rw-pass name="volume" shading="voxel" voxels="4"></rw-pass>';
    const expected = await pictureWith(pass + COUPLED);
    expect(largestDifference(await pictureWith(COUPLED + pass), expected)).to.equal(0);
    expect(largestDifference(await pictureWith(COUPLED), expected)).to.be.above(50);
  });

  it('keep a cloth as fine far from the origin', async () => {
    const shapeAt = async (x) => {
      const viewport = await viewportWith(
        `<rw-cloth columns="9" warmup="0.2" position="${x} 0 0"></rw-cloth>`,
        'hidden',
      );
      await viewport.snapshot();
      const { geometry, worldPosition } = viewport.firstChild.mesh;
      return geometry.positions.map((part, at) => part + (worldPosition[at % 3] - (at % 3 ? 0 : x)));
    };
    expect(largestDifference(await shapeAt(90_000), await shapeAt(0))).to.be.below(1e-5);
  });

  for (const [title, pass] of [
    ['in cel', ''],
    ['path traced', '<rw-pass name="pathtrace" samples="1" bounces="1" denoise="false"></rw-pass>'],
  ])
    it(`give one picture ${title}, after other frames, beside another viewport and after a lost context`, async () => {
      const [first, second] = [
        await viewportWith(COUPLED + pass, 'hidden'),
        await viewportWith(COUPLED + pass, 'hidden'),
      ];
      const [expected, later] = await Promise.all([first.snapshot({ time: 0.2 }), second.snapshot({ time: 1 })]);
      expect(largestDifference(later, expected)).to.be.above(50);
      expect(largestDifference(await second.snapshot({ time: 0.2 }), expected)).to.equal(0);
      await loseContext();
      expect(largestDifference(await second.snapshot({ time: 0.2 }), expected)).to.equal(0);
    });

  it('say what is wrong, and recover', async () => {
    const viewport = await viewportWith(`<rw-smoke ${SMALL}><rw-emitter radius="wide"></rw-emitter></rw-smoke>`);
    const emitter = viewport.querySelector('rw-emitter');
    await until(() => viewport.error?.message.startsWith('<rw-emitter> radius must be a number'));
    emitter.radius = '20cm';
    await until(() => viewport.error === null);
    emitter.position = '9 0 0';
    await until(() => viewport.error?.message.includes("must be in its smoke's box"));
    emitter.position = undefined;
    await until(() => viewport.error === null);
    expect((await rejectionOf(viewport.snapshot({ time: 1e5 }))).message).to.include('an hour at most');

    const stray = await fixture('<div><rw-cloth></rw-cloth></div>');
    await until(() => stray.firstChild.error?.message.includes('Put it inside an <rw-viewport>'));
  });
});
