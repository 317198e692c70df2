import { Geometry, Instances, Material, Mesh, plane, SceneNode, sphere } from '../../dist/cdn/renderwright.js';
import { fir, randomNumbers } from './fir.js';

const TILE = { length: 40, width: 130, trees: 72, rocks: 16 };
const [TILES_BEHIND, TILES_AHEAD] = [1, 4];

/** The middle of the open lane, which runs downhill along z. */
export const laneAt = (z) => 7 * Math.sin(z / 31) + 2.2 * Math.sin(z / 9.5);

/** The height of the snow: a smooth lane between lumpy banks. */
export function groundAt(x, z) {
  const aside = Math.max(0, Math.abs(x - laneAt(z)) - 3);
  const lumps = Math.sin(x / 4.3 + z / 9) * Math.cos(z / 5.1) * 0.7 + Math.sin(x / 17) * Math.sin(z / 23) * 2;
  return -z * 0.07 + (aside * aside * 0.24) / (aside + 30) + (lumps * aside) / (aside + 8);
}

export function normalAt(x, z) {
  const slope = [groundAt(x - 0.5, z) - groundAt(x + 0.5, z), 1, groundAt(x, z - 0.5) - groundAt(x, z + 0.5)];
  return slope.map((part) => part / Math.hypot(...slope));
}

const snow = new Material({ color: '#ffffff', outline: 0 });
const needles = new Material({ variation: 0.12 });
const stone = new Material({ color: '#7d7f98', variation: 0.25 });
const { positions: rockPoints, indices: rockFaces } = sphere({ radius: 0.7, segments: 6 });
const rock = new Geometry({ positions: rockPoints, indices: rockFaces });
const grid = plane({ width: 2, depth: TILE.length, segments: 32 });

/** A grid that bends with the lane, and is finest near it. */
function snowfield(middle) {
  const [positions, normals] = [grid.positions.slice(), grid.normals.slice()];
  for (let at = 0; at < positions.length; at += 3) {
    const [across, z] = [positions[at], middle + positions[at + 2]];
    const x = laneAt(z) + (across * (0.12 + 0.88 * across * across) * TILE.width) / 2;
    positions.set([x, groundAt(x, z), z], at);
    normals.set(normalAt(x, z), at);
  }
  const geometry = new Geometry({ positions, normals, indices: grid.indices });
  return new Mesh({ geometry, material: snow, castShadow: false });
}

function scatter(random, middle, count, clearing) {
  const [positions, rotations, scales, seeds] = [[], [], [], []];
  for (let index = 0; index < count; index++) {
    const z = middle + (random() - 0.5) * TILE.length;
    const x = laneAt(z) + (random() < 0.5 ? -1 : 1) * (clearing + random() ** 1.5 * (TILE.width / 2 - 10));
    const turn = random() * Math.PI;
    positions.push(x, groundAt(x, z), z);
    rotations.push(0, Math.sin(turn), 0, Math.cos(turn));
    scales.push(0.45 + random() * 0.8);
    seeds.push(random());
  }
  return new Instances({ positions, rotations, scales, seeds });
}

function tile(number, firs) {
  const random = randomNumbers(Math.imul(number + 9, 2654435761));
  const middle = (number + 0.5) * TILE.length;
  const trees = firs.map(
    (geometry) => new Mesh({ geometry, material: needles, instances: scatter(random, middle, TILE.trees / 2, 8) }),
  );
  const rocks = new Mesh({
    geometry: rock,
    material: stone,
    instances: scatter(random, middle, TILE.rocks, 4),
    maxDistance: 120,
  });
  return new SceneNode({ children: [snowfield(middle), ...trees, rocks] });
}

export function valley() {
  const node = new SceneNode();
  const firs = [1, 2].map((seed) => new Geometry(fir({ sides: 12, seed })));
  const tiles = new Map();
  return {
    node,
    /** Keeps the tiles around `z`. The screen gets one new tile a frame, and an exact frame all that it needs. */
    streamTo(z, exact) {
      const here = Math.floor(z / TILE.length);
      const wanted = Array.from({ length: TILES_BEHIND + 1 + TILES_AHEAD }, (_, at) => here - TILES_BEHIND + at);
      for (const [number, old] of tiles) if (!wanted.includes(number) && tiles.delete(number)) old.detach();
      const missing = wanted
        .filter((number) => !tiles.has(number))
        .sort((a, b) => Math.abs(a - here) - Math.abs(b - here));
      for (const number of exact ? missing : missing.slice(0, 1))
        node.add(tiles.set(number, tile(number, firs)).get(number));
    },
  };
}
