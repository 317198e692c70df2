import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { box, Material, Mesh, plane, Pool, Scene, sphere } from 'renderwright/scene';
import { cameraAt, celPicture, celSource, flatCamera } from '../../../test/support/cel.js';
import { decodeSrgb, encodeSrgb, expectClose, pictureOf, pixelAt, rejectionOf } from '../../../test/support/pixels.js';

const SIZE = { width: 64, height: 64 };
const wall = (material) =>
  new Mesh({ geometry: plane({ width: 4 }), material: new Material(material), rotation: [90, 0, 0] });
const pointAt = (x, y) => [(x + 0.5) / 32 - 1, 1 - (y + 0.5) / 32, 0];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const levels = (linear) => linear.map((channel) => encodeSrgb(Math.min(channel, 1)) * 255);

/** The documented formula at a point of the wall. Undefined near the edge of a band, which is smoothed. */
function formula(point, { albedo, ambient, key, pools, bands = 3, wrap = 0.25 }) {
  const lights = pools.map(({ position, range, attenuation = 0, energy, color, angle, innerAngle }) => {
    const toPool = position.map((part, axis) => part - point[axis]);
    const distance = Math.hypot(...toPool);
    const facing = toPool[2] / distance;
    const [outer, inner] = [angle, innerAngle].map((degrees) => Math.cos((degrees * Math.PI) / 180));
    const cone = angle ? Math.min(1, Math.max(0, (facing - outer) / (inner - outer))) ** 2 : 1;
    const falloff = distance < range ? (1 - (distance / range) ** 4) ** 2 / distance ** attenuation : 0;
    return { color, energy: energy * falloff * cone, facing, slack: 0.06 / distance };
  });
  lights.push({ ...key, facing: -key.direction[2] / Math.hypot(...key.direction), slack: 0.001 });
  const sum = [...ambient];
  for (const { color, energy, facing, slack } of lights) {
    const band = (x) => Math.round(Math.min(1, Math.max(0, (x + wrap) / (1 + wrap))) * (bands - 1)) / (bands - 1);
    if (energy > 0 && band(facing - slack) !== band(facing + slack)) return undefined;
    for (const channel of [0, 1, 2]) sum[channel] += decodeSrgb(color[channel]) * energy * band(facing);
  }
  return levels(sum.map((light, channel) => light * decodeSrgb(albedo[channel])));
}

/** Gives how many pixels were compared. */
async function checkWall(settings) {
  const { albedo, ambient, key, pools, bands, wrap } = settings;
  const scene = new Scene({ children: [wall({ color: albedo }), ...pools.map((pool) => new Pool(pool))] });
  const picture = await celPicture(scene, { camera: flatCamera(), key, ambient, look: { bands, wrap } }, SIZE);
  let compared = 0;
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 64; x++) {
      const expected = formula(pointAt(x, y), settings);
      if (expected && ++compared) expectClose(pixelAt(picture, x, y), [...expected, 255], 1, `(${x}, ${y})`);
    }
  }
  return compared;
}

const DIM = {
  albedo: [0.9, 0.8, 0.7],
  ambient: [0.02, 0.03, 0.05],
  key: { direction: [0.3, -0.5, -0.4], color: [1, 0.9, 0.8], energy: 0.2 },
};

describe('cel lighting', () => {
  it('lights the faces around a vertex whose normal is zero', async () => {
    const [sound, faulty] = [wall(), wall()];
    faulty.geometry.normals.fill(0, 0, 3);
    const draw = (mesh) => celPicture(new Scene({ children: [mesh] }), { camera: flatCamera() }, SIZE);
    expectClose(await draw(faulty), await draw(sound), 0);
  });

  it('is the formula within a level, for any pools, spots and bands', async () => {
    const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((number) => number / 100);
    const pool = fc.record({
      position: fc.tuple(between(-1, 1), between(-1, 1), between(0.25, 1)),
      range: fc.oneof(between(0.25, 2), fc.constant(500)),
      attenuation: fc.constantFrom(0, 0, 1, 2),
      energy: between(0, 0.5),
      color: fc.tuple(between(0, 1), between(0, 1), between(0, 1)),
      angle: fc.constantFrom(undefined, undefined, 50),
      innerAngle: fc.constant(20),
    });
    const settings = fc.record({
      pools: fc.array(pool, { maxLength: 4 }),
      bands: fc.constantFrom(undefined, 2, 5),
      wrap: fc.constantFrom(undefined, 0, 1),
    });
    let compared = 0;
    const check = async (given) => void (compared += await checkWall({ ...DIM, ...given }));
    await fc.assert(fc.property(settings, check), { seed: 7, numRuns: 12 });
    expect(compared).to.be.above(6 * 64 * 64);
  });

  const grid = (range, z, energy) =>
    Array.from({ length: 256 }, (_, at) => ({
      position: [((at % 16) - 7.5) / 8, ((at >> 4) - 7.5) / 8, z],
      color: [(at % 3) / 2, (at % 5) / 4, (at % 7) / 6],
      range,
      energy,
    }));

  it('sums 256 pools, apart or all over each other', async () => {
    expect(await checkWall({ ...DIM, pools: grid(0.53, 0.5, 3) })).to.be.above(3000);
    expect(await checkWall({ ...DIM, pools: grid(9, 5, 0.008) })).to.be.above(3000);
  });

  it('refuses a 257th pool, but does not count hidden and dark ones', async () => {
    const pools = grid(1, 1, 1).map((pool) => new Pool({ ...pool, color: 'white' }));
    const scene = new Scene({
      children: [wall(), ...pools, new Pool({ hidden: true }), new Pool({ energy: 0 }), new Pool({ color: 'black' })],
    });
    await celPicture(scene, { camera: flatCamera() });
    scene.add(new Pool());
    expect((await rejectionOf(celPicture(scene, { camera: flatCamera() }))).message).to.include('257 pools');
  });

  it('smooths the edge of a band over about a pixel, for the key and for a pool', async () => {
    const ball = () => new Mesh({ geometry: sphere({ radius: 1, segments: 64 }) });
    const dark = { camera: flatCamera(), ambient: [0, 0, 0], look: { bands: 2, antialias: 'none' } };
    const byKey = await celPicture(
      new Scene({ children: [ball()] }),
      { ...dark, key: { direction: [-1, -0.4, -0.3], energy: 1 } },
      SIZE,
    );
    const lamp = new Pool({ position: [10, 4, 3], range: 1000 });
    const byPool = await celPicture(new Scene({ children: [ball(), lamp] }), { ...dark, key: { energy: 0 } }, SIZE);
    for (const picture of [byKey, byPool]) {
      const rows = Array.from({ length: 24 }, (_, row) =>
        Array.from({ length: 64 }, (_, x) => pixelAt(picture, x, row + 20)[0]),
      );
      const between = rows.flat().filter((level) => level > 2 && level < 253);
      expect(between.length / rows.length).to.be.within(0.7, 2.2);
    }
  });

  it('takes normals through an uneven, mirrored scale', async () => {
    const egg = new Mesh({ geometry: sphere({ radius: 1, segments: 96 }), scale: [-1, 1, 0.3] });
    const key = { direction: [-1, 0, -1], energy: 1 };
    const picture = await celPicture(
      new Scene({ children: [egg] }),
      { camera: flatCamera(), key, ambient: [0, 0, 0], look: { bands: 256, wrap: 0 } },
      SIZE,
    );
    const [x, y] = pointAt(12, 32);
    const normal = [x, y, Math.sqrt(1 - x * x - y * y) / 0.3];
    expectClose(
      pixelAt(picture, 12, 32).slice(0, 1),
      levels([dot(normal, [1, 0, 1]) / Math.hypot(...normal) / Math.SQRT2]),
      2,
    );
  });

  it('adds rim light, a highlight and a shade colour only when asked', async () => {
    const key = { direction: [-1, 0, -1], energy: 0.3 };
    const draw = (material, look) => {
      const ball = new Mesh({
        geometry: sphere({ radius: 1 }),
        material: new Material({ color: '#808080', ...material }),
      });
      return celPicture(
        new Scene({ children: [ball] }),
        { camera: flatCamera(), key, ambient: [0.1, 0.1, 0.1], look },
        SIZE,
      );
    };
    const [plain, glossy, rimmed, shaded] = [
      await draw(),
      await draw({ roughness: 0.3 }),
      await draw({}, { rim: 1 }),
      await draw({ shadeColor: '#0000ff' }),
    ];
    const grey = decodeSrgb(128 / 255);
    const [glint, edge, shade, middle] = [
      [44, 32],
      [62, 32],
      [3, 32],
      [34, 32],
    ];
    for (const place of [glint, edge, middle]) expectClose(pixelAt(plain, ...place).slice(0, 1), levels([grey * 0.4]));
    expectClose(pixelAt(glossy, ...glint).slice(0, 1), levels([grey * 0.4 + 0.3 * 0.5]));
    expect(pixelAt(rimmed, ...edge)[0]).to.be.above(pixelAt(plain, ...edge)[0] + 30);
    expectClose(pixelAt(shaded, ...shade).slice(0, 3), levels([grey * 0.1, grey * 0.1, grey * 0.4]));
    for (const picture of [glossy, rimmed, shaded]) expectClose(pixelAt(picture, ...middle), pixelAt(plain, ...middle));
  });

  it('mixes fog in linear light by distance, and puts the sky only where there is nothing', async () => {
    const block = new Mesh({
      geometry: box({ width: 2 }),
      position: [0, 0, -1],
      material: new Material({ color: 'red', unlit: true }),
    });
    const scene = new Scene({
      children: [block],
      fog: { color: 'blue', near: 5, far: 25 },
      sky: { top: 'lime', horizon: 'lime', bottom: 'black' },
    });
    const picture = await celPicture(scene, { camera: cameraAt([0, 0, 10]) }, SIZE);
    expectClose(pixelAt(picture, 32, 32), [...levels([0.75, 0, 0.25]), 255]);
    expectClose(pixelAt(picture, 32, 2), [0, 255, 0, 255]);
    expect(pixelAt(picture, 32, 62)[1]).to.be.within(120, 200);
  });

  it('hands later passes its depth, and light above 1', async () => {
    const scene = new Scene({ children: [wall({ color: 'black', emissive: 'white', emissiveStrength: 4 })] });
    const glsl = 'vec4 shade(vec4 color, vec2 uv) { return vec4(color.r / 8., sceneDistance(uv) / 40., 0, 1); }';
    for (const antialias of ['msaa', 'none']) {
      const source = celSource(scene, { camera: cameraAt([0, 0, 10]), look: { antialias } }, [
        { pass: { name: 'probe', stage: 'scene', glsl } },
      ]);
      expectClose(pixelAt(await pictureOf(source, SIZE), 32, 32), [...levels([0.5, 0.25, 0]), 255], 2, antialias);
    }
  });
});
