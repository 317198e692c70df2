import { expect } from '@open-wc/testing';
import { volumePass } from 'renderwright/dynamics';
import { box, Material, Mesh, plane, Pool, Scene, Volume, volumeGlow } from 'renderwright/scene';
import { cameraAt, celSource, flatCamera } from '../../../../test/support/cel.js';
import { decodeSrgb, largestDifference, pictureOf, pixelAt } from '../../../../test/support/pixels.js';

const DARK = { background: 'black', key: { energy: 0 }, ambient: [0, 0, 0], look: { antialias: 'none' } };

function slab({ density = 1, temperature = 0, cells = [8, 8, 8], ...options }) {
  const volume = new Volume({ cells, ...options });
  volume.density.fill(density);
  volume.temperature.fill(temperature);
  return volume;
}

const draw = (children, options, params, before = []) =>
  pictureOf(
    celSource(new Scene({ children }), { camera: flatCamera(), ...DARK, ...options }, [
      ...before,
      { pass: volumePass, params },
    ]),
    {
      width: 96,
      height: 96,
    },
  );
const lightAt = (picture, x = 48, y = 48) => pixelAt(picture, x, y).map((level) => decodeSrgb(level / 255));
const expectNear = (actual, expected, share) => expect(actual).to.be.closeTo(expected, expected * share);

describe('the volume pass', () => {
  for (const steps of [10, 32, 128])
    it(`gives a glowing slab's closed form within 2% at ${steps} steps`, async () => {
      for (const extinction of [0, 0.5, 4, 40]) {
        const emission = 0.8 * Math.max(extinction, 1);
        const picture = await draw([slab({ temperature: 1, color: 'black', extinction, emission })], {}, { steps });
        const path = extinction && (1 - Math.exp(-extinction)) / extinction;
        for (const channel of [0, 1])
          expectNear(lightAt(picture)[channel], emission * volumeGlow(1)[channel] * (path || 1), 0.02);
      }
    });

  it('dims what is behind it by Beer’s law, at any scale and turn', async () => {
    const turned = slab({ color: 'black', extinction: 0.6, size: [3, 1, 1], scale: 0.5, rotation: [0, 90, 0] });
    expectNear(lightAt(await draw([turned], { background: 'white' }))[0], Math.exp(-0.9), 0.02);
  });

  it('takes densities in any unit, and NaN as a gap', async () => {
    for (const density of [1e-6, 0.001, 1e6]) {
      const volume = slab({ color: 'black', density, extinction: 1 / density });
      // Behind the middle of the picture, half of the way is empty.
      volume.density.fill(NaN, 0, 8 * 8 * 4);
      expectNear(lightAt(await draw([volume], { background: 'white' }))[0], Math.exp(-0.5), 0.02);
    }
  });

  it('scatters the key once, with the smoke’s own shade', async () => {
    const smoke = slab({ cells: [4, 4, 32], extinction: 2, color: [1, 1, 0] });
    const lit = (direction) => draw([smoke], { key: { direction, energy: 1 } });
    expectNear(lightAt(await lit([0, 0, -1]))[0], (1 - Math.exp(-4)) / 2, 0.03);
    expectNear(lightAt(await lit([0, 0, 1]))[0], 2 * Math.exp(-2), 0.03);
    expect(lightAt(await lit([0, 0, 1]))[2]).to.equal(0);
  });

  it('scatters a pool as far as its range', async () => {
    const sheet = slab({ cells: [32, 32, 2], size: [2, 2, 0.02], extinction: 1 });
    const picture = await draw([sheet, new Pool({ position: [-0.5, 0, 0], range: 0.8, color: 'lime', energy: 20 })]);
    const fromPool = 43.5 / 48 - 0.5;
    expectNear(lightAt(picture, 43)[1], 0.4 * (1 - (fromPool / 0.8) ** 4) ** 2 * Math.exp(-fromPool), 0.12);
    expect([lightAt(picture, 43)[0], lightAt(picture, 70)[1]]).to.eql([0, 0]);
  });

  it('scatters a spot only inside its cone', async () => {
    const spot = new Pool({ position: [0, 0, 0], rotation: [0, 90, 0], range: 5, angle: 30, energy: 20 });
    const picture = await draw([slab({ cells: [32, 32, 2], size: [2, 2, 0.02], extinction: 1 }), spot]);
    expect(lightAt(picture, 24)[0]).to.be.above(0.15);
    expect([lightAt(picture, 72)[0], lightAt(picture, 24, 20)[0]]).to.eql([0, 0]);
  });

  it('stops at the scene’s depth, to the pixel, though it casts few rays', async () => {
    const material = new Material({ color: 'black' });
    const bar = new Mesh({
      geometry: box({ width: 1 / 48, height: 2, depth: 0.5 }),
      material,
      position: [1 / 96, 0, 0],
    });
    const picture = await draw([slab({ cells: [2, 2, 2], density: 0, temperature: 1, emission: 0.8 }), bar]);
    for (const [x, depth] of [
      [47, 1],
      [48, 0.25],
      [49, 1],
    ])
      expectNear(lightAt(picture, x)[0], 0.8 * depth, 0.02);
  });

  it('draws the nearer of two volumes over the farther, and none that an earlier pass has drawn', async () => {
    const glow = slab({ density: 0, temperature: 1, emission: 0.8, position: [0, 0, -2] });
    const soot = slab({ color: 'black', extinction: 1 });
    expectNear(lightAt(await draw([soot, glow]))[0], 0.8 / Math.E, 0.02);
    expectNear(lightAt(await draw([soot, glow], {}, {}, [{ pass: volumePass }]))[0], 0.8 / Math.E, 0.02);
  });

  it('shades the floor when the scene has shadows', async () => {
    const children = () => [
      new Mesh({ geometry: plane({ width: 4 }) }),
      slab({ position: [0, 3, 0], extinction: 1, cells: [4, 32, 4] }),
    ];
    const camera = cameraAt([0, 1, 0], [0, 0, 0], { orthographicHeight: 4 });
    const floor = (shadows) =>
      draw(children(), { camera, key: { direction: [0, -1, 0], energy: 1 }, look: { shadows } });
    const picture = await floor(true);
    expectNear(lightAt(picture)[0], Math.exp(-1), 0.04);
    expect([lightAt(picture, 10)[0], lightAt(await floor(false))[0]]).to.eql([1, 1]);
  });

  describe('of a ball of smoke', () => {
    function ball(shading, params) {
      const volume = new Volume({ cells: [24, 24, 24], size: [2, 2, 2] });
      const from = (at) => Math.hypot((at % 24) - 11.5, (Math.floor(at / 24) % 24) - 11.5, Math.floor(at / 576) - 11.5);
      volume.density.set(volume.density.map((_, at) => Math.max(0, 1 - from(at) / 11)));
      return draw(
        [volume],
        { background: 'transparent', key: { direction: [1, -0.3, -0.3] }, ambient: [0.2, 0.2, 0.2] },
        { shading, ...params },
      );
    }
    /** The share of the smoke's pixels that have one of its three commonest colours. */
    function flatness({ data }) {
      const counts = Object.values(Object.groupBy(new Uint32Array(data.buffer).filter(Boolean), String)).map(
        ({ length }) => length,
      );
      const sum = (list) => list.reduce((all, count) => all + count);
      return sum(counts.sort((a, b) => b - a).slice(0, 3)) / sum(counts);
    }

    it('is flat in bands, and soft otherwise, and lit from the key’s side', async () => {
      const [smooth, cel] = [await ball('smooth'), await ball('cel')];
      expect(flatness(cel)).to.be.above(0.8);
      expect(flatness(smooth)).to.be.below(0.2);
      for (const picture of [smooth, cel]) expect(lightAt(picture, 24)[0]).to.be.above(lightAt(picture, 72)[0] * 1.5);
    });

    it('is an ellipsoid in each cell as voxels', async () => {
      const thin = slab({ size: [2, 2, 0.1], extinction: 0.2 });
      const picture = await draw([thin], { background: 'transparent' }, { shading: 'voxel', voxels: 4 });
      const alphas = (y) => Array.from({ length: 8 }, (_, at) => pixelAt(picture, at * 12, y)[3]);
      expect(alphas(48)).to.eql([0, 255, 0, 255, 0, 255, 0, 255]);
      expect(alphas(32)).to.eql(Array(8).fill(0));
      expect(largestDifference(await ball('voxel'), await ball('voxel', { voxels: 8 }))).to.be.above(100);
    });
  });
});
