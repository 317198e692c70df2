// Writes the models of the demo and of the episode. Usage: node examples/lighthouse/make.mjs
import { join } from 'node:path';
import { cat, catPose } from './cat.mjs';
import { keeper, keeperPose } from './keeper.mjs';
import { cos, lerp, sin, smoothstep } from './kit.mjs';
import { room, SILL, ticking } from './room.mjs';
import { tower, weather } from './tower.mjs';
import { writeModel } from './write.mjs';

const LOOP_SECONDS = 8;
const write = (path, nodes, clips) => writeModel(join(import.meta.dirname, path), nodes, clips);

function camera(name, at, target, fieldOfView) {
  const [x, y, z] = at.map((part, axis) => part - target[axis]);
  const turn = [-Math.atan2(y, Math.hypot(x, z)), Math.atan2(x, z), 0].map((angle) => (angle * 180) / Math.PI);
  return { name, at, turn, camera: fieldOfView };
}

const set = [
  ...tower,
  ...room,
  camera('wide', [1.5, 4.4, 14.5], [0, 2.15, 0], 30),
  camera('room', [0.3, 2, 6.4], [0, 1.25, 0], 30),
  camera('window', [-0.55, 1.6, 0.2], [-0.82, 1.62, -2.1], 38),
  camera('lamp', [0.9, 1.5, 3.4], [1.05, 1.15, -0.5], 30),
];
const surroundings = (time) => {
  const phase = (time / LOOP_SECONDS) * 360;
  return { ...weather(phase), ...ticking(phase) };
};

/** He waves to the visitor, and then makes one round of the rug. */
function evening(time) {
  const [setOff, home] = [2.2, 7.9];
  const walk = smoothstep(time, setOff - 0.2, setOff + 0.3) - smoothstep(time, home - 0.4, home + 0.1);
  const way = Math.min(1, Math.max(0, (time - setOff) / (home - setOff)));
  const round = 360 * lerp(way, smoothstep(way, 0, 1), 0.3);
  const wave = smoothstep(time, 0, 0.45) - smoothstep(time, 1.6, 2.1);
  return {
    ...surroundings(time),
    ...keeperPose({ step: round * 6, breath: time * 180, walk, wave }),
    ...catPose({ phase: time * 135, look: 28 * sin(round) }),
    Keeper: { at: [0.8 * sin(round) - 0.1, 0.02, 0.85 * cos(round)], turn: [0, round + lerp(8, 90, walk), 0] },
  };
}

await write('lighthouse.glb', [...set, keeper, { ...cat, ...SILL }], {
  Evening: { duration: LOOP_SECONDS, pose: evening },
});
await write('../episode/set.glb', set, { Night: { duration: LOOP_SECONDS, pose: surroundings } });
await write('../episode/keeper.glb', [keeper], {
  Idle: { duration: 2, pose: (time) => keeperPose({ breath: time * 180 }) },
  Walk: { duration: 1, pose: (time) => keeperPose({ step: time * 360, walk: 1 }) },
  Wave: { duration: 2, pose: (time) => keeperPose({ breath: time * 180, wave: 1 }) },
});
await write('../episode/cat.glb', [cat], {
  Watch: { duration: 2, pose: (time) => catPose({ phase: time * 180 }) },
  Doze: { duration: 3, pose: (time) => catPose({ phase: time * 120, doze: 1 }) },
});
