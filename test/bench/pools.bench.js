import { box, cylinder, Material, Mesh, plane, Pool, sphere } from 'renderwright/scene';
import * as THREE from 'three';
import { ourEntry, threeEntry, threeGeometry, toonMaterial } from './scene-contest.js';

const [WIDTH, DEPTH, HEIGHT] = [16, 10, 8];
const LAMPS = ['#ffb040', '#4080ff', '#ff6050', '#60e0a0', '#ffe0b0'];

const room = () => [
  { geometry: plane({ width: WIDTH, depth: DEPTH }), color: '#c8b090', position: [0, 0, 0] },
  {
    geometry: box({ width: WIDTH, height: HEIGHT, depth: 0.2 }),
    color: '#d0d0c8',
    position: [0, HEIGHT / 2, -DEPTH / 2],
  },
  ...[-1, 1].flatMap((side) => [
    {
      geometry: box({ width: 0.2, height: HEIGHT, depth: DEPTH }),
      color: '#d0d0c8',
      position: [(side * WIDTH) / 2, HEIGHT / 2, 0],
    },
    { geometry: box({ width: 2, height: 0.7, depth: 1 }), color: '#a06840', position: [side * 3.5, 0.35, side] },
    { geometry: sphere({ radius: 0.5 }), color: '#e0e0e0', position: [side, 0.5, -side * 1.5] },
    { geometry: cylinder({ radius: 0.3, height: 3 }), color: '#b0b8c0', position: [side * 5.5, 1.5, -3] },
  ]),
];

/** Lamps in rows over the floor. Their ranges and heights shrink with their number, so they light the same area. */
function lamps(count) {
  const scale = Math.sqrt(8 / count);
  const columns = Math.round(Math.sqrt(count * 2));
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => {
    const [u, v] = [((index % columns) + 0.5) / columns, (Math.floor(index / columns) + 0.5) / rows];
    const position = [(u - 0.5) * WIDTH, 1.5 * scale, (v - 0.5) * DEPTH];
    return { position, range: 4 * scale, color: LAMPS[index % LAMPS.length] };
  });
}

const stage = {
  key: { direction: [0.4, -0.8, -0.4], energy: 0.1 },
  ambient: 0.05,
  background: '#000000',
  ride: (progress) => [
    [progress * 2 - 1, 7, 6],
    [0, 0, -0.5],
  ],
};

const ours = (count, msaa) => () => {
  const meshes = room().map(({ color, ...rest }) => new Mesh({ ...rest, material: new Material({ color }) }));
  return ourEntry({ ...stage, msaa, nodes: [...meshes, ...lamps(count).map((lamp) => new Pool(lamp))] });
};

function placed(object, position) {
  object.position.fromArray(position);
  return object;
}

const three = (count, msaa) => () => {
  const build = () => [
    ...room().map(({ geometry, color, position }) =>
      placed(new THREE.Mesh(threeGeometry(geometry), toonMaterial({ color })), position),
    ),
    ...lamps(count).map(({ color, range, position }) =>
      placed(new THREE.PointLight(color, Math.PI, range, 0), position),
    ),
  ];
  return threeEntry({ ...stage, msaa, build, far: 100 });
};

export default [false, true].flatMap((msaa) => {
  const smoothing = msaa ? '4× MSAA' : 'no MSAA';
  return [
    { title: `8 pools, ${smoothing}`, target: 2, contestants: { renderwright: ours(8, msaa), three: three(8, msaa) } },
    // 64 may cost 1.5 times as much as 8, so 8 must take at least two thirds of their time.
    {
      title: `64 against 8, ${smoothing}`,
      target: 0.67,
      contestants: { '64 pools': ours(64, msaa), '8 pools': ours(8, msaa) },
    },
  ];
});
