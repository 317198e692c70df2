import { expect } from '@open-wc/testing';
import {
  box,
  Geometry,
  Instances,
  Material,
  Mesh,
  plane,
  Scene,
  SceneNode,
  Skin,
  sphere,
  Texture,
} from 'renderwright/scene';
import { cameraAt, celPicture, flatCamera } from '../../../test/support/cel.js';
import { expectClose, largestDifference, pixelAt } from '../../../test/support/pixels.js';

const SIZE = { width: 96, height: 96 };
const sceneOf = (...children) => new Scene({ children });
const places = Array.from({ length: 96 * 96 }, (_, at) => [at % 96, Math.floor(at / 96)]);

describe('outlines', () => {
  const WIDTH = 5;
  const { positions, normals, indices } = box();
  const turned = { rotation: [25, 35, 10] };
  const forms = {
    'a cube': () => [new Mesh({ geometry: box(), ...turned })],
    'a mirrored cube': () => [new Mesh({ geometry: box(), ...turned, scale: [-1, 0.7, 1] })],
    'a sphere': () => [new Mesh({ geometry: sphere({ radius: 0.7 }) })],
    'the back of a sheet': () => [
      new Mesh({ geometry: plane(), rotation: [-70, 20, 0], material: new Material({ doubleSided: true }) }),
    ],
    instances: () => [
      new Mesh({
        geometry: box(),
        ...turned,
        instances: new Instances({ positions: [-0.6, 0, 0, 0.7, 0, 0], scales: [0.4, 0.6] }),
      }),
    ],
    'a skin': () => {
      const joints = [new SceneNode(), new SceneNode({ rotation: [0, 30, 15], position: [0.2, 0, 0] })];
      const perVertex = (make) => Array.from({ length: 24 }, (_, vertex) => make(positions[vertex * 3 + 1])).flat();
      const geometry = new Geometry({
        positions,
        normals,
        indices,
        joints: perVertex((y) => [y > 0 ? 1 : 0, 0, 0, 0]),
        weights: perVertex(() => [1, 0, 0, 0]),
      });
      return [...joints, new Mesh({ geometry, skin: new Skin({ joints }) })];
    },
  };
  for (const [name, make] of Object.entries(forms)) {
    it(`are closed and of even width around ${name}`, async () => {
      const draw = (outline) =>
        celPicture(
          sceneOf(...make()),
          { camera: cameraAt([0.5, 1, 4.5]), look: { outline, outlineColor: 'black' } },
          SIZE,
        );
      const [bare, inked] = [await draw(0), await draw(WIDTH)];
      const inside = places.filter((place) => pixelAt(bare, ...place)[3] > 127);
      expect(inside.length).to.be.above(400);
      for (const [x, y] of places) {
        const distance = Math.sqrt(
          inside.reduce((least, [a, b]) => Math.min(least, (a - x) ** 2 + (b - y) ** 2), Infinity),
        );
        const [red, , , alpha] = pixelAt(inked, x, y);
        if (distance > 1.5 && distance < WIDTH - 0.6) expect([red, alpha], `(${x}, ${y})`).to.deep.equal([0, 255]);
        if (distance > WIDTH + 1.6) expect(alpha, `(${x}, ${y})`).to.be.below(128);
      }
    });
  }

  it('stay under a surface that covers the top of a ridge by as much as they are wide', async () => {
    const depth = WIDTH * (2 / SIZE.height);
    const cover = new Mesh({ geometry: plane(), rotation: [90, 0, 0], scale: 9 });
    const ridge = new Mesh({ geometry: box(), position: [0, -2, -depth - 0.005], scale: [4, 4, 0.01] });
    const draw = (outline) => celPicture(sceneOf(cover, ridge), { camera: flatCamera(), look: { outline } }, SIZE);
    expect(largestDifference(await draw(WIDTH), await draw(0))).to.equal(0);
  });

  it('leave the back of a one-sided wall out of the way', async () => {
    const wall = new Mesh({ geometry: plane(), rotation: [-90, 0, 0] });
    const { data } = await celPicture(sceneOf(wall), { camera: flatCamera(), look: { outline: 3 } });
    expect(data.some(Boolean)).to.equal(false);
  });
});

describe('shadows', () => {
  const above = cameraAt([0, 10, 0], [0, 0, 0], { orthographicHeight: 4 });
  const key = { direction: [0.5, -1, 0], energy: 0.7 };
  const floor = () => new Mesh({ geometry: plane({ width: 4 }) });
  const roof = (options) => new Mesh({ geometry: plane(), position: [-1, 2.5, 0], ...options });
  const shaded = (picture) => places.filter((place) => pixelAt(picture, ...place)[0] < 200);

  it('fall where the geometry says, and leave only the ambient light', async () => {
    const picture = await celPicture(sceneOf(floor(), roof()), { camera: above, key, look: { shadows: true } }, SIZE);
    // The roof's square moves 1.25 along x, to between −0.25 and 0.75.
    const expected = places.filter(([x, y]) => x >= 42 && x < 66 && y >= 36 && y < 60);
    expect(shaded(picture)).to.deep.equal(expected);
    expectClose(pixelAt(picture, 54, 48), [149, 149, 149, 255]);
  });

  it('follow the holes of a cut-out, and castShadow', async () => {
    const image = { data: new Uint8Array([255, 255, 255, 255, 255, 255, 255, 0]), width: 2, height: 1 };
    const material = new Material({
      alphaMode: 'mask',
      colorTexture: new Texture({ image, wrapU: 'clamp', mipmaps: false }),
    });
    const area = async (caster) =>
      shaded(await celPicture(sceneOf(floor(), caster), { camera: above, key, look: { shadows: true } }, SIZE)).length;
    expect(await area(roof({ material }))).to.equal(12 * 24);
    expect(await area(roof({ castShadow: false }))).to.equal(0);
  });

  it('leave no acne on a floor or a ball, at any slant of the key or scale of the scene', async () => {
    for (const scale of [0.001, 1, 1000]) {
      for (const height of [1, 0.15]) {
        for (const mesh of [floor(), new Mesh({ geometry: sphere({ radius: 1.5, segments: 48 }) })]) {
          mesh.scale = scale;
          const view = { camera: cameraAt([-3 * scale, 4 * scale, 5 * scale]), key: { direction: [1, -height, -0.3] } };
          const [plain, shadowed] = [
            await celPicture(sceneOf(mesh), view, SIZE),
            await celPicture(sceneOf(mesh), { ...view, look: { shadows: true } }, SIZE),
          ];
          expect(largestDifference(plain, shadowed), `scale ${scale}, height ${height}`).to.be.at.most(2);
        }
      }
    }
  });

  it('hold still while something else moves the bounds of the scene', async () => {
    const drawWith = (x) => {
      const stray = new Mesh({ geometry: box({ width: 0.1 }), position: [x, 0, 30] });
      return celPicture(
        sceneOf(floor(), roof({ rotation: [0, 20, 0] }), stray),
        { camera: above, key, look: { shadows: true } },
        SIZE,
      );
    };
    const first = await drawWith(3);
    for (const x of [3.013, 3.4]) expectClose(await drawWith(x), first, 2);
  });

  it('darken an unseen ground, and leave the rest transparent', async () => {
    const scene = sceneOf(roof(), new Mesh({ geometry: box({ width: 0.1 }), position: [-1.8, 0.05, 0] }));
    const picture = await celPicture(scene, { camera: above, key, look: { groundShadow: 0.4 } }, SIZE);
    expectClose(pixelAt(picture, 54, 48), [0, 0, 0, 102]);
    expect(pixelAt(picture, 54, 20)).to.deep.equal([0, 0, 0, 0]);
  });
});

describe('clear surfaces', () => {
  it('blend from far to near, whatever their order in the scene', async () => {
    const sheet = (color, z) =>
      new Mesh({
        geometry: plane({ width: 4 }),
        rotation: [90, 0, 0],
        position: [0, 0, z],
        material: new Material({ color, unlit: true, alphaMode: 'blend' }),
      });
    const picture = await celPicture(sceneOf(sheet([1, 0, 0, 0.5], 1), sheet([0, 0, 1, 0.5], 0)), {
      camera: flatCamera(),
    });
    expectClose(pixelAt(picture, 9, 9), [170, 0, 85, 191], 2);
  });
});
