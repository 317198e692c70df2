// The lighthouse, cut open at the front like a doll's house, on its rock in the sea.
import {
  ball,
  box,
  circle,
  cord,
  cos,
  cutout,
  drum,
  lathe,
  place,
  polar,
  random,
  ring,
  rock,
  sin,
  sparkle,
  times,
} from './kit.mjs';
import { PAINT } from './paints.mjs';

const [INNER, OUTER, EAVES, GALLERY, SEA] = [2.5, 2.72, 2.9, 3.6, -0.8];
const CUT = { from: 72, to: 288, sides: 36 };
const bearingOf = ({ x, z }) => (Math.atan2(x, z) * 180) / Math.PI + 360;

/** The faces that the cut lays bare, at both of its ends. */
const cutEnds = (outline, color) =>
  [CUT.from, CUT.to].map((bearing) =>
    place({ turn: [0, bearing - 90, 0] }, cutout(outline, 0.04, color, { at: [0, 0, -0.02] })),
  );

function walls() {
  const stripe = ({ y }) => (Math.floor(y / (EAVES / 4)) % 2 ? PAINT.red : PAINT.white);
  const panel = (point) => (Math.floor(bearingOf(point) / 6) % 2 ? PAINT.teal : PAINT.darkTeal);
  const roof = [
    [OUTER + 0.16, EAVES - 0.06],
    [OUTER + 0.16, EAVES + 0.06],
    [1.2, GALLERY],
  ];
  const ceiling = [[1.2, GALLERY - 0.14], [INNER, EAVES - 0.06], roof[0]];
  const course = (row) => [row % 2 ? CUT.from : CUT.from - 2.5, row % 2 ? CUT.to + 2.5 : CUT.to];
  return [
    lathe(
      times(5, (band) => [OUTER, (band * EAVES) / 4]),
      stripe,
      CUT,
    ),
    lathe(
      [
        [INNER, EAVES],
        [INNER, 0.85],
      ],
      PAINT.plaster,
      CUT,
    ),
    lathe(
      [
        [INNER, 0.85],
        [INNER, 0],
      ],
      panel,
      CUT,
    ),
    lathe(
      [
        [INNER, 0.9],
        [INNER - 0.05, 0.9],
        [INNER - 0.05, 0.82],
        [INNER, 0.82],
      ],
      PAINT.darkWood,
      CUT,
    ),
    lathe(roof, PAINT.darkRed, CUT),
    lathe(ceiling, PAINT.darkWood, CUT),
    cutEnds([...roof, ...ceiling.slice(0, 2)], PAINT.red),
    times(8, (row) =>
      course(row).map((bearing) =>
        box([0.34, 0.355, 0.28], (row >> 1) % 2 ? PAINT.red : PAINT.white, {
          at: polar(bearing, (INNER + OUTER) / 2, (row + 0.5) * (EAVES / 8)),
          turn: [0, bearing, 0],
        }),
      ),
    ),
    times(5, (rafter) =>
      cord(
        [polar(100 + rafter * 40, INNER, EAVES - 0.1), polar(100 + rafter * 40, 1.1, GALLERY - 0.16)],
        0.06,
        PAINT.wood,
      ),
    ),
  ];
}

const porthole = (bearing) =>
  place(
    { at: polar(bearing, OUTER, 1.8), turn: [0, bearing, 0] },
    cutout(circle(0.3), 0.02, PAINT.amber, { finish: 'glow' }),
    ring(0.32, 0.05, PAINT.brass, { at: [0, 0, 0.01] }),
  );

function floor() {
  const woods = ['#c58549', '#b5733c', '#cf9254', '#ad6b38'];
  const reach = (x) => Math.sqrt(Math.max(0, 2.62 ** 2 - x * x));
  const plank = (index) => {
    const edge = times(4, (step) => -2.6 + index * 0.4 + step * 0.127);
    const outline = [...edge.map((x) => [x, reach(x)]), ...edge.toReversed().map((x) => [x, -reach(x)])];
    return cutout(outline, 0.05, woods[(index * 3) % 4], { turn: [90, 0, 0] });
  };
  const stone = (point) => (Math.floor(bearingOf(point) / 15) % 2 ? '#9aa0b4' : '#868ca3');
  return [
    times(13, plank),
    drum(2.66, 0.05, PAINT.darkWood, { at: [0, -0.07, 0], sides: 48 }),
    drum(2.95, 0.3, stone, { at: [0, -0.36, 0], top: 2.88, sides: 48 }),
    times(3, (step) =>
      box([1.1, 0.5, 0.34], '#9aa0b4', { at: polar(18, 3 + step * 0.3, -0.42 - step * 0.17), turn: [0, 18, 0] }),
    ),
  ];
}

const lantern = () =>
  place(
    { at: [0, GALLERY, 0] },
    lathe(
      [
        [0, -0.14],
        [1.3, -0.14],
        [1.5, 0],
        [1.5, 0.08],
        [0, 0.08],
      ],
      PAINT.white,
      { sides: 32 },
    ),
    times(20, (post) => drum(0.018, 0.42, PAINT.red, { at: polar(post * 18, 1.42, 0.08), sides: 5 })),
    ring(1.42, 0.03, PAINT.red, { at: [0, 0.5, 0], turn: [90, 0, 0], sides: 32 }),
    drum(0.82, 0.3, PAINT.red, { at: [0, 0.08, 0], sides: 24 }),
    lathe(
      [
        [0.7, 0.38],
        [0.7, 0.55],
        [0.7, 0.95],
        [0.7, 1.15],
      ],
      ({ y }) => (Math.abs(y - 0.75) < 0.2 ? PAINT.flame : PAINT.amber),
      { finish: 'glow', sides: 24 },
    ),
    times(8, (bar) => drum(0.03, 0.8, PAINT.iron, { at: polar(22.5 + bar * 45, 0.72, 0.36), sides: 5 })),
    lathe(
      [
        [0, 1.14],
        [0.95, 1.14],
        [0.95, 1.21],
        [0.72, 1.42],
        [0.4, 1.6],
        [0.1, 1.68],
        [0.05, 1.8],
        [0, 1.8],
      ],
      PAINT.red,
      { sides: 24, finish: 'gloss' },
    ),
    ball(0.1, PAINT.brass, { at: [0, 1.86, 0], finish: 'gloss' }),
  );

function shore() {
  const greys = ['#6d7391', '#5b607e', '#7f85a1'];
  const boulder = (index) => {
    const [bearing, size] = [36 + index * 15.4, 0.42 + random() * 0.3];
    const turn = times(3, () => random() * 360);
    return rock(size, greys[index % 3], { at: polar(bearing, 2.95 + random() * 0.3, -0.5 - size * 0.42), turn });
  };
  const water = ({ x, z }) => (Math.hypot(x, z) < 4.3 ? '#3f86c9' : Math.hypot(x, z) < 5.1 ? '#2f68b0' : '#244f94');
  return [
    drum(3.1, 0.6, greys[1], { at: [0, -0.92, 0], top: 2.8, sides: 24 }),
    times(22, boulder),
    lathe(
      [
        [5.7, SEA - 0.25],
        [5.8, SEA],
        [5.1, SEA],
        [4.3, SEA],
        [2.8, SEA],
      ],
      water,
      { sides: 64 },
    ),
  ];
}

const foam = (radius, count) =>
  times(count, (index) => {
    const [from, sweep] = [(index + random() * 0.4) * (360 / count), (110 + random() * 90) / count];
    const alpha = (point) => 0.75 * Math.max(0, sin((((bearingOf(point) - from + 1) % 360) * 180) / (sweep + 2)));
    const crest = [radius + 0.035, radius - 0.035].map((edge) => [edge, 0]);
    return lathe(crest, '#cfe8ff', { from, to: from + sweep, sides: 4, finish: 'haze', alpha });
  });

const boat = () => [
  lathe(
    [
      [0, -0.16],
      [0.2, -0.1],
      [0.3, 0.06],
      [0.32, 0.2],
      [0.27, 0.2],
      [0.2, 0.06],
      [0, 0.06],
    ],
    ({ y }) => (y > 0.1 ? PAINT.white : PAINT.red),
    { scale: [2.1, 1, 1] },
  ),
  drum(0.022, 1.25, PAINT.darkWood, { sides: 6 }),
  cutout(
    [
      [0.05, 0.32],
      [0.62, 0.32],
      [0.05, 1.2],
    ],
    0.015,
    PAINT.white,
  ),
  cutout(
    [
      [-0.05, 0.32],
      [-0.05, 1.05],
      [-0.5, 0.32],
    ],
    0.015,
    PAINT.mustard,
  ),
];

function sky() {
  const star = (index) => {
    const [x, y] = [(index % 2 ? 1 : -1) * (2.6 + random() * 5.4), 0.2 + ((index * 0.618) % 1) * 5.4];
    return cutout(index % 5 ? circle(0.024, 6) : sparkle(0.12), 0, '#cfe2ff', { at: [x, y, -3.4 - random()] });
  };
  return place({ finish: 'glow' }, times(56, star));
}

/** Cones of haze, one within another, that fade with distance. */
function beams() {
  const alpha = (point) => 0.16 * Math.max(0, 1 - point.length() / 6.5) ** 1.4;
  const cone = (spread) =>
    lathe(
      times(7, (step) => [0.22 + step * spread, 0.7 + step * 0.96]),
      PAINT.amber,
      { sides: 16 },
    );
  return [90, -90].map((roll) => place({ turn: [0, 0, roll], finish: 'haze', alpha }, cone(0.11), cone(0.04)));
}

const masthead = {
  name: 'Masthead',
  at: [0, 1.3, 0],
  mesh: ball(0.05, PAINT.flame, { finish: 'glow', sides: 8 }),
  children: [{ name: 'Masthead light', at: [0, -0.4, 0.7], light: { color: '#ffc070', range: 1.5, energy: 0.8 } }],
};

random(7);
export const tower = [
  { name: 'Tower', mesh: [walls(), [115, 160, 200, 245].map(porthole), floor(), lantern(), shore(), sky()] },
  { name: 'Beams', at: [0, GALLERY + 0.75, 0], mesh: beams() },
  { name: 'Beacon', at: [0, GALLERY + 1, 0], light: { color: '#ffc070', range: 2.3, energy: 1.6 } },
  { name: 'Surf', at: [0, SEA + 0.01, 0], mesh: foam(3.95, 11) },
  { name: 'Swell', at: [0, SEA + 0.01, 0], mesh: [foam(4.75, 13), foam(5.4, 17)] },
  { name: 'Boat', at: polar(-98, 4.7, SEA), mesh: boat(), children: [masthead] },
];

/** What moves outside, in a loop. `phase` goes once round, in degrees. */
export const weather = (phase) => ({
  Beams: { turn: [0, phase / 2 - 20, 0] },
  Surf: { scale: [1 + 0.03 * sin(phase * 2), 1, 1 + 0.03 * sin(phase * 2)] },
  Swell: { turn: [0, 4 * sin(phase), 0] },
  Boat: { shift: [0, 0.04 * sin(phase * 3), 0], turn: [5 * sin(phase * 2), -20, 4 * cos(phase * 3)] },
});
