// The blue window. Its view is painted on it, in flat layers that glow.
import { ball, box, circle, cos, cutout, drum, place, sin, sparkle, times } from './kit.mjs';
import { PAINT } from './paints.mjs';

export function nightWindow() {
  const arch = (radius, base) => [
    [radius, base],
    ...times(13, (step) => [radius * cos(step * 15), 0.95 + radius * sin(step * 15)]),
    [-radius, base],
  ];
  const sea = (top) => [[0.7, 0], ...times(15, (step) => [0.7 - step / 10, top + 0.015 * cos(step * 180)]), [-0.7, 0]];
  const stars = [
    [-0.45, 1.2, 0.06],
    [-0.2, 1.45, 0.04],
    [-0.3, 0.72, 0.035],
    [0.52, 0.68, 0.045],
    [-0.55, 0.88, 0.03],
  ];
  const layers = [
    cutout(arch(0.7, 0), 0, '#2a62d8'),
    cutout(circle(0.36, 32), 0, '#3f7df0', { at: [0.24, 1.13, 0] }),
    cutout(circle(0.23, 32), 0, '#e9f4ff', { at: [0.24, 1.13, 0] }),
    stars.map(([x, y, size]) => cutout(sparkle(size), 0, '#e9f4ff', { at: [x, y, 0] })),
    cutout(sea(0.42), 0, '#1b44ab'),
    cutout(sea(0.2), 0, '#15358c'),
    times(4, (glint) =>
      box([0.34 - glint * 0.07, 0.022, 0.001], '#a9d0ff', { at: [0.24 + (glint % 2) * 0.04, 0.35 - glint * 0.08, 0] }),
    ),
  ];
  return [
    layers.map((layer, depth) => place({ at: [0, 0, depth * 0.003], finish: 'glow' }, layer)),
    cutout([...arch(0.8, 0), ...arch(0.69, 0).toReversed()], 0.2, PAINT.white, { at: [0, 0, -0.1] }),
    box([0.04, 1.64, 0.04], PAINT.white, { at: [-0.08, 0.82, 0.05] }),
    box([1.4, 0.04, 0.04], PAINT.white, { at: [0, 0.6, 0.05] }),
    box([1.76, 0.08, 0.46], PAINT.wood, { at: [0, -0.02, 0.13] }),
    place(
      { at: [0.55, 0.02, 0.22] },
      drum(0.075, 0.14, PAINT.red, { top: 0.1 }),
      times(5, (leaf) =>
        place(
          { at: [0, 0.12, 0], turn: [0, 0, leaf * 24 - 48] },
          ball(0.04, PAINT.leaf, { at: [0, 0.14, 0], scale: [1, 3.4, 0.6], sides: 6 }),
        ),
      ),
    ),
  ];
}
