import { cone, cylinder, Material, Mesh, sphere, Texture, torus } from '../../dist/cdn/renderwright.js';

const prop = (geometry, material, options) => new Mesh({ geometry, material: new Material(material), ...options });
const around = (count, make) => Array.from({ length: count }, (_, at) => make((at / count) * 2 * Math.PI, at));
const BRASS = { color: '#d9a441', metallic: 1, roughness: 0.35 };

/** A round stage, with its top at 0. */
export const plinth = (color, radius = 1.5) => [
  prop(cylinder({ radius, height: 0.12, segments: 96 }), { color }, { position: [0, -0.06, 0] }),
];

export const brazier = (x, z, radius) => [
  prop(cylinder({ radius: radius * 0.55, topRadius: radius, height: radius * 0.6 }), BRASS, {
    position: [x, radius * 0.55, z],
  }),
  prop(cone({ radius: radius * 0.6, height: radius * 0.6 }), BRASS, { position: [x, radius * 0.3, z] }),
  prop(torus({ radius, tube: radius * 0.07 }), BRASS, { position: [x, radius * 0.85, z] }),
];

/** A post with an arm, from which something hangs at `x`. */
export const stand = (x, height, reach) => {
  const rod = (length, options) => prop(cylinder({ radius: 0.025, height: length }), { color: '#3a2418' }, options);
  return [
    rod(height + 0.1, { position: [x - reach, height / 2 + 0.05, 0] }),
    rod(reach + 0.15, { position: [x - reach / 2, height, 0], rotation: [0, 0, 90] }),
  ];
};

const stone = (color, position, size, turn) =>
  prop(
    sphere({ radius: size, segments: 7 }),
    { color },
    { position, rotation: [turn * 40, turn * 130, 0], scale: [1.2, 0.8, 1] },
  );

export const stones = (color, radius, count, size) =>
  around(count, (angle, at) =>
    stone(
      color,
      [Math.sin(angle) * radius, size * 0.4, Math.cos(angle) * radius],
      size * (1 + 0.2 * Math.sin(at * 5)),
      at,
    ),
  );

export const logs = () =>
  around(6, (angle, at) =>
    prop(
      cylinder({ radius: 0.05, height: 0.62, segments: 9 }),
      { color: at % 2 ? '#4a2c1c' : '#33201a' },
      {
        position: [Math.sin(angle + 0.4) * 0.27, 0.15, Math.cos(angle + 0.4) * 0.27],
        rotation: [-64, ((angle + 0.4) * 180) / Math.PI, 0],
      },
    ),
  );

export const firs = (color, ...places) =>
  places.flatMap(([x, z, height]) => [
    prop(
      cylinder({ radius: height * 0.04, height: height * 0.3, segments: 8 }),
      { color: '#4a3022' },
      { position: [x, height * 0.15, z] },
    ),
    ...[0, 1, 2].map((tier) =>
      prop(
        cone({ radius: height * (0.27 - tier * 0.06), height: height * 0.42, segments: 9 }),
        { color },
        {
          position: [x, height * (0.39 + tier * 0.2), z],
        },
      ),
    ),
  ]);

export const hill = (color, position, scale) => [
  prop(sphere({ radius: 1, segments: 64 }), { color }, { position, scale }),
];

export const fruit = (...places) =>
  places.map(([x, z, color]) => prop(sphere({ radius: 0.085 }), { color, roughness: 0.4 }, { position: [x, 0.08, z] }));

/** A texture that `paint` draws on a square of side 1. */
export function print(paint) {
  const canvas = new OffscreenCanvas(512, 512);
  const pen = canvas.getContext('2d');
  pen.scale(512, 512);
  paint(pen, (color, ...box) => Object.assign(pen, { fillStyle: color }).fillRect(...box));
  return new Texture({ image: canvas.transferToImageBitmap() });
}
