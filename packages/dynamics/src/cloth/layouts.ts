import { noise } from '../maths.js';
import type { ClothSetup, ObstacleSetup, Point } from '../setup.js';

/** How a cloth hangs. Seen from its front, `u` runs from 0 to 1 to the right, and `v` downwards. */
export interface Layout {
  /** Where a point of it starts, from its `position`. */
  place(u: number, v: number): Point;
  /** The particles that are pinned and bear this one, as column and row. A pinned particle bears itself. */
  bearers(column: number, row: number): Point[];
  /** What it hangs from, from its `position`. */
  readonly supports: readonly ObstacleSetup[];
  /** The corners of the box that it keeps to, from its `position`. */
  readonly reach: readonly [Point, Point];
}

const UPRIGHT = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const FACING = [1, 0, 0, 0, 0, 1, 0, -1, 0];

/** Cloth that is perfectly flat would never fold. */
const ripple = (u: number, v: number) => noise(u * 4, v * 4, 0.5, 0) * 0.015;

/** A post that stands on the floor, with a knob. */
const post = (x: number, z: number, top: number, thickness: number): ObstacleSetup[] => [
  { shape: 'cylinder', position: [x, top / 2, z], size: [thickness, top, thickness], axes: UPRIGHT },
  { shape: 'sphere', position: [x, top, z], size: Array<number>(3).fill(thickness * 2), axes: UPRIGHT },
];

function canopy({ width, length, height, columns, rows, slack }: ClothSetup): Layout {
  const [x, z] = [width, length].map((side) => (side * (1 - slack)) / 2);
  const corners = [0, 1, 2, 3].map((corner) => [corner & 1, corner >> 1]);
  const thickness = Math.max(width, length) * 0.02;
  return {
    // It starts with as much sag as stretches no thread.
    place: (u, v) => [
      (2 * u - 1) * x,
      height - Math.sqrt(slack) * 0.85 * (width * u * (1 - u) + length * v * (1 - v)),
      (2 * v - 1) * z,
    ],
    bearers: () => corners.map(([u, v]) => [u * (columns - 1), v * (rows - 1)]),
    supports: corners.flatMap(([u, v]) => post((2 * u - 1) * x, (2 * v - 1) * z, height + thickness, thickness)),
    reach: [
      [-x - thickness, 0, -z - thickness],
      [x + thickness, height + Math.max(x, z) * (0.1 + 2 * Math.sqrt(slack)), z + thickness],
    ],
  };
}

function flag({ width, length, height }: ClothSetup): Layout {
  const thickness = length * 0.045;
  return {
    place: (u, v) => [(u - 0.5) * width, height - v * length, ripple(u, v) * u * width],
    bearers: (_, row) => [[0, row]],
    supports: post(-(width + thickness) / 2, 0, height + thickness * 1.5, thickness),
    reach: [
      [-width / 2 - thickness * 2, 0, -width / 3],
      [width / 2, height + length / 4, width / 3],
    ],
  };
}

/** Its middle row lies in pleats on the bottom of an upright ring, and its ends fall on either side. */
function ring({ width, length, height, columns, rows }: ClothSetup): Layout {
  const [radius, tube, gathered] = [width * 0.2, width * 0.02, 0.24];
  const perPleat = Math.max(1, Math.round((columns - 1) / 10));
  const rise = ((width * perPleat) / (columns - 1)) * Math.sqrt(1 - gathered ** 2) * 0.7;
  return {
    place(u, v) {
      const x = (u - 0.5) * width * gathered;
      const pleat = Math.abs((((u * (columns - 1)) / perPleat + 1) % 2) - 1);
      const bottom = radius - Math.sqrt((radius - tube * 2) ** 2 - x * x);
      return [x, height + bottom + pleat * rise, (v - 0.5) * length];
    },
    bearers: (column) => [[column, Math.floor(rows / 2)]],
    supports: [
      {
        shape: 'ring',
        position: [0, height + radius, 0],
        size: [radius + tube, tube, radius + tube].map((half) => half * 2),
        axes: FACING,
      },
    ],
    reach: [
      [-width / 3, Math.max(0, height - length / 2), -length / 5],
      [width / 3, height + (radius + tube) * 2, length / 5],
    ],
  };
}

const sheet = ({ width, length, height }: ClothSetup): Layout => ({
  place: (u, v) => [(u - 0.5) * width, height + ripple(u, v) * width, (v - 0.5) * length],
  bearers: () => [],
  supports: [],
  reach: [
    [-width / 2, 0, -length / 2],
    [width / 2, height, length / 2],
  ],
});

export const layoutOf = (setup: ClothSetup): Layout => ({ canopy, flag, ring, sheet })[setup.shape](setup);

/** Where each particle starts in the scene, row by row. */
export function startOf(setup: ClothSetup): Float64Array {
  const { columns, rows, position } = setup;
  const layout = layoutOf(setup);
  const start = new Float64Array(columns * rows * 3);
  for (let at = 0; at < columns * rows; at++) {
    const place = layout.place((at % columns) / (columns - 1), Math.floor(at / columns) / (rows - 1));
    start.set(
      place.map((part, axis) => part + position[axis]),
      at * 3,
    );
  }
  return start;
}
