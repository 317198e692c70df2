import { loadModel, Material } from '/dist/cdn/renderwright.js';

export const LAMP_OUT = 12.8;

const CUTS = [
  [0, 'wide'],
  [3, 'room'],
  [7.5, 'window'],
  [10.5, 'lamp'],
];

/** Where the keeper is at a time: x, z, and the way that he faces in degrees. */
const MARKS = [
  [0, -1.4, 1.2, 60],
  [2.4, -1.4, 1.2, 60],
  [3, -1.1, 1.2, 90],
  [4, -0.2, 0.9, 120],
  [5, 0.3, 0, 160],
  [5.8, 0.3, 0, 235],
  [9.5, 0.3, 0, 235],
  [10.2, 0.3, 0, 110],
  [11.2, 0.85, -0.2, 110],
  [13, 0.85, -0.2, 120],
  [13.8, 0.85, -0.2, -5],
  [16, 0.85, -0.2, -5],
];

const ramp = (time, from, to) => Math.min(1, Math.max(0, (time - from) / (to - from)));
/** 1 between two times, with a quick fade at each end. */
const during = (time, from, to) => ramp(time, from, from + 0.3) - ramp(time, to - 0.3, to);

function markAt(time) {
  const next = Math.max(1, MARKS.findLastIndex(([at]) => at < Math.min(time, 16)) + 1);
  const [from, to] = [MARKS[next - 1], MARKS[next]];
  return from.map((part, index) => part + (to[index] - part) * ramp(time, from[0], to[0])).slice(1);
}

/** Casts the episode on a viewport. The hook sets everything from the time alone, so frames can come in any order. */
export async function direct(stage, lamp) {
  const [keeper, cat] = await Promise.all([loadModel('keeper.glb'), loadModel('cat.glb'), stage.ready()]);
  stage.scene.add(keeper, cat);
  cat.position = [-1, 1.02, -1.89];
  cat.rotation = [0, 28, 0];
  const glass = stage.scene.find('Lamp glass');
  glass.material = new Material({ unlit: true });

  stage.onFrame((time) => {
    stage.camera = CUTS.findLast(([at]) => at <= time)[1];

    const [x, z, facing] = markAt(time);
    keeper.position = [x, 0.02, z];
    keeper.rotation = [0, facing, 0];
    keeper.pose('Idle', time);
    keeper.pose('Walk', time, during(time, 2.4, 5.6) + during(time, 9.6, 11.4));
    keeper.pose('Wave', time, during(time, 5.8, 7.4) + during(time, 12.3, 13.1) + during(time, 13.8, 15.8));

    cat.pose('Watch', time);
    cat.pose('Doze', time, ramp(time, 8.6, 9.8));

    lamp.hidden = time >= LAMP_OUT;
    glass.material.color = lamp.hidden ? '#556' : 'white';
  });
}
