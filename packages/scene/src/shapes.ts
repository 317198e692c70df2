import { vec3 } from 'gl-matrix';
import { numberParser } from '../../core/src/index.js';
import { Geometry } from './data/geometry.js';
import { parseAmount } from './watched.js';

type Vertex = [position: number[], normal: number[]];

/** A sheet of `columns` × `rows` quads. Seen from its front, `u` runs to the right and `v` downwards. */
interface Patch {
  columns: number;
  rows: number;
  at: (u: number, v: number) => Vertex;
}

const parseSegments = numberParser({ min: 1, max: 2048, whole: true });

function fromPatches(patches: Patch[]): Geometry {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  const meet = (a: number, b: number) => [0, 1, 2].every((axis) => positions[a * 3 + axis] === positions[b * 3 + axis]);
  const addTriangle = (a: number, b: number, c: number) =>
    meet(a, b) || meet(b, c) || meet(c, a) || indices.push(a, b, c);
  for (const patch of patches) {
    const [columns, rows] = [patch.columns, patch.rows].map((count) => parseSegments(count, 'segments'));
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [position, normal] = patch.at(column / columns, row / rows);
        const here = positions.length / 3;
        positions.push(...position);
        normals.push(...(vec3.normalize(normal, normal) as number[]));
        uvs.push(column / columns, row / rows);
        if (row === 0 || column === 0) continue;
        const above = here - columns - 1;
        addTriangle(above - 1, here - 1, above);
        addTriangle(here - 1, here, above);
      }
    }
  }
  return new Geometry({ positions, normals, uvs, indices });
}

/** Sine and cosine of a number of turns, exact at the quarters so that seams and poles close. */
const turn = (turns: number) => [Math.sin, Math.cos].map((wave) => Math.round(wave(turns * 2 * Math.PI) * 1e12) / 1e12);

/** A profile turned about the y axis. It gives the radius and height, then the same two parts of the normal. */
const lathe = (columns: number, rows: number, profile: (v: number) => number[]): Patch => ({
  columns,
  rows,
  at(u, v) {
    const [radius, y, outward, upward] = profile(v);
    const [sin, cos] = turn(u);
    return [
      [radius * sin, y, radius * cos],
      [outward * sin, upward, outward * cos],
    ];
  },
});

const checkSizes = (sizes: Record<string, number>) =>
  Object.entries(sizes).map(([name, size]) => parseAmount(size, name));

/** A box about the origin. Its height and depth are its width, unless given. */
export function box({
  width = 1,
  height = width,
  depth = width,
}: { width?: number; height?: number; depth?: number } = {}): Geometry {
  const size = checkSizes({ width, height, depth });
  const side = (normal: number[]): Patch => {
    const down = normal[1] ? [0, 0, normal[1]] : [0, -1, 0];
    const right = vec3.cross([0, 0, 0], normal, down);
    const corner = (u: number, v: number) =>
      size.map((length, axis) => length * (normal[axis] / 2 + right[axis] * (u - 0.5) + down[axis] * (v - 0.5)));
    return { columns: 1, rows: 1, at: (u, v) => [corner(u, v), normal] };
  };
  return fromPatches([1, -1].flatMap((sign) => [side([sign, 0, 0]), side([0, sign, 0]), side([0, 0, sign])]));
}

/** A floor about the origin, facing up. */
export function plane({
  width = 1,
  depth = width,
  segments = 1,
}: { width?: number; depth?: number; segments?: number } = {}): Geometry {
  checkSizes({ width, depth });
  return fromPatches([
    {
      columns: segments,
      rows: segments,
      at: (u, v) => [
        [(u - 0.5) * width, 0, (v - 0.5) * depth],
        [0, 1, 0],
      ],
    },
  ]);
}

export function sphere({ radius = 0.5, segments = 32 } = {}): Geometry {
  checkSizes({ radius });
  const profile = (v: number) => [...turn(v / 2).map((part) => part * radius), ...turn(v / 2)];
  return fromPatches([lathe(segments, Math.max(2, Math.ceil(segments / 2)), profile)]);
}

interface CylinderOptions {
  radius?: number;
  topRadius?: number;
  height?: number;
  segments?: number;
}

/** A closed, upright cylinder about the origin. */
export function cylinder({
  radius = 0.5,
  topRadius = radius,
  height = 1,
  segments = 32,
}: CylinderOptions = {}): Geometry {
  checkSizes({ radius, topRadius, height });
  const top = lathe(segments, 1, (v) => [topRadius * v, height / 2, 0, 1]);
  const wall = lathe(segments, 1, (v) => [v ? radius : topRadius, height * (0.5 - v), height, radius - topRadius]);
  const bottom = lathe(segments, 1, (v) => [radius * (1 - v), -height / 2, 0, -1]);
  return fromPatches(topRadius > 0 ? [top, wall, bottom] : [wall, bottom]);
}

export const cone = (options: Omit<CylinderOptions, 'topRadius'> = {}): Geometry =>
  cylinder({ ...options, topRadius: 0 });

/** A ring that lies flat. `radius` reaches the middle of its tube, whose own radius is `tube`. */
export function torus({
  radius = 0.5,
  tube = radius / 3,
  segments = 32,
}: { radius?: number; tube?: number; segments?: number } = {}): Geometry {
  checkSizes({ radius, tube });
  const profile = (v: number) => {
    const [outward, upward] = turn(v);
    return [radius + tube * outward, tube * upward, outward, upward];
  };
  return fromPatches([lathe(segments, Math.max(3, Math.ceil(segments / 2)), profile)]);
}
