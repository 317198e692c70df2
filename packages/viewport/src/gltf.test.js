import { expect } from '@open-wc/testing';
import { glbOf, quartersImage, quartersKtx2, SQUARE, SQUARE_UVS, unlit } from '../../../test/support/gltf.js';
import { until } from '../../../test/support/page.js';
import { encodeSrgb, expectClose } from '../../../test/support/pixels.js';
import { coverageOf, HEAD_ON, pixelOnPlane, viewportOf } from '../../../test/support/viewport.js';

const [RED, LIME, BLUE, WHITE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
];
const FRONT_LIT = `${HEAD_ON} key-direction="0 0 -1" key-energy="1" ambient="0" highlight="0"`;
const level = (linear) => encodeSrgb(linear) * 255;

const pictureOf = async (write, attributes, time = 0) =>
  (await viewportOf(glbOf(write), attributes)).snapshot({ time });
const middleOf = async (...args) => pixelOnPlane(await pictureOf(...args), 0.1, 0.3);
const quartersOf = (picture) => [0.5, -0.5].flatMap((y) => [-0.5, 0.5].flatMap((x) => pixelOnPlane(picture, x, y)));
const mapped = (gltf, uvs = SQUARE_UVS) => ({ TEXCOORD_0: gltf.accessor('VEC2', uvs) });

describe('<rw-viewport> draws glTF:', () => {
  const images = [
    ['PNG', () => quartersImage()],
    ['JPEG', () => quartersImage('image/jpeg')],
    ['WebP', () => quartersImage('image/webp'), 'EXT_texture_webp'],
    ['KTX2', quartersKtx2, 'KHR_texture_basisu'],
  ];
  for (const [format, make, extension] of images) {
    it(`a ${format} texture, the right way up`, async () => {
      const image = await make();
      const picture = await pictureOf((gltf) =>
        gltf.shape({ attributes: mapped(gltf), material: unlit(undefined, gltf.texture(image, { extension })) }),
      );
      expectClose(quartersOf(picture), [RED, LIME, BLUE, WHITE].flat(), 4);
    });
  }

  it('samplers, texture transforms and a second UV set', async () => {
    const image = await quartersImage();
    const shifted = SQUARE_UVS.map((part, at) => part + 1 - (at % 2));
    const transform = (KHR_texture_transform) => ({ extensions: { KHR_texture_transform } });
    const cases = [
      [{ wrapS: 10497 }, { texCoord: 1 }, [RED, LIME, BLUE, WHITE]],
      [{ wrapS: 33071 }, { texCoord: 1 }, [LIME, LIME, WHITE, WHITE]],
      [{ wrapS: 33648 }, transform({ texCoord: 1 }), [LIME, RED, WHITE, BLUE]],
      [{}, transform({ offset: [0, 0.5], scale: [0.5, 1] }), [BLUE, BLUE, RED, RED]],
      [{}, transform({ rotation: Math.PI / 2 }), [BLUE, RED, WHITE, LIME]],
    ];
    for (const [sampler, info, expected] of cases) {
      const picture = await pictureOf((gltf) => {
        const attributes = { ...mapped(gltf), TEXCOORD_1: gltf.accessor('VEC2', shifted) };
        const texture = gltf.texture(image, { sampler: { ...sampler, magFilter: 9728 } });
        gltf.shape({ attributes, material: unlit(undefined, { ...texture, ...info }) });
      });
      expectClose(quartersOf(picture), expected.flat(), 1, JSON.stringify([sampler, info]));
    }
  });

  it('a texture at the limit of size, which is past that of some devices', async () => {
    const context = new OffscreenCanvas(16_384, 2).getContext('2d');
    context.fillStyle = 'blue';
    context.fillRect(0, 0, 16_384, 2);
    const image = new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
    expectClose(
      await middleOf((gltf) =>
        gltf.shape({ attributes: mapped(gltf), material: unlit(undefined, gltf.texture(image)) }),
      ),
      BLUE,
    );
  });

  it('more lights than can shine at once, by the brightest', async () => {
    const file = glbOf((gltf) => {
      gltf.shape();
      const lights = Array.from({ length: 300 }, (_, at) => ({ type: 'point', intensity: at < 299 ? 1e-6 : Math.PI }));
      gltf.json.extensions = { KHR_lights_punctual: { lights } };
      for (const light of lights.keys())
        gltf.node({ translation: [0, 0, 2], extensions: { KHR_lights_punctual: { light } } });
    });
    const viewport = await viewportOf(file, `${HEAD_ON} key-energy="0" ambient="0"`);
    expectClose(pixelOnPlane(await viewport.snapshot(), 0, 0).slice(0, 1), [level(1 / 4)]);
    expect(viewport.error.message).to.include('has 300 point and spot lights');
  });

  it('every primitive mode', async () => {
    const ring = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0].map((part) => part && part + 1 / 64);
    const covered = [];
    for (const mode of [0, 1, 2, 3, 4, 5, 6]) {
      const order = mode === 5 ? [0, 1, 3, 2] : mode === 4 ? [0, 1, 2] : [0, 1, 2, 3];
      const picture = await pictureOf((gltf) => {
        gltf.shape({
          positions: ring,
          material: unlit(),
          primitive: { mode, indices: gltf.accessor('SCALAR', new Uint8Array(order)) },
        });
      }, `${HEAD_ON} antialias="none"`);
      covered.push(coverageOf(picture).count);
    }
    expect(covered[0]).to.be.within(4, 64);
    expectClose(covered.slice(1, 4), [2 * 32, 4 * 32, 3 * 32], 4);
    expectClose(covered.slice(4), [512, 1024, 1024], 32);
  });

  it('vertex colours times the base colour, as authored when unlit', async () => {
    const pixel = await middleOf((gltf) => {
      const COLOR_0 = gltf.accessor('VEC3', new Uint16Array(Array(6).fill([65535, 32768, 0]).flat()), {
        normalized: true,
      });
      gltf.shape({ attributes: { COLOR_0 }, material: unlit([0.2, 0.8, 1, 1]) });
    });
    expectClose(pixel, [level(0.2), level(0.4), 0, 255]);
  });

  it('alpha modes', async () => {
    const alphaOf = async (more) =>
      (await middleOf((gltf) => gltf.shape({ material: unlit([1, 1, 1, 0.4], undefined, more) })))[3];
    const modes = [{}, { alphaMode: 'BLEND' }, { alphaMode: 'MASK' }, { alphaMode: 'MASK', alphaCutoff: 0.3 }];
    const alphas = [];
    for (const mode of modes) alphas.push(await alphaOf(mode));
    expectClose(alphas, [255, 102, 0, 255]);
  });

  it('flat normals where there are none, on the front, the back of a double side, and under negative scale', async () => {
    const turned = [0, 1, 0, 0];
    expectClose(await middleOf((gltf) => gltf.shape(), FRONT_LIT), WHITE);
    expectClose(await middleOf((gltf) => gltf.shape({ rotation: turned }), FRONT_LIT), CLEAR);
    expectClose(
      await middleOf((gltf) => gltf.shape({ rotation: turned, material: { doubleSided: true } }), FRONT_LIT),
      WHITE,
    );
    expectClose(await middleOf((gltf) => gltf.shape({ scale: [-1, 1, 1] }), FRONT_LIT), WHITE);
  });

  it('an emissive map with its strength, and a normal map', async () => {
    const image = await quartersImage();
    const glowing = await pictureOf((gltf) => {
      const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
      const material = { emissiveTexture: gltf.texture(image), emissiveFactor: [0.1, 0.1, 0.1], extensions };
      gltf.shape({ attributes: mapped(gltf), material });
    }, `${HEAD_ON} key-energy="0" ambient="0"`);
    expectClose(pixelOnPlane(glowing, 0.5, 0.5), [0, level(0.4), 0, 255]);

    // Blue leans left and down, and white right and up.
    const bumped = await pictureOf(
      (gltf) => {
        const attributes = { ...mapped(gltf), NORMAL: gltf.accessor('VEC3', Array(6).fill([0, 0, 1]).flat()) };
        gltf.shape({ attributes, material: { normalTexture: gltf.texture(image) } });
      },
      FRONT_LIT.replace('0 0 -1', '-1 -1 -1'),
    );
    expectClose([...pixelOnPlane(bumped, 0.5, -0.5), ...pixelOnPlane(bumped, -0.5, -0.5)], [...WHITE, 0, 0, 0, 255]);
  });

  it('morphs, skins and instances where the file puts them', async () => {
    const small = SQUARE.map((part) => part / 4);
    const movers = {
      morph(gltf) {
        const targets = [{ POSITION: gltf.accessor('VEC3', Array(6).fill([1, 0.5, 0]).flat()) }];
        gltf.clip('move', gltf.shape({ positions: small, primitive: { targets } }), 'weights', [0, 2], [0, 1]);
      },
      skin(gltf) {
        const joints = Array.from({ length: 300 }, () => gltf.node({}));
        const attributes = {
          JOINTS_0: gltf.accessor('VEC4', new Uint16Array(Array(6).fill([0, 299, 0, 0]).flat())),
          WEIGHTS_0: gltf.accessor('VEC4', Array(6).fill([0.5, 0.5, 0, 0]).flat()),
        };
        gltf.shape({ positions: small, attributes, skin: gltf.add('skins', { joints }), translation: [9, 9, 9] });
        gltf.clip('move', 299, 'translation', [0, 2], [0, 0, 0, 2, 1, 0]);
      },
      instance(gltf) {
        const attributes = {
          TRANSLATION: gltf.accessor('VEC3', [0.5, 0.25, 0]),
          SCALE: gltf.accessor('VEC3', [0.25, 0.25, 1]),
        };
        gltf.shape({ extensions: { EXT_mesh_gpu_instancing: { attributes } } });
      },
    };
    for (const [name, write] of Object.entries(movers)) {
      expect(coverageOf(await pictureOf(write, HEAD_ON, 1)), name).to.eql({
        left: 40,
        right: 56,
        top: 16,
        bottom: 32,
        count: 256,
      });
    }
  });

  it("through the file's cameras, by its lights and in its variants", async () => {
    const file = glbOf((gltf) => {
      const mappings = [{ material: gltf.add('materials', unlit([0, 0, 1, 1])), variants: [0] }];
      gltf.shape({ primitive: { extensions: { KHR_materials_variants: { mappings } } } });
      const lights = [
        { type: 'directional', color: [1, 0, 0], intensity: Math.PI / 2 },
        { type: 'spot', color: [0, 1, 0], intensity: Math.PI, spot: { innerConeAngle: 0.2, outerConeAngle: 0.3 } },
      ];
      gltf.json.extensions = {
        KHR_lights_punctual: { lights },
        KHR_materials_variants: { variants: [{ name: 'Blue' }] },
      };
      for (const light of [0, 1]) gltf.node({ translation: [0, 0, 2], extensions: { KHR_lights_punctual: { light } } });
      const camera = gltf.add('cameras', { orthographic: { xmag: 2, ymag: 2, znear: 0.1, zfar: 9 } });
      gltf.node({ name: 'Flat', camera, translation: [0, 0, 5] });
    });
    const viewport = await viewportOf(file, 'camera="Flat" ambient="0" highlight="0"');
    const picture = await viewport.snapshot();
    expect(coverageOf(picture)).to.include({ left: 16, right: 48 });
    expectClose(pixelOnPlane(picture, 0, 0), [level(0.5), level(1 / 4), 0, 255]);
    expectClose(pixelOnPlane(picture, 0.4, 0.4), [level(0.5), 0, 0, 255]);

    expect(viewport.availableVariants).to.eql(['Blue']);
    viewport.variantName = 'Blue';
    expectClose(pixelOnPlane(await viewport.snapshot(), 0, 0), BLUE);
  });
});

describe('<rw-viewport> with a file past the limit', () => {
  const { fetch } = window;
  afterEach(() => (window.fetch = fetch));

  it('refuses it at its first bytes, and stops the download', async () => {
    let cancelled = false;
    const body = new ReadableStream({
      start: (controller) => controller.enqueue(new Uint8Array(100)),
      cancel: () => (cancelled = true),
    });
    window.fetch = async () => new Response(body, { headers: { 'content-length': 3e9 } });
    const viewport = Object.assign(document.createElement('rw-viewport'), { src: 'city.glb' });
    const { code, message } = await viewport.ready().catch((error) => error);
    expect(code).to.equal('model-too-large');
    expect(message).to.match(/"city.glb": it takes 3,000,000,000 bytes, and the limit is 2,000,000,000/);
    await until(() => cancelled);
  });
});
