// The keeper's furniture. Each thing is made facing the front, and then stood against the round wall.
import { ball, box, circle, cord, cos, cutout, drum, lathe, place, polar, random, ring, sin, times } from './kit.mjs';
import { PAINT } from './paints.mjs';
import { nightWindow } from './window.mjs';

const against = (bearing, radius, y = 0) => ({ at: polar(bearing, radius, y), turn: [0, bearing + 180, 0] });
const JACKETS = [PAINT.red, PAINT.navy, PAINT.mustard, PAINT.teal, PAINT.white, PAINT.darkRed, PAINT.leaf];
const WINDOW = 200;
export const SILL = against(WINDOW + 8, 2.14, 1.02);

const legs = (width, depth, height, color) =>
  [-1, 1].map((x) =>
    [-1, 1].map((z) => drum(0.028, height, color, { at: [x * width, 0, z * depth], top: 0.045, sides: 6 })),
  );

const desk = () => [
  legs(0.56, 0.24, 0.7, PAINT.darkWood),
  box([1.2, 0.16, 0.54], PAINT.darkWood, { at: [0, 0.66, 0] }),
  box([1.36, 0.06, 0.68], PAINT.wood, { at: [0, 0.77, 0] }),
  [-0.3, 0.3].map((x) => ball(0.028, PAINT.brass, { at: [x, 0.66, 0.29], sides: 6 })),
  place(
    { at: [-0.12, 0.82, 0.1], turn: [0, 12, 0] },
    box([0.5, 0.02, 0.33], PAINT.darkRed),
    [-1, 1].map((side) =>
      box([0.22, 0.035, 0.3], PAINT.white, { at: [side * 0.113, 0.025, 0], turn: [0, 0, side * 7] }),
    ),
  ),
  place(
    { at: [-0.52, 0.8, 0.14] },
    drum(0.055, 0.11, PAINT.navy),
    ring(0.035, 0.011, PAINT.navy, { at: [-0.06, 0.06, 0], sides: 8 }),
  ),
  place(
    { at: [0.15, 0, 0.6] },
    legs(0.12, 0.12, 0.4, PAINT.darkWood),
    drum(0.23, 0.08, PAINT.red, { at: [0, 0.4, 0] }),
  ),
];

const lamp = () => [
  lathe(
    [
      [0, 0],
      [0.13, 0],
      [0.11, 0.04],
      [0.035, 0.08],
      [0.035, 0.15],
      [0.11, 0.21],
      [0.11, 0.26],
      [0.05, 0.31],
      [0, 0.31],
    ],
    PAINT.brass,
    { finish: 'gloss' },
  ),
];
const lampGlass = () =>
  lathe(
    [
      [0.05, 0.3],
      [0.14, 0.36],
      [0.175, 0.46],
      [0.14, 0.57],
      [0.06, 0.64],
      [0.055, 0.74],
      [0, 0.74],
    ],
    ({ y }) => (y > 0.36 && y < 0.58 ? PAINT.flame : PAINT.amber),
    { finish: 'glow' },
  );

function bookcase() {
  const book = (shelf, index) => {
    const height = 0.22 + random() * 0.11;
    const at = [-0.29 + index * 0.095, 0.12 + shelf * 0.44 + height / 2, 0.02];
    return box([0.08, height, 0.2], JACKETS[Math.floor(random() * JACKETS.length)], { at });
  };
  return [
    box([0.76, 1.84, 0.03], PAINT.darkWood, { at: [0, 0.92, -0.14] }),
    [-0.38, 0.38].map((x) => box([0.05, 1.86, 0.32], PAINT.wood, { at: [x, 0.93, 0] })),
    times(5, (shelf) => box([0.84, 0.05, 0.34], PAINT.wood, { at: [0, 0.1 + shelf * 0.44, 0] })),
    [7, 5, 7, 4].map((count, shelf) => times(count, (index) => book(shelf, index))),
    place(
      { at: [0, 1.88, 0] },
      drum(0.1, 0.06, PAINT.brass, { top: 0.02 }),
      ball(0.17, ({ x, y, z }) => (Math.sin(x * 21) + Math.cos(y * 17 + z * 13) > 0.5 ? PAINT.leaf : '#58a6d8'), {
        at: [0, 0.24, 0],
        sides: 16,
      }),
      ring(0.2, 0.012, PAINT.brass, { at: [0, 0.24, 0], arc: 200, turn: [0, 0, -100] }),
    ),
  ];
}

const stove = () => [
  legs(0.17, 0.17, 0.2, PAINT.iron),
  lathe(
    [
      [0, 0.16],
      [0.27, 0.16],
      [0.35, 0.34],
      [0.36, 0.55],
      [0.29, 0.8],
      [0.37, 0.82],
      [0.37, 0.88],
      [0, 0.88],
    ],
    PAINT.iron,
    { finish: 'gloss', sides: 18 },
  ),
  cord(
    [
      [0, 0.85, -0.18],
      [0, 1.5, -0.18],
      [0, 2.1, -0.18],
      [0, 2.35, -0.28],
      [0, 2.42, -0.6],
    ],
    0.085,
    PAINT.iron,
  ),
  cutout(circle(0.16), 0.06, '#ff7a26', { at: [0, 0.48, 0.31], finish: 'glow' }),
  cutout(circle(0.09), 0, PAINT.amber, { at: [0, 0.44, 0.373], finish: 'glow' }),
  ring(0.17, 0.025, PAINT.iron, { at: [0, 0.48, 0.37] }),
  [-0.07, 0, 0.07].map((x) => box([0.02, 0.32, 0.02], PAINT.iron, { at: [x, 0.48, 0.385] })),
  place(
    { at: [0, 0.88, 0.12], finish: 'gloss' },
    lathe(
      [
        [0, 0],
        [0.15, 0],
        [0.16, 0.07],
        [0.12, 0.16],
        [0.03, 0.2],
        [0.03, 0.24],
        [0, 0.24],
      ],
      PAINT.red,
    ),
    cord(
      [
        [0.12, 0.06, 0],
        [0.2, 0.11, 0],
        [0.25, 0.2, 0],
      ],
      0.024,
      PAINT.red,
    ),
    ring(0.11, 0.012, PAINT.ink, { at: [0, 0.19, 0], arc: 180, sides: 8 }),
  ),
];

const lifebuoy = () =>
  times(8, (part) =>
    ring(0.24, 0.075, part % 2 ? PAINT.red : PAINT.white, { arc: 45, sides: 3, turn: [0, 0, part * 45 + 22] }),
  );

const clock = () => [
  cutout(circle(0.22), 0.08, PAINT.darkWood),
  cutout(circle(0.17), 0, PAINT.white, { at: [0, 0, 0.083] }),
  [
    [0.14, -55],
    [0.1, 40],
  ].map(([length, roll]) =>
    place({ turn: [0, 0, roll] }, box([0.02, length, 0.01], PAINT.ink, { at: [0, length / 2, 0.09] })),
  ),
];

const seaChest = () => [
  box([0.74, 0.34, 0.42], PAINT.navy, { at: [0, 0.17, 0] }),
  drum(0.21, 0.74, PAINT.navy, { at: [0.37, 0.34, 0], turn: [0, 0, 90], scale: [0.6, 1, 1] }),
  [-0.24, 0, 0.24].map((x) => box([0.06, x ? 0.36 : 0.1, 0.44], PAINT.brass, { at: [x, x ? 0.18 : 0.3, 0] })),
];

const telescope = () => [
  times(3, (leg) => cord([polar(leg * 120, 0.28), [0, 0.92, 0]], 0.02, PAINT.darkWood)),
  place(
    { at: [0, 0.97, 0], turn: [0, -10, -68], finish: 'gloss' },
    drum(0.035, 0.3, PAINT.brass, { at: [0, -0.4, 0] }),
    drum(0.055, 0.45, PAINT.darkRed, { at: [0, -0.14, 0] }),
    drum(0.072, 0.14, PAINT.brass, { at: [0, 0.3, 0] }),
  ),
];

function bunting(from, to) {
  const along = (part) =>
    from.map((start, axis) => start + (to[axis] - start) * part - (axis === 1 ? 0.16 * sin(part * 180) : 0));
  const flag = (index) =>
    cutout(
      [
        [-0.1, 0],
        [0, -0.22],
        [0.1, 0],
      ],
      0.008,
      JACKETS[index % 5],
      { at: along((index + 1) / 12), turn: [0, 0, -6 * cos(((index + 1) * 180) / 12)] },
    );
  return [
    cord(
      times(9, (step) => along(step / 8)),
      0.008,
      PAINT.darkWood,
    ),
    times(11, flag),
  ];
}

function rug() {
  const bands = [PAINT.darkRed, PAINT.mustard, PAINT.red, PAINT.plaster, PAINT.teal, PAINT.red];
  const profile = [[1.35, 0], ...[1.35, 1.22, 1.13, 0.82, 0.72, 0.4, 0].map((radius) => [radius, 0.02])];
  const band = ({ x, z }) => bands[profile.slice(2).findIndex(([radius]) => Math.hypot(x, z) > radius)];
  return lathe(profile, band, { sides: 36 });
}

random(3);
const lampAt = { at: polar(112, 2.02, 0.8) };
export const room = [
  {
    name: 'Room',
    mesh: [
      rug(),
      place(against(WINDOW, 2.36, 1), nightWindow()),
      place(against(120, 2.02), desk()),
      place(lampAt, lamp()),
      place(against(159, 2.28), bookcase()),
      place({ at: polar(256, 2), turn: [0, 50, 0] }, stove()),
      place(against(233, 2.42, 1.85), lifebuoy()),
      place(against(133, 2.48, 2.1), clock()),
      place(against(207, 2.05), seaChest()),
      place({ at: polar(64, 2.15) }, telescope()),
      times(3, (log) =>
        drum(0.08, 0.5, PAINT.darkWood, {
          at: [-2.15 + (log % 2 ? 0.17 : log * 0.042), log > 1 ? 0.22 : 0.08, 0.35],
          turn: [90, 15, 0],
          sides: 7,
        }),
      ),
      bunting(polar(264, 1.72, 3.2), polar(96, 1.72, 3.2)),
    ],
  },
  { name: 'Lamp glass', ...lampAt, mesh: lampGlass() },
  { name: 'Stove fire', at: polar(268, 1.45, 0.5), light: { color: '#ff6a20', range: 1.3, energy: 0.9 } },
  {
    name: 'Pendulum',
    ...against(133, 2.45, 2),
    mesh: [
      box([0.015, 0.42, 0.01], PAINT.brass, { at: [0, -0.21, 0] }),
      cutout(circle(0.06), 0.02, PAINT.brass, { at: [0, -0.45, 0] }),
    ],
  },
];

export const ticking = (phase) => ({ Pendulum: { turn: [0, 313, 12 * sin(phase * 5)] } });
