// What the pools and forest benchmarks share: the same clock, size and light for <rw-viewport> and three.js.
import { drawFrame, sharedGpu, StageClock } from 'renderwright/core';
import { Camera } from 'renderwright/viewport';
import * as THREE from 'three';
import { canvasPicture } from './three-chain.js';

const SIZE = { width: 1280, height: 720 };
const FRAMES = 4;
const FIELD_OF_VIEW = 50;

/** Reading a pixel ends a frame: it waits for all the drawing. */
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

/** Rides from 0 to 1 three times, and takes the mean over the frames of each one's median time. */
async function timeRide(drawAt) {
  const times = Array.from({ length: FRAMES }, () => []);
  for (let lap = 0; lap < 3; lap++) {
    for (const [index, laps] of times.entries()) {
      const start = performance.now();
      await drawAt(index / (FRAMES - 1));
      laps.push(performance.now() - start);
    }
  }
  return times.reduce((sum, laps) => sum + laps.sort((a, b) => a - b)[1], 0) / FRAMES;
}

/** `ride(progress)` gives the camera's position and target. */
export async function ourEntry({ nodes, ride, key, ambient, background, msaa, detailError }) {
  const camera = new Camera({ fieldOfView: FIELD_OF_VIEW });
  const lighting = { ambient, background, keyDirection: key.direction, keyEnergy: key.energy };
  const viewport = Object.assign(document.createElement('rw-viewport'), {
    ...lighting,
    camera,
    detailError,
    antialias: msaa ? 'msaa' : 'none',
  });
  viewport.scene.add(...nodes);
  viewport.onFrame((time) => {
    const [position, target] = ride(time);
    camera.position = position;
    camera.lookAt(target);
  });
  const snapshot = (time) => viewport.snapshot({ ...SIZE, time });
  await snapshot(0);
  const gpu = await sharedGpu();
  return {
    snapshot,
    measure: () =>
      timeRide(async (time) => {
        const moment = { ...SIZE, time, index: 0, exact: false, signal: new AbortController().signal };
        await viewport.prepare(moment);
        drawFrame({ gpu, clock: new StageClock(), moment, target: { ...SIZE, depth: true } }, (frame) => {
          viewport.draw(frame);
          finish(frame.gl);
        });
      }),
    picture: () => viewport.toBlob({ ...SIZE, time: 0.5 }),
    dispose: () => viewport.release(),
  };
}

/** Three bands with the same thresholds as ours. three.js reads the ramp at `N·L / 2 + 0.5`. */
export function toonMaterial(options) {
  const steps = Uint8Array.from({ length: 32 }, (_, at) => (at < 17 ? 0 : at < 27 ? 128 : 255));
  const gradientMap = Object.assign(new THREE.DataTexture(steps, steps.length, 1, THREE.RedFormat), {
    needsUpdate: true,
  });
  return new THREE.MeshToonMaterial({ gradientMap, ...options });
}

export function threeGeometry({ positions, normals, colors, indices }) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  for (const [name, array] of Object.entries({ position: positions, normal: normals, color: colors })) {
    if (array) geometry.setAttribute(name, new THREE.BufferAttribute(array, 3));
  }
  return geometry;
}

/** `build(renderer)` gives the objects. three.js's lights hold a factor of π that ours do not. */
export function threeEntry({ build, ride, key, ambient, background, msaa, far }) {
  const renderer = new THREE.WebGLRenderer({ antialias: msaa, powerPreference: 'high-performance' });
  renderer.setSize(SIZE.width, SIZE.height);
  const scene = new THREE.Scene().add(...build(renderer), new THREE.AmbientLight(0xffffff, ambient * Math.PI));
  scene.background = new THREE.Color(background);
  const sun = new THREE.DirectionalLight(0xffffff, key.energy * Math.PI);
  sun.position.fromArray(key.direction).negate();
  scene.add(sun);
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, SIZE.width / SIZE.height, far / 10_000, far);
  function drawAt(progress) {
    const [position, target] = ride(progress);
    camera.position.fromArray(position);
    camera.lookAt(...target);
    renderer.render(scene, camera);
    finish(renderer.getContext());
  }
  return {
    measure: () => timeRide(drawAt),
    picture() {
      drawAt(0.5);
      return canvasPicture(renderer.domElement);
    },
    dispose() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
