import { expect } from '@open-wc/testing';
import { createPass, sharedGpu } from 'renderwright/core';
import { box, Geometry, Instances, loadModel, sphere, Texture } from 'renderwright/scene';
import { cameraAt, flatCamera } from '../../../test/support/cel.js';
import { callsTo, trackGlObjects } from '../../../test/support/gl-spy.js';
import { glbOf, SQUARE_UVS } from '../../../test/support/gltf.js';
import { freshContext, frames, loseContext, until } from '../../../test/support/page.js';
import { meshOf, traced, tracing, wallOf } from '../../../test/support/pathtrace.js';
import {
  decodeSrgb,
  expectClose,
  largestDifference,
  pixelAt,
  rejectionOf,
  shownBy,
} from '../../../test/support/pixels.js';
import { HEAD_ON, nextPicture, viewportOf } from '../../../test/support/viewport.js';

const LIT = { key: { direction: [0.6, 0, -0.8], energy: 0.7 }, ambient: [0.3, 0.3, 0.3] };
const LIVE = { exact: false };
const ballOnWall = () => [
  meshOf(sphere({ radius: 0.4, segments: 12 }), { color: 'red' }, { position: [0, 0, 0.5] }),
  wallOf(),
];
const textureOf = (texels, options) =>
  new Texture({ image: { width: texels.length, height: 1, data: Uint8Array.from(texels.flat()) }, ...options });

describe('in place of cel', () => {
  it('keeps the background, the sky, the fog and a transparent page', async () => {
    const square = () => [wallOf({ unlit: true, color: 'red' }, { width: 1 })];
    const open = await traced(square(), { background: 'transparent' }, { samples: 4, denoise: true });
    expectClose([...open.at(0, 0), ...open.at(8, 8)], [0, 0, 0, 0, 1, 0, 0, 1], 0.003);
    const tinted = await traced(square(), { background: [0, 0.5, 1, 0.5] }, { samples: 1 });
    expectClose(tinted.at(0, 0), [0, decodeSrgb(0.5), 1, 0.5], 0.003);

    const weather = { sky: { top: 'blue', horizon: 'lime' }, fog: { color: 'white', near: 0, far: 40 } };
    const { at } = await traced(
      square(),
      { ...weather, camera: cameraAt([0, 0, 10]) },
      { samples: 1 },
      { width: 15, height: 15 },
    );
    const low = (1 - Math.sin(Math.atan((14 / 15) * Math.tan(Math.PI / 12)))) ** 4;
    expectClose([...at(7, 0), ...at(7, 7)], [0, low, 1 - low, 1, 1, 0.25, 0.25, 1], 0.003);
  });

  it('casts the ground shadow on the page', async () => {
    const options = { ...LIT, key: { direction: [1, -1, 0] }, background: 'transparent', look: { groundShadow: 0.8 } };
    const camera = cameraAt([0, 10, 0], [0, 0, 0], { orthographicHeight: 4 });
    const { at } = await traced([meshOf(box())], { ...options, camera }, { samples: 16 });
    expect(at(11, 8)[3]).to.be.within(0.58, 0.8);
    expectClose([...at(11, 8).slice(0, 3), at(1, 8)[3], at(8, 8)[3]], [0, 0, 0, 0, 1], 0.003);
  });

  it('gives later passes its depth', async () => {
    const glsl = 'vec4 shade(vec4 color, vec2 uv) { return vec4(sceneDistance(uv) / 20., sampleDepth(uv), 0, 1); }';
    const pass = createPass({ name: 'distance', stage: 'scene', glsl });
    for (const camera of [flatCamera(), cameraAt([0, 0, 10])]) {
      const { draw, release } = tracing([wallOf({}, { width: 1, position: [0, 0, 2] })], { camera }, { samples: 2 }, [
        { pass },
      ]);
      const { at } = await draw().finally(release);
      expectClose([at(8, 8)[0], at(0, 0)[1]], [0.4, 1], 0.003);
    }
  });

  it('reads textures, with their wrapping, holes and blending', async () => {
    const stripes = [
      [255, 0, 0, 255],
      [0, 128, 0, 0],
    ];
    const row = async (texture, material) => {
      const front = wallOf(
        {
          unlit: true,
          colorTexture: textureOf(stripes, { magFilter: 'nearest', scale: [2, 1], ...texture }),
          ...material,
        },
        { width: 2 },
      );
      const unseen = wallOf({ alphaMode: 'blend' }, { position: [0, 50, 0] });
      const { at } = await traced([front, unseen], { background: 'blue' }, { samples: 16 });
      return [2, 6, 10, 14].flatMap((x) => at(x, 3).slice(0, 3));
    };
    const [red, green, blue, purple] = [
      [1, 0, 0],
      [0, decodeSrgb(128 / 255), 0],
      [0, 0, 1],
      [0.25, 0, 0.75],
    ];
    expectClose(await row({ wrapU: 'repeat' }), [red, green, red, green].flat(), 0.003);
    expectClose(await row({ wrapU: 'mirror' }), [red, green, green, red].flat(), 0.003);
    expectClose(await row({ wrapU: 'clamp' }, { alphaMode: 'mask' }), [red, blue, blue, blue].flat(), 0.003);
    expectClose(
      await row({}, { alphaMode: 'blend', color: [1, 1, 1, 0.25] }),
      [purple, blue, purple, blue].flat(),
      0.003,
    );
  });

  it('turns the light by a normal map', async () => {
    const normalTexture = textureOf([[204, 127.5, 229.5, 255].map(Math.round)]);
    const key = { direction: [-0.6, 0, -0.8], energy: 1 };
    expect((await traced([wallOf({ normalTexture })], { key }, { samples: 1, bounces: 1 })).at(8, 8)[0]).to.be.closeTo(
      1,
      0.005,
    );
  });

  it("takes glTF's thin and solid glass", async () => {
    const KHR_materials_transmission = { transmissionFactor: 1 };
    const KHR_materials_volume = { thicknessFactor: 1, attenuationDistance: 2, attenuationColor: [1, 0, 0] };
    const model = await loadModel(
      await glbOf((file) => {
        const attributes = { TEXCOORD_0: file.accessor('VEC2', SQUARE_UVS) };
        file.shape({ attributes, material: { extensions: { KHR_materials_transmission } } });
        file.shape({ attributes, material: { extensions: { KHR_materials_transmission, KHR_materials_volume } } });
      }),
    );
    const [thin, solid] = model.descendants().flatMap(({ material }) => material ?? []);
    expect([thin.thinWalled, solid.thinWalled, solid.attenuationDistance]).to.eql([true, false, 2]);
    expectClose(solid.attenuationColor, [1, 0, 0, 1], 1e-6);
  });

  it('draws the same far from the origin, beside broken triangles, and with nothing in the scene', async () => {
    const near = await traced(ballOnWall(), LIT, { samples: 4 });
    const broken = meshOf(new Geometry({ positions: [0, 0, 1, 0, 0, 1, 0, 0, 1] }));
    broken.geometry.positions[0] = NaN;
    const { scene, draw, release } = tracing(
      [...ballOnWall(), broken],
      { ...LIT, camera: flatCamera() },
      { samples: 4 },
    );
    expectClose((await draw()).mean(), near.mean(), 1e-4);
    release();
    scene.position = [1e6, 0, 0];
    const camera = Object.assign(flatCamera(), { position: [1e6, 0, 10] });
    expectClose((await traced([scene], { ...LIT, camera }, { samples: 4 })).mean(), near.mean(), 0.003);
    expectClose((await traced([], { background: 'blue' }, { samples: 1 })).mean(), [0, 0, 1, 1], 0.003);
  });

  it('refuses too many instances in words', async () => {
    const instances = new Instances({ matrices: new Float32Array(16 * 500_001) });
    const error = await rejectionOf(
      traced([meshOf(box(), {}, { instances, levels: [] })], { look: { detailError: 0 } }),
    );
    expect(error.message).to.contain('500,001 instances, and the path tracer takes 500,000');
  });
});

describe('over time', () => {
  it('gives an exact frame that no earlier frame has touched', async () => {
    const [ball, wall] = ballOnWall();
    const { draw, release } = tracing([ball, wall], LIT, { samples: 4, denoise: true });
    ball.position = [0.2, 0, 0.5];
    for (let frame = 0; frame < 3; frame++) await draw(LIVE);
    ball.position = [0, 0, 0.5];
    const { pixels } = await draw().finally(release);
    expect(pixels).to.eql((await traced(ballOnWall(), LIT, { samples: 4, denoise: true })).pixels);
  });

  it('converges while still, through a snapshot, and then rests', async () => {
    const { draw, release } = tracing(ballOnWall(), LIT, { samples: 48, screenSamples: 48 });
    await draw(LIVE);
    const exact = await draw();
    let shown;
    do shown = await draw(LIVE);
    while (shown.wantsRedraw);
    release();
    expectClose(shown.pixels.flat(), exact.pixels.flat(), 1e-4);
  });

  it('gives each new sample an eighth of the weight while the picture changes, and then forgets the old light', async () => {
    const { view, draw, release } = tracing([wallOf()], { ambient: [1, 1, 1] }, { screenSamples: 64 });
    const next = async () => (await draw(LIVE)).at(8, 8)[0];
    for (let frame = 0; frame < 12; frame++) await next();
    view.ambient = [0, 0, 0];
    expect(await next()).to.be.closeTo(7 / 8, 0.005);
    while ((await draw(LIVE)).wantsRedraw);
    expect(await next()).to.be.below(0.02);
    release();
  });

  it('follows a moving surface, rejects what it uncovers, and shows which is which', async () => {
    const card = wallOf({}, { width: 0.5, position: [-0.5, 0, 2] });
    const { params, draw, release } = tracing([card, wallOf()], LIT, { show: 'history' });
    const verdicts = async () => {
      const { at } = await draw(LIVE);
      return [4, 12, 8].map((x) => (at(x, 8)[1] > 0.05 ? 'accepted' : 'rejected'));
    };
    expect(await verdicts()).to.eql(['rejected', 'rejected', 'rejected']);
    card.position = [0.5, 0, 2];
    expect(await verdicts()).to.eql(['rejected', 'accepted', 'accepted']);
    params.history = false;
    await verdicts();
    card.position = [0.5, 0.01, 2];
    expect(await verdicts()).to.eql(['rejected', 'rejected', 'rejected']);
    release();
  });

  it('cuts a large frame into short draws, which leave no seam', async () => {
    const { draw, release } = tracing([wallOf()], { ambient: [1, 1, 1] }, { samples: 1, bounces: 32 });
    let picture;
    const viewports = await callsTo('viewport', async () => (picture = await draw({ width: 256, height: 160 })));
    release();
    const strips = viewports.filter(([, , , height]) => height < 160);
    expect(strips.reduce((rows, [, , , height]) => rows + height, 0)).to.equal(160);
    expect(picture.pixels.every(([red]) => Math.abs(red - 1) < 0.003)).to.equal(true);
  });
});

describe('<rw-pass name="pathtrace">', () => {
  beforeEach(freshContext);
  const TAG = '<rw-pass name="pathtrace" samples="3" screen-samples="3"></rw-pass>';
  const src = () =>
    glbOf((file) =>
      file.shape({
        scale: [0.5, 0.5, 1],
        material: { pbrMetallicRoughness: { metallicFactor: 0, baseColorFactor: [0.2, 0.5, 0.8, 1] } },
      }),
    );
  const rested = (viewport) => until(async () => largestDifference(shownBy(viewport), await viewport.snapshot()) === 0);

  it('is as bright as cel, names its stages, rests, and comes back after a lost context', async () => {
    const viewport = await viewportOf(await src(), `${HEAD_ON} key-direction="0 0 -1"`);
    const draft = pixelAt(await viewport.snapshot(), 32, 32);
    viewport.innerHTML = TAG;
    await nextPicture(viewport);
    await rested(viewport);
    expect(viewport.stats.stages).to.include.keys('BVH', 'tracing', 'finishing');
    expectClose(pixelAt(shownBy(viewport), 32, 32), draft, 1);
    await frames(3);
    const before = viewport.stats.frames;
    await frames(5);
    expect(viewport.stats.frames).to.equal(before);

    const picture = shownBy(viewport);
    await loseContext();
    await until(() => viewport.stats.frames > before);
    await rested(viewport);
    expectClose(shownBy(viewport), picture, 0);
    expect(viewport.error).to.equal(null);
  });

  it('frees all that it made', async () => {
    const gpu = await sharedGpu();
    const { alive } = trackGlObjects();
    const ball = meshOf(sphere(), { unlit: true, colorTexture: textureOf([[9, 9, 9, 255]]), alphaMode: 'blend' });
    const { draw, release } = tracing([ball], {}, { samples: 1 });
    for (const moment of [LIVE, LIVE, { ...LIVE, width: 8 }, {}]) {
      await draw(moment);
      ball.position = [ball.position[0] + 0.1, 0, 0];
    }
    release();
    gpu.targets.clear();
    expect([...alive.values()].filter((kind) => kind !== 'createProgram')).to.eql([]);
  });
});
