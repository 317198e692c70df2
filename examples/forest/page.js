import { Camera } from '../../dist/cdn/renderwright.js';
import { rider } from './rider.js';
import { trail } from './trail.js';
import { groundAt, laneAt, valley } from './valley.js';

const METRES_A_SECOND = 11;

/** Builds something in a task of its own, so that the page never stalls. */
const inTurn = (build) => new Promise((resolve) => setTimeout(() => resolve(build())));

const stage = document.querySelector('#stage');
const forest = await inTurn(valley);
const sledge = await inTurn(rider);
const tracks = await inTurn(() => trail(stage.duration * METRES_A_SECOND));
const camera = new Camera({ fieldOfView: 42 });
stage.scene.add(forest.node, sledge.node, tracks.node);
stage.camera = camera;

// Everything is a function of the time, so a recording, a seek and the screen all agree.
stage.onFrame((time, { exact }) => {
  const z = (time % stage.duration) * METRES_A_SECOND;
  forest.streamTo(z, exact);
  tracks.growTo(z);
  sledge.rideTo(z, time);

  // The camera swings from behind the sledge, out to its side, and back.
  const swing = Math.sin(time * 0.3);
  const behind = z - 7.5 + 1.5 * swing * swing;
  const x = laneAt(behind) + 3.2 * swing;
  camera.position = [x, groundAt(x, behind) + 2.1, behind];
  camera.lookAt([laneAt(z + 2), groundAt(laneAt(z), z) + 1.1, z + 2]);
});
