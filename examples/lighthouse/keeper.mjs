// The keeper: one skinned mesh, with a lantern in his left hand.
import { ball, cord, cos, drum, lathe, lerp, place, polar, ring, sin, smoothstep, times } from './kit.mjs';
import { PAINT } from './paints.mjs';

const SIDES = [
  ['L', 1],
  ['R', -1],
];

const skeleton = {
  Hips: [null, [0, 0.52, 0]],
  Chest: ['Hips', [0, 0.72, 0]],
  Head: ['Chest', [0, 1.08, 0]],
  ...Object.fromEntries(
    SIDES.flatMap(([side, x]) => [
      [`Arm${side}`, ['Chest', [x * 0.27, 0.98, 0]]],
      [`Forearm${side}`, [`Arm${side}`, [x * 0.27, 0.77, 0]]],
      [`Thigh${side}`, ['Hips', [x * 0.125, 0.5, 0]]],
      [`Shin${side}`, [`Thigh${side}`, [x * 0.125, 0.28, 0]]],
    ]),
  ),
};

/** Weights that pass from one joint to the next round a height. */
const bend =
  (below, above, height, softness) =>
  ({ y }) => {
    const share = smoothstep(y, height - softness, height + softness);
    return { [below]: 1 - share, [above]: share };
  };

const body = place(
  { weights: bend('Hips', 'Chest', 0.7, 0.15), scale: [1, 1, 0.9] },
  lathe(
    [
      [0, 0.42],
      [0.31, 0.42],
      [0.325, 0.55],
      [0.32, 0.7],
      [0.295, 0.85],
      [0.25, 0.98],
      [0.15, 1.07],
      [0, 1.09],
    ],
    PAINT.navy,
    { sides: 18 },
  ),
  [
    [0.56, 0.322],
    [0.7, 0.318],
  ].map(([y, radius]) =>
    [-16, 16].map((bearing) => ball(0.027, PAINT.brass, { at: polar(bearing, radius, y), sides: 8 })),
  ),
  ring(0.16, 0.06, PAINT.red, { at: [0, 1.05, 0], turn: [90, 0, 0], sides: 14 }),
  ball(0.06, PAINT.red, { at: [0.08, 0.88, -0.27], scale: [1.1, 3, 0.6], turn: [18, 0, 8] }),
);

const head = place(
  { at: [0, 1.29, 0.02], weights: () => ({ Head: 1 }) },
  ball(0.235, PAINT.skin, { sides: 18 }),
  ball(0.058, PAINT.blush, { at: [0, -0.005, 0.245] }),
  ball(0.2, PAINT.white, { at: [0, -0.19, 0.11], scale: [1.08, 1.05, 0.85], sides: 14 }),
  ball(0.2, PAINT.white, { at: [0, -0.02, -0.08], scale: [1.14, 0.8, 0.9] }),
  SIDES.map(([, x]) => [
    ball(0.024, PAINT.ink, { at: [x * 0.088, 0.05, 0.21], scale: [1, 1.3, 0.6], sides: 8 }),
    ball(0.028, PAINT.white, {
      at: [x * 0.098, 0.11, 0.195],
      scale: [2.1, 0.85, 1],
      turn: [0, x * 20, x * -12],
      sides: 8,
    }),
    ball(0.045, PAINT.white, {
      at: [x * 0.085, -0.075, 0.25],
      scale: [2.1, 1, 1],
      turn: [0, x * 18, x * -16],
      sides: 10,
    }),
    ball(0.09, PAINT.white, { at: [x * 0.175, -0.09, 0.07], scale: [0.8, 1.3, 1], sides: 10 }),
    ball(0.05, PAINT.skin, { at: [x * 0.24, 0.02, 0.01], scale: [0.6, 1, 0.8], sides: 8 }),
  ]),
  place(
    { at: [0, 0.13, -0.02], turn: [-12, 0, 5] },
    drum(0.215, 0.08, PAINT.ink, { sides: 18 }),
    lathe(
      [
        [0.21, 0.07],
        [0.275, 0.13],
        [0.265, 0.17],
        [0.15, 0.2],
        [0, 0.205],
      ],
      PAINT.white,
      { sides: 18 },
    ),
    ball(0.15, PAINT.ink, { at: [0, 0.025, 0.18], scale: [1.15, 0.13, 0.9], finish: 'gloss' }),
    ball(0.036, PAINT.brass, { at: [0, 0.095, 0.235], scale: [1, 1, 0.5], sides: 8 }),
  ),
);

const limbs = SIDES.map(([side, x]) => [
  place(
    { at: [x * 0.27, 0, 0], weights: bend(`Forearm${side}`, `Arm${side}`, 0.77, 0.07) },
    lathe(
      [
        [0, 0.6],
        [0.078, 0.6],
        [0.078, 0.64],
        [0.078, 0.71],
        [0.08, 0.77],
        [0.082, 0.83],
        [0.088, 0.97],
        [0.06, 1.03],
        [0, 1.05],
      ],
      ({ y }) => (y < 0.64 ? PAINT.brass : PAINT.navy),
      { sides: 10 },
    ),
    ball(0.075, PAINT.skin, { at: [0, 0.55, 0], sides: 10 }),
  ),
  place(
    { at: [x * 0.125, 0, 0], weights: bend(`Shin${side}`, `Thigh${side}`, 0.28, 0.06) },
    lathe(
      [
        [0.088, 0.22],
        [0.09, 0.28],
        [0.095, 0.34],
        [0.1, 0.52],
      ],
      PAINT.iron,
      { sides: 10 },
    ),
    drum(0.088, 0.22, PAINT.mustard, { at: [0, 0.02, 0], top: 0.104, sides: 10 }),
    ball(0.095, PAINT.mustard, { at: [0, 0.075, 0.06], scale: [1, 0.7, 1.5], sides: 10 }),
  ),
]);

const lantern = {
  name: 'Lantern',
  joint: 'ForearmL',
  at: [0, -0.24, 0],
  mesh: [
    ring(0.06, 0.01, PAINT.iron, { at: [0, -0.06, 0], sides: 10 }),
    drum(0.1, 0.07, PAINT.red, { at: [0, -0.18, 0], top: 0.03 }),
    ball(0.085, PAINT.flame, { at: [0, -0.26, 0], scale: [1, 1.2, 1], finish: 'glow' }),
    times(4, (bar) =>
      cord([polar(45 + bar * 90, 0.088, -0.18), polar(45 + bar * 90, 0.088, -0.35)], 0.007, PAINT.iron),
    ),
    drum(0.1, 0.045, PAINT.red, { at: [0, -0.385, 0] }),
  ],
  children: [{ name: 'Lantern light', at: [-0.2, 0.35, 0.6], light: { color: '#ffcf96', range: 1.7, energy: 0.65 } }],
};

/** Pools cast no shadows, so he brings his own. */
const shadow = {
  name: 'Shadow',
  at: [0, 0.008, 0.03],
  mesh: lathe(
    [0.46, 0.3, 0].map((radius) => [radius, 0]),
    PAINT.ink,
    { finish: 'haze', alpha: (point) => (point.length() < 0.4 ? 0.45 : 0) },
  ),
};

export const keeper = { name: 'Keeper', mesh: [body, head, limbs], skeleton, children: [lantern, shadow] };

/** `step` and `breath` are phases in degrees. `walk` and `wave` say how much of each he does, from 0 to 1. */
export function keeperPose({ step = 0, breath = 0, walk = 0, wave = 0 }) {
  const [swing, flap] = [walk * sin(step), wave * sin(breath * 3)];
  const leg = (side, lead) => ({
    [`Thigh${side}`]: { turn: [-30 * lead * swing - 6 * walk, 0, 0] },
    [`Shin${side}`]: { turn: [42 * walk * Math.max(0, lead * cos(step + 20)), 0, 0] },
  });
  return {
    Hips: { shift: [0, 0.018 * walk * (cos(step * 2) - 0.6), 0], turn: [0, -6 * swing, 3.5 * walk * cos(step)] },
    Chest: { turn: [4 * walk + 1.5 * sin(breath), 10 * swing, -5 * wave] },
    Head: { turn: [-4 - 4 * wave + 2 * walk * sin(step * 2), -4 * swing, -6 * wave + 2 * flap] },
    ArmL: { turn: [-38 + 5 * swing, 22, 26] },
    ForearmL: { turn: [-62, 0, 0] },
    Lantern: { turn: [98 + 9 * swing + 3 * sin(breath), 0, -24] },
    ArmR: { turn: [-26 * swing - 14 * wave, 0, lerp(-18, -108, wave)] },
    ForearmR: { turn: [-22 * (1 - wave), 0, -45 * wave + 24 * flap] },
    ...leg('L', 1),
    ...leg('R', -1),
  };
}
