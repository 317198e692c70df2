import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { FrameReader, sharedGpu, toImageData } from 'renderwright/core';
import {
  box,
  cone,
  Geometry,
  Instances,
  Material,
  Mesh,
  plane,
  Pool,
  Scene,
  SceneNode,
  Skin,
  sphere,
  Texture,
  torus,
} from 'renderwright/scene';
import { fir, randomNumbers } from '../../../examples/forest/fir.js';
import { cameraAt, celPicture, celSource, flatCamera } from '../../../test/support/cel.js';
import { callsTo, trackGlObjects } from '../../../test/support/gl-spy.js';
import { freshContext, loseContext } from '../../../test/support/page.js';
import { expectClose, largestDifference, momentOf, pictureOf, pixelAt } from '../../../test/support/pixels.js';

const { alive } = trackGlObjects();
const SQUARE = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0].map((part) => part / 2),
  indices: [0, 1, 2, 0, 2, 3],
};
const unlit = (options) => new Material({ unlit: true, ...options });

/** Draws frame after frame with one pass, as an element does. */
function filmOf(scene, options) {
  const reader = new FrameReader(celSource(scene, options));
  return { frame: async (moment) => toImageData(await reader.read(momentOf(moment))), release: () => reader.release() };
}

async function measure(work) {
  let picture;
  const calls = await callsTo('drawElementsInstanced', async () => (picture = await work()));
  return {
    picture,
    draws: calls.length,
    triangles: calls.reduce((sum, [, count, , , copies]) => sum + (count * copies) / 3, 0),
  };
}

/** Instances, a batch, and a skin and a morph that are posed far from where their vertices lie. */
function crowd() {
  const random = randomNumbers(3);
  const numbers = (count, size) => Array.from({ length: count }, () => (random() - 0.5) * size);
  const instances = new Instances({
    positions: numbers(600, 30),
    scales: numbers(600, 4),
    colors: numbers(600, 1).map(Math.abs),
  });
  const paint = new Material({ color: 'tomato' });
  const batch = Array.from(
    { length: 30 },
    (_, at) =>
      new Mesh({
        geometry: box({ width: 0.5 + at / 20 }),
        material: paint,
        position: numbers(3, 30),
        scale: numbers(3, 3),
      }),
  );
  const { positions, normals, indices } = box({ width: 3 });
  const joint = new SceneNode({ position: [9, 2, -7] });
  const bound = { joints: Array(96).fill(0), weights: Array(96).fill(0.25) };
  const skinned = new Mesh({
    geometry: new Geometry({ positions, normals, indices, ...bound }),
    skin: new Skin({ joints: [joint] }),
  });
  const morphed = new Mesh({
    geometry: new Geometry({ positions, indices, morphs: [{ positions: positions.map(() => 8) }] }),
    weights: [-1],
  });
  const cones = new Mesh({
    geometry: cone({ segments: 6 }),
    instances,
    material: new Material({ variation: 0.5 }),
    rotation: [10, 20, 30],
  });
  return new Scene({ children: [cones, ...batch, joint, skinned, morphed, new Pool({ range: 12 })] });
}

describe('big scenes', () => {
  it('give the same pixels with culling on or off, from any camera, with shadows and outlines', async () => {
    const scene = crowd();
    let view;
    const film = filmOf(scene, () => view);
    const point = fc.tuple(...Array(3).fill(fc.integer({ min: -18, max: 18 })));
    const drawn = { true: 0, false: 0 };
    const check = async (position, target, orthographicHeight) => {
      const pictures = [];
      for (const culling of [true, false]) {
        view = {
          camera: cameraAt(position, target, { orthographicHeight }),
          look: { culling, shadows: true, outline: 2 },
        };
        const { picture, triangles } = await measure(film.frame);
        pictures.push(picture);
        drawn[culling] += triangles;
      }
      expect(largestDifference(...pictures)).to.equal(0);
    };
    await fc.assert(fc.property(point, point, fc.constantFrom(undefined, undefined, 9), check), {
      seed: 5,
      numRuns: 12,
    });
    expect(drawn.true).to.be.below(drawn.false * 0.75);
    film.release();
  });

  for (const count of [256, 257, 1000, 100_000]) {
    it(`draw each of ${count} instances in its own place and colour`, async () => {
      const side = Math.ceil(Math.sqrt(count));
      const each = (make) => Array.from({ length: count }, (_, at) => make(at)).flat();
      const colorOf = (at) => [at & 1, (at >> 1) & 1, Number(at % 3 === 0)];
      const positions = each((at) => [
        (at % side) + 0.5 - side / 2,
        side / 2 - Math.floor(at / side) - 0.5,
        (at * 7) % 5,
      ]);
      const mesh = new Mesh({
        geometry: new Geometry(SQUARE),
        material: unlit(),
        instances: new Instances({ positions, colors: each(colorOf) }),
      });
      const picture = await celPicture(
        new Scene({ children: [mesh] }),
        { camera: flatCamera(side) },
        { width: side, height: side },
      );
      expectClose(
        picture.data.subarray(0, count * 4),
        each((at) => [...colorOf(at), 1].map((part) => part * 255)),
        0,
      );
      expect(picture.data.subarray(count * 4).some(Boolean)).to.equal(false);
    });
  }

  it('keep each instance its own seed when others are culled, and leave out those past maxDistance', async () => {
    const instances = new Instances({ positions: [-3, 0, 0, 0, 0, 0, 3, 0, 0] });
    const mesh = new Mesh({
      geometry: new Geometry(SQUARE),
      instances,
      material: unlit({ color: 'grey', variation: 0.8 }),
    });
    const scene = new Scene({ children: [mesh] });
    const [all, one] = [
      await celPicture(scene, { camera: flatCamera(6) }),
      await celPicture(scene, { camera: flatCamera(0.5) }),
    ];
    expect(pixelAt(one, 32, 24))
      .to.deep.equal(pixelAt(all, 32, 24))
      .and.not.deep.equal(pixelAt(all, 8, 24));
    mesh.maxDistance = 10.2;
    const near = await celPicture(scene, { camera: flatCamera(6) });
    expect([8, 32, 56].map((x) => pixelAt(near, x, 24)[3])).to.deep.equal([0, 255, 0]);
  });

  it('draw 120 meshes of 5 materials in 5 calls, to the same pixels as one by one, also after one moves', async () => {
    const colors = ['red', 'gold', 'teal', 'navy', 'pink'];
    const shared = colors.map((color) => new Material({ color }));
    const build = (materialOf) => {
      const geometryOf = (at) => [box, sphere, torus][at % 3]({ segments: 8 });
      const place = (at) => ({
        position: [(at % 12) * 1.5 - 8, Math.floor(at / 12) * 1.5 - 7, 0],
        scale: [at % 7 ? 1 : -1, 1, 1],
        rotation: [at, 30, 0],
      });
      return new Scene({
        children: Array.from(
          { length: 120 },
          (_, at) => new Mesh({ geometry: geometryOf(at), material: materialOf(at % 5), ...place(at) }),
        ),
      });
    };
    const scenes = [build((kind) => shared[kind]), build((kind) => new Material({ color: colors[kind] }))];
    const films = scenes.map((scene) => filmOf(scene, { camera: flatCamera(16) }));
    for (let round = 0; round < 2; round++) {
      const [batched, apart] = [await measure(films[0].frame), await measure(films[1].frame)];
      expect([batched.draws, apart.draws]).to.deep.equal([5, 120 - round]);
      expectClose(batched.picture, apart.picture, 0);
      for (const { children } of scenes) [children[3].position, children[4].hidden] = [[10, 0, 0], true];
    }
    for (const film of films) film.release();
  });

  it("choose an author's level by its error on the screen", async () => {
    const square = (color) => new Geometry({ ...SQUARE, colors: Array(4).fill(color).flat() });
    const levels = [
      { geometry: square([0, 0, 1]), error: 0.04 },
      { geometry: square([0, 1, 0]), error: 0.01 },
    ];
    const scene = new Scene({
      children: [new Mesh({ geometry: square([1, 0, 0]), levels, material: unlit(), scale: 2 })],
    });
    // Scaled, the errors are 0.02 and 0.08, and the picture is 48 pixels high.
    const seen = async (pixel) =>
      pixelAt(
        await celPicture(scene, { camera: flatCamera(pixel * 48), look: { detailError: 1, antialias: 'none' } }),
        32,
        24,
      );
    expect([await seen(0.019), await seen(0.021), await seen(0.081)]).to.deep.equal([
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  it('make levels that save most triangles, and at a detailError of 1 move no silhouette by a whole pixel', async () => {
    const positions = Array.from({ length: 100 }, (_, at) => [(at % 10) * 2 - 9, 0, -Math.floor(at / 10) * 4]).flat();
    const scene = new Scene({ children: [new Mesh({ geometry: sphere(), instances: new Instances({ positions }) })] });
    const draw = (detailError) =>
      measure(() =>
        celPicture(
          scene,
          { camera: cameraAt([0, 8, 20], [0, 0, -10]), look: { detailError } },
          { width: 240, height: 160 },
        ),
      );
    const [full, simple] = [await draw(0), await draw(1)];
    expect(simple.triangles).to.be.below(full.triangles / 4);
    const coverage = ({ picture }) => picture.data.filter((_, at) => at % 4 === 3);
    expect(largestDifference(coverage(full), coverage(simple))).to.be.within(1, 192);
  });

  for (const antialias of ['none', 'msaa']) {
    it(`sift most triangles from a crowd and keep its picture, with antialias ${antialias}`, async function () {
      if (!(await sharedGpu()).software) this.skip();
      const random = randomNumbers(7);
      const numbers = (size) => Array.from({ length: 180 }, (_, at) => (random() - 0.5) * size[at % 3]);
      // Some are mirrored, and the cameras stand among them, where the near plane cuts.
      const scales = numbers([1, 1, 1]).map((part, at) => (part + 1.2) * (at % 12 ? 1 : -1));
      const instances = new Instances({ positions: numbers([40, 2, 40]), scales });
      const mesh = new Mesh({ geometry: new Geometry(fir()), instances, levels: [] });
      const scene = new Scene({ children: [mesh] });
      for (const [index, position] of [
        [0, 4, 30],
        [-14, 3, 17],
        [30, 25, 9],
      ].entries()) {
        mesh.material.doubleSided = index === 1;
        const camera = cameraAt(position, [0, 3, 0], { fieldOfView: 70, near: 2 });
        const draw = (look) =>
          measure(() => celPicture(scene, { camera, look: { antialias, ...look } }, { width: 161, height: 90 }));
        const [whole, sifted] = [await draw({ detailError: 0 }), await draw()];
        expect(sifted.triangles).to.be.below(whole.triangles / 2);
        const levels = whole.picture.data.filter((level, at) => Math.abs(level - sifted.picture.data[at]) > 1);
        expect(levels.length / whole.picture.data.length).to.be.at.most(antialias === 'none' ? 0.0005 : 0.003);
        expectClose((await draw({ culling: false })).picture, sifted.picture, 0);
      }
    });
  }

  it('show what stood behind a copy that moves between preparing and drawing', async () => {
    const positions = Array.from({ length: 180 }, (_, at) => (at % 3 === 2 ? -at : 0)); // In single file.
    const instances = new Instances({ positions });
    const scene = new Scene({ children: [new Mesh({ geometry: new Geometry(fir()), instances, levels: [] })] });
    const camera = cameraAt([0, 4, 20], [0, 4, 0]);
    const source = celSource(scene, { camera });
    async function prepare(moment) {
      await source.prepare(moment);
      instances.matrices[12] = 6;
      instances.update();
    }
    const moved = await pictureOf({ ...source, prepare });
    expectClose(moved, await celPicture(scene, { camera, look: { detailError: 0 } }), 0);
  });

  it("upload a crowd's levels before the screen's frame is drawn", async () => {
    const instances = new Instances({ positions: Array.from({ length: 900 }, (_, at) => [at % 7, 0, -at][at % 3]) });
    const scene = new Scene({ children: [new Mesh({ geometry: new Geometry(fir()), instances })] });
    const source = celSource(scene, { camera: cameraAt([0, 30, 30]) });
    let ahead;
    const prepare = async (moment) => (ahead = await callsTo('createVertexArray', () => source.prepare(moment)));
    const all = await callsTo('createVertexArray', () => pictureOf({ ...source, prepare }, { exact: false }));
    expect(ahead.length).to.be.above(3).and.equal(all.length);
  });

  it('upload only the new slice of a growing trail, and show it at once', async () => {
    const geometry = new Geometry({ positions: new Float32Array(30_000), drawCount: 0 });
    const film = filmOf(new Scene({ children: [new Mesh({ geometry, material: unlit() })] }), { camera: flatCamera() });
    const grow = (x) => {
      geometry.positions.set([x, -0.5, 0, x + 1, -0.5, 0, x, 1, 0], geometry.drawCount * 3);
      geometry.update('positions', geometry.drawCount, 3);
      geometry.drawCount += 3;
    };
    grow(-1);
    expect(pixelAt(await film.frame(), 36, 24)[3]).to.equal(0);
    grow(0);
    let picture;
    const uploads = await callsTo('bufferSubData', async () => (picture = await film.frame()));
    expect(uploads.map(([, offset, data]) => [offset, data.byteLength])).to.deep.equal([[36, 36]]);
    expect(pixelAt(picture, 36, 24)[3]).to.equal(255);
    film.release();
  });

  it('spread large uploads over the frames of a screen, but never of an exact frame', async () => {
    const texture = () =>
      new Texture({ image: { data: new Uint8Array(2048 * 2048 * 4).fill(255), width: 2048, height: 2048 } });
    const children = [-1, 0, 1].map(
      (x) =>
        new Mesh({ geometry: new Geometry(SQUARE), position: [x, 0, 0], material: unlit({ colorTexture: texture() }) }),
    );
    const scene = new Scene({ children });
    const shown = (picture) => [8, 32, 56].filter((x) => pixelAt(picture, x, 24)[3]).length;
    const film = filmOf(scene, { camera: flatCamera() });
    expect([shown(await film.frame({ exact: false })), shown(await film.frame({ exact: false }))]).to.deep.equal([
      2, 3,
    ]);
    film.release();
    expect(shown(await celPicture(scene, { camera: flatCamera() }))).to.equal(3);
  });
});

describe('GL objects', () => {
  afterEach(freshContext);
  const kept = () => [...alive.values()].filter((kind) => /VertexArray|Sampler/.test(kind)).length;
  const textured = () => {
    const colorTexture = new Texture({ image: new ImageData(4, 4) });
    return new Mesh({ geometry: plane(), material: new Material({ colorTexture }) });
  };

  it('are freed when their meshes leave the scene, and all of them with the pass', async () => {
    await sharedGpu();
    const before = kept();
    const scene = crowd();
    const film = filmOf(scene, { camera: cameraAt([0, 9, 30]), look: { shadows: true, outline: 1 } });
    const counts = [];
    for (let round = 0; round < 5; round++) {
      const mesh = textured();
      scene.add(mesh);
      await film.frame();
      mesh.detach();
      counts.push(alive.size);
    }
    expect(counts.at(-1)).to.be.at.most(counts[0]);
    film.release();
    expect(kept()).to.equal(before);
    freshContext();
    expect([...alive.values()]).to.deep.equal([]);
  });

  it('come back after a lost context, with the same picture', async () => {
    const film = filmOf(crowd().add(textured()), { camera: cameraAt([0, 9, 30]), look: { shadows: true, outline: 1 } });
    const before = await film.frame();
    await loseContext();
    expectClose(await film.frame(), before, 0);
    film.release();
  });
});
