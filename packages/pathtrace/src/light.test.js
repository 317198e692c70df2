import { expect } from '@open-wc/testing';
import { box, plane, Pool, sphere, Volume, volumeGlow } from 'renderwright/scene';
import { cameraAt, flatCamera } from '../../../test/support/cel.js';
import { meshOf, traced, tracing, wallOf } from '../../../test/support/pathtrace.js';
import { encodeSrgb, expectClose } from '../../../test/support/pixels.js';

const grey = (light) => Array(3).fill(encodeSrgb(light));
const TINY = { width: 8, height: 8 };

describe('in a white furnace', () => {
  const FURNACE = { ambient: [0.5, 0.5, 0.5], background: grey(0.5), camera: flatCamera(1.4) };
  /** It lies out of sight, so that every material is drawn by the same shader. */
  const everything = () => meshOf(box({ width: 0.001 }), { transmission: 1, clearcoat: 1 }, { position: [0, 500, 0] });
  const shareLeft = async (...meshes) =>
    (await traced([...meshes, everything()], FURNACE, { samples: 48, bounces: 24 }, TINY)).mean()[1] / 0.5;
  const ball = (material) => meshOf(sphere({ radius: 1 }), material);

  const WHITES = {
    diffuse: {},
    glass: { transmission: 1, roughness: 0 },
    'rough glass': { transmission: 1, roughness: 0.5 },
    'thin glass': { transmission: 1, roughness: 0.2, thinWalled: true },
    plastic: { roughness: 0.4 },
    'a mirror': { metallic: 1, roughness: 0 },
    'rough metal': { metallic: 1, roughness: 0.8 },
    'coated metal': { metallic: 1, roughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.1 },
    'a little of everything': { metallic: 0.3, roughness: 0.6, clearcoat: 0.7, transmission: 0.5, thinWalled: true },
  };
  for (const [name, material] of Object.entries(WHITES)) {
    it(`${name} vanishes within 1%`, async () => expect(await shareLeft(ball(material))).to.be.closeTo(1, 0.01));
  }

  it('the corner between two diffuse walls vanishes too', async () => {
    const walls = [45, -45].map((turn) => wallOf({}, { width: 2, rotation: [90, turn, 0] }));
    expect(await shareLeft(...walls)).to.be.closeTo(1, 0.01);
  });

  it('a grey ball shows its albedo', async () => {
    expect(await shareLeft(ball({ color: grey(0.4) }))).to.be.closeTo(0.4, 0.004);
  });

  it("solid glass absorbs by Beer's law", async () => {
    const glass = { transmission: 1, roughness: 0, ior: 1, attenuationColor: grey(0.5), attenuationDistance: 1 };
    expect(await shareLeft(meshOf(box({ width: 4, depth: 2 }), glass))).to.be.closeTo(0.25, 0.003);
  });
});

describe('direct light', () => {
  it('on a plane is albedo × light × cosine, from the key, a pool and a spot', async () => {
    const pools = [
      new Pool({ position: [0.4, 0.2, 0.8], range: 3, energy: 0.4, attenuation: 2, color: 'red' }),
      new Pool({ position: [0, 0, 2], range: 5, energy: 0.6, angle: 40, innerAngle: 5, color: 'lime' }),
    ];
    const key = { direction: [0, -0.6, -0.8], energy: 0.5, color: 'blue' };
    for (const [x, y] of [
      [-0.7, 0.6],
      [0, 0],
      [0.5, 0.3],
      [0.8, -0.8],
    ]) {
      const camera = cameraAt([x, y, 10], [x, y, 0], { orthographicHeight: 0.001 });
      const { mean } = await traced([wallOf({ color: grey(0.6) })], { key, pools, camera }, { samples: 32 });
      const [red, green] = pools.map(({ position, range, energy, attenuation, angle, innerAngle }) => {
        const distance = Math.hypot(...[x, y].map((part, axis) => part - position[axis]), position[2]);
        const cosine = position[2] / distance;
        const [outer, inner] = [angle, innerAngle].map((degrees) => Math.cos((degrees * Math.PI) / 180));
        const cone = angle ? Math.min(1, (cosine - outer) / (inner - outer)) ** 2 : 1;
        return (0.6 * energy * cosine * cone * (1 - (distance / range) ** 4) ** 2) / distance ** attenuation;
      });
      expectClose(mean(), [red, green, 0.6 * 0.5 * 0.8, 1], 0.003);
    }
  });

  it('from a glowing square is its view factor, near and far', async () => {
    for (const height of [0.2, 2]) {
      const lamp = meshOf(
        plane(),
        { color: 0, emissive: 'white', emissiveStrength: 3 },
        { position: [0, 0, height], rotation: [-90, 0, 0] },
      );
      const picture = await traced(
        [wallOf({ color: grey(0.5) }), lamp],
        { camera: flatCamera(0.01) },
        { samples: 32 },
        TINY,
      );
      const slant = 0.5 / Math.hypot(0.5, height);
      const expected = 0.5 * 3 * (4 / Math.PI) * slant * Math.atan(slant);
      expect(picture.mean()[0]).to.be.closeTo(expected, expected * 0.01);
    }
  });

  it('is stopped by what casts a shadow, and tinted by glass', async () => {
    const blinds = [
      [{}, true],
      [{}, false],
      [{ transmission: 1, thinWalled: true, ior: 1, color: 'yellow' }, true],
    ];
    const shadows = [];
    for (const [material, castShadow] of blinds) {
      const blind = wallOf(material, { width: 3, position: [0, 3, 4], castShadow });
      const key = { direction: [0, -0.6, -0.8], energy: 1 };
      shadows.push((await traced([wallOf(), blind], { key }, { samples: 1, bounces: 1 })).at(8, 8));
    }
    expectClose(shadows.flat(), [0, 0, 0, 1, 0.8, 0.8, 0.8, 1, 0.8, 0.8, 0, 1], 0.003);
  });

  it('bounces in a closed glowing box as a geometric series', async () => {
    const room = meshOf(box({ width: 4 }), { color: grey(0.5), emissive: grey(0.25), doubleSided: true });
    const { params, draw, release } = tracing([room], { camera: cameraAt([0, 0, 1]) }, { samples: 32 });
    for (const bounces of [1, 2, 6]) {
      params.bounces = bounces;
      expect((await draw(TINY)).mean()[0]).to.be.closeTo(0.5 * (1 - 0.5 ** (bounces + 1)), 0.005);
    }
    release();
  });
});

describe('a volume', () => {
  const slab = (options) =>
    new Volume({ cells: [1, 1, 1], size: [8, 8, 1], density: [1], temperature: [1], extinction: 2, ...options });
  const clear = Math.exp(-2);

  it('glows and hides what is behind it, as a uniform slab does', async () => {
    const behind = wallOf({ unlit: true, color: 'blue' }, { position: [0, 0, -2] });
    const { mean } = await traced([slab({ color: 0, emission: 1.5 }), behind], {}, { samples: 32 }, TINY);
    const [red, green, blue] = volumeGlow(1).map((light) => (1.5 * light * (1 - clear)) / 2);
    expectClose(mean(), [red, green, blue + clear, 1], 0.005);
  });

  it('takes densities in any unit', async () => {
    for (const density of [1e-6, 1e6]) {
      const smoke = slab({ color: 0, density: [density], temperature: undefined, extinction: 2 / density });
      expect((await traced([smoke], { background: 'white' }, { samples: 1 }, TINY)).mean()[0]).to.be.closeTo(
        clear,
        0.005,
      );
    }
  });

  it('scatters the key, and is as opaque on a transparent page as it is thick', async () => {
    const options = { key: { direction: [0, 0, -1], energy: 1 }, background: 'transparent' };
    const smoke = slab({ color: grey(0.5), cells: [1, 1, 32], density: Array(32).fill(1), temperature: undefined });
    const [light, , , alpha] = (await traced([smoke], options, { samples: 32, bounces: 1 }, TINY)).mean();
    expect(alpha).to.be.closeTo(1 - clear, 0.005);
    expect(light * alpha).to.be.closeTo((0.5 * (1 - clear ** 2)) / 2, 0.008);
  });
});

describe('the filter', () => {
  it('takes most of the noise away, and keeps the brightness and the outlines', async () => {
    const scene = () => [wallOf({ color: '#cccccc' }), meshOf(sphere(), { color: 'red' }, { position: [0, 0, 0.5] })];
    const draw = (params) => traced(scene(), { ambient: [1, 1, 1] }, params, { width: 32, height: 32 });
    const [converged, noisy, filtered] = [
      await draw({ samples: 128 }),
      await draw({ samples: 4 }),
      await draw({ samples: 4, denoise: true }),
    ];
    const onWall = converged.pixels.flatMap(([red, green], index) => (green > 0.6 * red ? index : []));
    const error = ({ pixels }) => Math.hypot(...onWall.map((index) => pixels[index][0] - converged.pixels[index][0]));
    expect(error(filtered)).to.be.below(error(noisy) * 0.6);
    // It softens the ball's contact shadow, less and less as samples come.
    expectClose(filtered.mean(), converged.mean(), 0.02);
    expectClose((await draw({ samples: 32, denoise: true })).mean(), converged.mean(), 0.005);
    expect(filtered.at(13, 16)[1]).to.be.below(0.001);
    expect(filtered.at(0, 0)[1]).to.be.closeTo(converged.at(0, 0)[1], 0.04);
  });
});
