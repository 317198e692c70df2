// A ginger cat, sitting, with a tail of three joints.
import { ball, cord, drum, lathe, place, sin, smoothstep } from './kit.mjs';
import { PAINT } from './paints.mjs';

const skeleton = {
  CatBody: [null, [0, 0, 0]],
  CatHead: ['CatBody', [0, 0.33, 0.03]],
  CatTail: ['CatBody', [0.1, 0.04, -0.08]],
  CatTailTip: ['CatTail', [0.28, 0.17, -0.08]],
};

const tabby = ({ y }, { z }) =>
  z > 0.8 && y > 0.1 ? PAINT.white : Math.floor(y / 0.05) % 2 ? '#d06f28' : PAINT.ginger;
const alongTail = ({ y }) => ({ CatTail: 1 - smoothstep(y, 0.08, 0.3), CatTailTip: smoothstep(y, 0.08, 0.3) });

const mesh = [
  place(
    { weights: () => ({ CatBody: 1 }) },
    lathe(
      [[0, 0], ...[0.13, 0.16, 0.165, 0.15, 0.13, 0.11, 0.09, 0].map((radius, ring) => [radius, ring * 0.05])],
      tabby,
    ),
    [-1, 1].map((x) => ball(0.04, PAINT.white, { at: [x * 0.055, 0.03, 0.15], scale: [1, 0.8, 1.3], sides: 8 })),
  ),
  place(
    { at: [0, 0.4, 0.04], weights: () => ({ CatHead: 1 }) },
    ball(0.125, PAINT.ginger, { scale: [1.15, 0.92, 1], sides: 14 }),
    ball(0.014, PAINT.blush, { at: [0, -0.012, 0.134], sides: 6 }),
    [-1, 1].map((x) => [
      drum(0.055, 0.12, PAINT.ginger, { at: [x * 0.075, 0.06, 0], top: 0, turn: [0, 0, x * -20], sides: 8 }),
      ball(0.018, PAINT.ink, { at: [x * 0.058, 0.018, 0.11], scale: [1, 1.35, 0.6], sides: 8 }),
      ball(0.032, PAINT.white, { at: [x * 0.025, -0.04, 0.105], sides: 8 }),
    ]),
  ),
  place(
    { weights: alongTail },
    cord(
      [
        [0.08, 0.04, -0.08],
        [0.22, 0.06, -0.08],
        [0.28, 0.17, -0.08],
        [0.27, 0.3, -0.08],
        [0.31, 0.39, -0.08],
      ],
      0.03,
      PAINT.ginger,
    ),
    ball(0.034, PAINT.white, { at: [0.31, 0.39, -0.08], sides: 8 }),
  ),
];

export const cat = { name: 'Cat', mesh, skeleton };

/** `phase` is in degrees. `look` turns the head, and `doze` lowers it, from 0 to 1. */
export const catPose = ({ phase, look = 0, doze = 0 }) => ({
  CatBody: { scale: [1 + 0.06 * doze, 1 - 0.14 * doze + 0.015 * sin(phase), 1] },
  CatHead: { turn: [32 * doze, look, (1 - doze) * 7 * sin(phase)] },
  CatTail: { turn: [0, 0, (1 - doze) * 12 * sin(phase) - 14 * doze] },
  CatTailTip: { turn: [0, 0, (1 - doze) * 26 * sin(phase - 70) - 50 * doze] },
});
