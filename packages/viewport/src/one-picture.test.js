import { expect, fixture } from '@open-wc/testing';
import * as fc from 'fast-check';
import { box, Geometry, Instances, loadModel, Material, Mesh, sphere } from 'renderwright/scene';
import { record } from 'renderwright/video';
import { glbOf, SQUARE } from '../../../test/support/gltf.js';
import { until } from '../../../test/support/page.js';
import {
  decodeSrgb,
  encodeSrgb,
  expectClose,
  largestDifference,
  pixelAt,
  shownBy,
} from '../../../test/support/pixels.js';
import { decode } from '../../../test/support/video.js';
import { HEAD_ON, nextPicture, pixelOnPlane, settled, viewportOf } from '../../../test/support/viewport.js';

const KEEPER = '/examples/episode/keeper.glb';
const ALBEDO = [0.8, 0.7, 0.6];
const wall = glbOf((gltf) => gltf.shape({ material: { pbrMetallicRoughness: { baseColorFactor: [...ALBEDO, 1] } } }));
const lightOf = (hex, energy) => hex.match(/\w\w/g).map((byte) => decodeSrgb(parseInt(byte, 16) / 255) * energy);

/** A square that slides across a backdrop in four seconds. */
const slider = glbOf((gltf) => {
  const material = { pbrMetallicRoughness: { baseColorFactor: [0.9, 0.3, 0.05, 1] } };
  const node = gltf.shape({ positions: SQUARE.map((part) => part * 0.3), material });
  gltf.clip('slide', node, 'translation', [0, 4], [-0.6, 0, 0, 0.6, 0, 0]);
});

describe('<rw-viewport> gives one picture:', () => {
  it('a pixel under the key, an amber pool and a blue pool is what the formula says', async () => {
    const pools = `
      <rw-pool position="25% 50% 0.8" color="#ffb040" range="75%" energy="0.5"></rw-pool>
      <rw-pool position="0.5 0.2 0.9" color="#4070ff" range="2" energy="0.4" attenuation="1.5"></rw-pool>
      <rw-pool position="0 0 1" color="red" hidden></rw-pool>`;
    const key = 'key-direction="0 -2 -1" key-color="#ffeedd" key-energy="0.4" ambient="0.05" bands="3" wrap="0.25"';
    const viewport = await viewportOf(wall, `${HEAD_ON} ${key}`, pools);
    const cel = (facing) => Math.round(((facing + 0.25) / 1.25) * 2) / 2;
    const lamps = [
      { at: [-0.5, 0, 0.8], light: lightOf('ffb040', 0.5), range: 0.75 * Math.hypot(2, 2), attenuation: 0 },
      { at: [0.5, 0.2, 0.9], light: lightOf('4070ff', 0.4), range: 2, attenuation: 1.5 },
    ];
    const expected = (x, y) =>
      ALBEDO.map((albedo, channel) => {
        let sum = 0.05 + lightOf('ffeedd', 0.4)[channel] * cel(1 / Math.sqrt(5));
        for (const { at, light, range, attenuation } of lamps) {
          const d = Math.hypot(at[0] - x, at[1] - y, at[2]);
          sum += light[channel] * cel(at[2] / d) * (1 - (d / range) ** 4) ** 2 * d ** -attenuation;
        }
        return encodeSrgb(albedo * sum) * 255;
      });
    for (const picture of [await viewport.snapshot(), shownBy(viewport)]) {
      for (const [column, row] of [
        [32, 32],
        [24, 28],
        [60, 30],
        [4, 60],
      ]) {
        const [x, y] = [(column + 0.5) / 32 - 1, 1 - (row + 0.5) / 32];
        expectClose(pixelAt(picture, column, row), [...expected(x, y), 255], 1, `${column}, ${row}`);
      }
    }
  });

  it('frame 100 of a recording, decoded by ffmpeg, is what the page shows at that time', async () => {
    const pool = '<rw-pool position="0 0 1" color="#4070ff" range="9" energy="0.3"></rw-pool>';
    const viewport = await viewportOf(slider, `${HEAD_ON} background="#27496d" outline="1"`, pool);
    Object.assign(viewport.style, { width: '160px', height: '160px' });
    const { blob } = await record({ source: viewport, fps: 30, duration: 3.5, bitrate: 2_000_000 });
    const {
      frames: [frame],
      warnings,
    } = await decode(blob, { only: [100] });
    expect(warnings).to.equal('');

    viewport.currentTime = 100 / 30;
    await nextPicture(viewport);
    for (const [x, y] of [
      [0.4, 0],
      [-0.6, 0],
      [0.4, 0.8],
    ]) {
      expectClose(pixelOnPlane(frame, x, y), pixelOnPlane(shownBy(viewport), x, y), 3);
    }
    expect(pixelOnPlane(frame, 0.4, 0)[0]).to.be.above(150);

    const { data } = await viewport.snapshot({ time: 100 / 30 });
    let squares = 0;
    for (let at = 0; at < data.length; at += 4) {
      squares +=
        [0.2126, 0.7152, 0.0722].reduce(
          (sum, share, channel) => sum + share * (data[at + channel] - frame.data[at + channel]),
          0,
        ) ** 2;
    }
    expect(10 * Math.log10(255 ** 2 / (squares / (data.length / 4)))).to.be.at.least(40);
  });

  it('frames drawn in shuffled order, by another element that plays, equal those drawn in sequence', async () => {
    const attributes = 'auto-rotate rotation-per-second="40deg" outline="1" shadows';
    const pool = '<rw-pool color="#ffb040"></rw-pool>';
    const times = Array.from({ length: 10 }, (_, index) => index * 0.23);
    const still = await viewportOf(KEEPER, `${attributes} animation-name="Walk"`, pool);
    const inOrder = [];
    for (const time of times) inOrder.push(await still.snapshot({ time }));
    expect(largestDifference(inOrder[0], inOrder[1])).to.be.above(50);

    const playing = await viewportOf(KEEPER, `${attributes} animation-name="Wave" autoplay`, pool);
    playing.animationName = 'Walk';
    const [order] = await fc.sample(fc.shuffledSubarray([...times.keys()], { minLength: times.length }), {
      seed: 3,
      numRuns: 1,
    });
    for (const index of order)
      expectClose(await playing.snapshot({ time: times[index] }), inOrder[index], 0, `frame ${index}`);
  });

  /** Each sets a scene up, and may draw `earlier()` frames on the way. */
  const SCRIPTS = {
    'that only a hook fills'({ scene }, hook) {
      const [ball, crate] = [sphere(), box()].map((geometry) => new Mesh({ geometry }));
      hook((time) => {
        scene.add(Object.assign(ball, { position: [time / 4, 0, 0] }));
        scene[time > 1 ? 'add' : 'remove'](crate);
      });
    },
    'that is empty at time 0'({ scene }, hook) {
      const crate = new Mesh({ geometry: box() });
      hook((time) => void scene.add(Object.assign(crate, { hidden: time < 0.2, rotation: [0, 0, time * 20] })));
    },
    async 'that the page adds to after hooks have moved and added nodes'({ scene }, hook, earlier) {
      const [ball, crate, late] = [sphere(), box(), box()].map((geometry) => new Mesh({ geometry }));
      scene.add(ball);
      hook((time) => {
        ball.position = [0, time - 1, 0];
        scene.add(Object.assign(crate, { position: [-time, 0, 0] }));
      });
      await earlier();
      scene.add(Object.assign(late, { position: [2, 0, 0] }));
    },
    async 'whose node the page moves later'({ scene }, hook, earlier) {
      const [ball, crate] = [sphere(), box()].map((geometry) => new Mesh({ geometry }));
      await scene.add(ball, crate);
      crate.position = [1, 0, 0];
      hook((time) => void (ball.position = [0, time / 4, 0]));
      await Promise.all([earlier(), new Promise((resolve) => setTimeout(resolve, 20))]);
      crate.position = [-1, 0, 0];
    },
    async 'that the page adds to while a frame waits for a pass'(viewport, hook, earlier) {
      const [ball, crate] = [sphere(), box()].map((geometry) => new Mesh({ geometry }));
      viewport.scene.add(ball);
      hook((time) => void (ball.position = [0, time / 4, 0]));
      const add = () => void viewport.scene.add(Object.assign(crate, { position: [2, 0, 0] }));
      viewport.append(Object.assign(document.createElement('div'), { allProblems: [], contribute: add }));
      if (!(await earlier())) add();
    },
    'whose src a hook sets'(viewport, hook) {
      hook(() => void (viewport.src = slider));
    },
  };
  for (const [title, script] of Object.entries(SCRIPTS)) {
    it(`a scene ${title} is framed alike whichever frame comes first`, async () => {
      const pictures = async (times, earlierTime) => {
        const viewport = await fixture(
          '<rw-viewport hidden shadow-intensity="1"><rw-pool position="90% 90% 90%"></rw-pool></rw-viewport>',
        );
        const at = (time) => viewport.snapshot({ width: 48, height: 48, time });
        await script(viewport, viewport.onFrame.bind(viewport), () => earlierTime && at(earlierTime));
        const drawn = {};
        for (const time of times) drawn[time] = await at(time);
        return drawn;
      };
      const [whole, apart] = [await pictures([0, 0.5, 2]), await pictures([2, 0.5, 0], 3)];
      expect(largestDifference(whole[0.5], whole[2])).to.be.above(50);
      for (const time in whole) expectClose(apart[time], whole[time], 0, `at ${time} s`);
    });
  }

  it('a scene that the page fills bit by bit is framed alike, whether or not it was drawn on the way', async () => {
    const pictureOf = async (isDrawn) => {
      const viewport = await fixture('<rw-viewport hidden></rw-viewport>');
      const instances = new Instances({ positions: [0, 0, 0, 4, 0, 0], count: 0 });
      viewport.scene.add(new Mesh({ geometry: box(), instances }));
      for (const count of [1, 2]) {
        await (isDrawn ? viewport.snapshot({ width: 8 }) : new Promise((resolve) => setTimeout(resolve, 20)));
        instances.count = count;
      }
      return viewport.snapshot({ width: 48 });
    };
    expectClose(await pictureOf(true), await pictureOf(false), 0);
  });

  it('a character is framed alike, whether it was moved in the task that adds a thing or before', async () => {
    const pictureOf = async (waits) => {
      const viewport = await fixture('<rw-viewport hidden></rw-viewport>');
      const { positions, indices } = sphere();
      const geometry = new Geometry({ positions, indices, morphs: [{ positions }] });
      const hero = new Mesh({ geometry, weights: [2] });
      viewport.scene.add(hero);
      await viewport.snapshot({ width: 8 });
      hero.position = [0.1, 0, 0];
      if (waits) await viewport.snapshot({ width: 8 });
      viewport.scene.add(new Mesh({ geometry: box() }));
      return viewport.snapshot({ width: 48 });
    };
    expectClose(await pictureOf(true), await pictureOf(false), 0);
  });

  it('a character that the page moves is not posed again on the CPU', async () => {
    const viewport = await fixture('<rw-viewport hidden></rw-viewport>');
    const { positions, indices } = box();
    const geometry = new Geometry({ positions, indices, morphs: [{ positions }] });
    const hero = new Mesh({ geometry, weights: [0.5] });
    let poses = 0;
    geometry.positions.slice = () => (poses++, Float32Array.from(positions));
    viewport.scene.add(hero);
    await viewport.snapshot({ width: 8 });
    expect(poses).to.equal(1);
    hero.position = [1, 0, 0];
    await viewport.snapshot({ width: 8 });
    expect(poses).to.equal(1);
  });

  it('a weighted pose of a frame that failed is not in the next', async () => {
    const viewport = await viewportOf(undefined, HEAD_ON);
    const keeper = await loadModel(KEEPER);
    viewport.scene.add(keeper);
    viewport.hidden = true;
    viewport.onFrame((time) => {
      keeper.pose(time > 1 ? 'Wave' : 'Walk', time, 0.5);
      if (time > 1) throw new Error('Too late');
    });
    const before = await viewport.snapshot({ time: 0.2 });
    await viewport.snapshot({ time: 1.5 }).catch(() => {});
    expectClose(await viewport.snapshot({ time: 0.2 }), before, 0);
  });

  it("the ground shadow's floor stays where the scene was framed, and sinks only under what goes lower", async () => {
    const view = 'camera-orbit="0deg 60deg 9m" camera-target="0 0 0" key-direction="0 -1 0" shadow-intensity="1"';
    const viewport = await fixture(`<rw-viewport hidden ${view}></rw-viewport>`);
    const tile = new Mesh({ geometry: box({ height: 0.01 }), material: new Material({ unlit: true }) });
    viewport.scene.add(tile);
    viewport.onFrame((time) => void (tile.position = [0, time ? 1.5 : -1.5, 0]));
    const shadowRows = async (time) => {
      const picture = await viewport.snapshot({ width: 64, height: 64, time });
      const isShadow = ([red, , , alpha]) => Math.abs(alpha - 0.4 * 255) < 20 && red < 30;
      return [...Array(64).keys()].filter((row) => isShadow(pixelAt(picture, 32, row)));
    };
    // The target is on the floor, under the tile's middle, and a metre of floor is 64 cos 60° / (18 tan 15°) rows.
    const lifted = await shadowRows(1);
    expectClose([lifted[0], lifted.at(-1) + 1], [32 - 3.3, 32 + 3.3], 1);
    expect(await shadowRows(0)).to.deep.equal([]);
    expect(await shadowRows(1)).to.deep.equal(lifted);
  });

  it('two viewports with different pools, one playing while the other records, leave each other alone', async () => {
    const withPool = (color, more) =>
      viewportOf(
        slider,
        `${HEAD_ON} key-energy="0" background="black" ${more}`,
        `<rw-pool position="0 0 2" range="9" color="${color}"></rw-pool>`,
      );
    const recorded = await withPool('red', '');
    const options = { source: recorded, fps: 10, duration: 1 };
    const alone = await decode((await record(options)).blob);

    const player = await withPool('lime', 'autoplay');
    const before = await player.snapshot({ time: 2 });
    const shown = [];
    recorded.onFrame(async (_, { exact }) => {
      if (!exact) return;
      await nextPicture(player);
      shown.push([shownBy(player), player.currentTime]);
    });
    const together = await decode((await record(options)).blob);

    expect(together.frames).to.have.length(10);
    for (const [index, frame] of together.frames.entries()) expectClose(frame, alone.frames[index], 0);
    expect(new Set(shown.map(([, time]) => time)).size).to.equal(10);
    for (const [{ data }] of shown) {
      const brightest = (channel) => Math.max(...data.filter((_, at) => at % 4 === channel));
      expectClose([0, 1, 2].map(brightest), pixelOnPlane(before, 0, 0).slice(0, 3), 2);
    }
    expect(recorded.paused).to.equal(true);
    expect(recorded.currentTime).to.equal(0);
  });

  it('what a hook sets shows in its own frame, and leaves the clock alone', async () => {
    const viewport = await viewportOf(KEEPER, '');
    const plain = await viewportOf(KEEPER, 'animation-name="Wave" camera-orbit="60deg"');
    viewport.currentTime = 0.6;
    viewport.onFrame((time) => {
      viewport.animationName = time < 0.5 ? 'Idle' : 'Wave';
      viewport.cameraOrbit = `${time * 100}deg`;
    });
    const { frames } = viewport.stats;
    await until(() => viewport.stats.frames > frames);
    expectClose(shownBy(viewport), await plain.snapshot({ time: 0.6 }));
    expect(viewport.currentTime).to.equal(0.6);
    await settled(viewport);
  });
});
