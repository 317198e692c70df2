import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { cone, cylinder, Geometry, Instances, Material, Mesh, plane } from 'renderwright/scene';
import * as THREE from 'three';
import { fir, randomNumbers } from '../../examples/forest/fir.js';
import { ourEntry, threeEntry, threeGeometry, toonMaterial } from './scene-contest.js';

const SQUARE_METRES_A_TREE = 125;
const GROUND = '#e8eef8';
/** A pixel counts as visibly off when a channel differs by more levels than this. */
const VISIBLE_LEVELS = 32;

/** A trunk under four smooth cones. `share` is the part of its 900 triangles to make. */
function coneTree(share) {
  const segments = Math.round(75 * share);
  const parts = [
    { shape: cylinder({ radius: 0.3, height: 3, segments }), y: 1.5, color: [0.16, 0.09, 0.05] },
    ...[0, 1, 2, 3].map((tier) => ({
      shape: cone({ radius: 2.5 - tier * 0.5, height: 3.2 - tier * 0.3, segments }),
      y: 3.2 + tier * 1.6,
      color: [0.03, 0.17 + tier * 0.04, 0.1],
    })),
  ];
  const [positions, normals, colors, indices] = [[], [], [], []];
  for (const { shape, y, color } of parts) {
    indices.push(...shape.indices.map((index) => index + positions.length / 3));
    positions.push(...shape.positions.map((part, at) => part + (at % 3 === 1 ? y : 0)));
    normals.push(...shape.normals);
    colors.push(...shape.positions.map((_, at) => color[at % 3]));
  }
  return new Geometry({ positions, normals, colors, indices: Uint16Array.from(indices) });
}

/** Smooth cones lose little when simplified. Ragged stripes of snow on dark needles show every change. */
const TREES = { cones: coneTree, 'snowy firs': (share) => new Geometry(fir({ sides: 30 * share })) };

const widthOf = (count) => Math.sqrt(count * SQUARE_METRES_A_TREE);

/** Trees all over a square, but for a lane along z. */
function plant(count, seed) {
  const random = randomNumbers(seed);
  const width = widthOf(count);
  const matrices = new Float32Array(count * 16);
  for (let index = 0; index < count; index++) {
    const x = (random() - 0.5) * width;
    const size = 0.7 + random() * 0.6;
    const matrix = new THREE.Matrix4().makeRotationY(random() * 7).scale(new THREE.Vector3(size, size, size));
    matrix.setPosition(x + Math.sign(x) * 4, 0, (random() - 0.5) * width).toArray(matrices, index * 16);
  }
  return { matrices, ground: plane({ width: width + 20 }) };
}

/** It starts between the trunks, and climbs above the tops, where nothing hides the far trees. */
const stage = {
  key: { direction: [0.5, -0.6, -0.4], energy: 0.7 },
  ambient: 0.3,
  background: '#a8c8e8',
  ride(progress) {
    const [z, y, turn] = [100 - progress * 150, 2 + progress * 22, (progress - 0.5) * 1.2];
    return [
      [0, y, z],
      [Math.sin(turn) * 100, 3, z - Math.cos(turn) * 100],
    ];
  },
};

function ourForest({ tree, count, seed, msaa, detailError }) {
  const { matrices, ground } = plant(count, seed);
  const trees = new Mesh({ geometry: TREES[tree](1), instances: new Instances({ matrices }) });
  return ourEntry({
    ...stage,
    msaa,
    detailError,
    nodes: [trees, new Mesh({ geometry: ground, material: new Material({ color: GROUND }) })],
  });
}

/** The share of pixels that are visibly off full detail, at the start, middle and end of the ride. */
async function percentsOff(settings) {
  const [automatic, full] = [await ourForest(settings), await ourForest({ ...settings, detailError: 0 })];
  const shares = [];
  for (const progress of [0, 0.5, 1]) {
    const [{ data: a }, { data: b }] = [await automatic.snapshot(progress), await full.snapshot(progress)];
    let off = 0;
    for (let at = 0; at < a.length; at += 4) {
      if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > VISIBLE_LEVELS)) off++;
    }
    shares.push((off / (a.length / 4)) * 100);
  }
  automatic.dispose();
  full.dispose();
  return shares;
}

function threeForest({ tree, count, seed, msaa }) {
  const { matrices, ground } = plant(count, seed);
  function build(renderer) {
    const material = () => toonMaterial({ vertexColors: true });
    const trees = new InstancedMesh2(threeGeometry(TREES[tree](1)), material(), { capacity: count, renderer });
    trees.addLOD(threeGeometry(TREES[tree](1 / 3)), material(), 150);
    trees.addInstances(count, (entity, index) =>
      new THREE.Matrix4().fromArray(matrices, index * 16).decompose(entity.position, entity.quaternion, entity.scale),
    );
    trees.computeBVH();
    return [trees, new THREE.Mesh(threeGeometry(ground), toonMaterial({ color: GROUND }))];
  }
  return threeEntry({ ...stage, msaa, build, far: widthOf(count) * 1.5 });
}

function forestCase(tree, count, msaa) {
  // Each round has a forest of its own, the same for both.
  let seed = 0;
  return {
    title: `${count} ${tree}, ${msaa ? '4× MSAA' : 'no MSAA'}`,
    target: 2,
    percentsOff: () => percentsOff({ tree, count, seed: 1, msaa }),
    contestants: {
      renderwright: () => ourForest({ tree, count, seed: ++seed, msaa }),
      InstancedMesh2: () => threeForest({ tree, count, seed, msaa }),
    },
  };
}

export default Object.keys(TREES).flatMap((tree) => [
  forestCase(tree, 2000, false),
  forestCase(tree, 20_000, false),
  forestCase(tree, 2000, true),
  forestCase(tree, 20_000, true),
]);
