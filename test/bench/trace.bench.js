// Each tracer is timed until its picture is within a set error of its own converged one. Neither filters noise.
import { drawFrame, sharedGpu, StageClock } from 'renderwright/core';
import 'renderwright/pathtrace';
import { box, Material, Mesh, plane, sphere, torus } from 'renderwright/scene';
import { Camera } from 'renderwright/viewport';
import * as THREE from 'three';
import { GradientEquirectTexture, WebGLPathTracer } from 'three-gpu-pathtracer';
import { threeGeometry } from './scene-contest.js';

const SIZE = { width: 48, height: 32 };
const BOUNCES = 4;
const FIELD_OF_VIEW = 35;
const CONVERGED_SAMPLES = 256;

const WHITE = { color: '#d0d0d0' };
const things = () => [
  { geometry: box({ width: 0.6, height: 1.2, depth: 0.6 }), position: [-0.7, 0.6, -0.3], ...WHITE },
  { geometry: sphere({ segments: 64 }), position: [0.7, 0.5, -0.1], color: '#d8402c', roughness: 0.4 },
  {
    geometry: torus({ radius: 0.3, segments: 64 }),
    position: [-0.2, 0.1, 0.6],
    color: '#ffd27a',
    metallic: 1,
    roughness: 0.3,
  },
];
const wall = (size, position, look = WHITE) => ({ geometry: box(size), position, ...look });

/** `error` is the root mean square, in levels of 255, at which the clock stops. */
const SCENES = {
  outdoors: {
    error: 9,
    eye: [1, 2, 4],
    ambient: 0.3,
    key: { direction: [0.5, -0.7, -0.5], energy: 0.7 },
    meshes: () => [{ geometry: plane({ width: 12 }), position: [0, 0, 0], ...WHITE }, ...things()],
  },
  room: {
    error: 12,
    eye: [0, 1, 3.6],
    ambient: 0,
    lamp: { width: 0.8, height: 1.98, strength: 12 },
    meshes: () => [
      ...[-0.05, 2.05].map((y) => wall({ width: 3.2, height: 0.1, depth: 3 }, [0, y, 0.4])),
      wall({ width: 3.2, height: 2, depth: 0.1 }, [0, 1, -1.05]),
      wall({ width: 0.1, height: 2, depth: 3 }, [-1.55, 1, 0.4], { color: '#d03030' }),
      wall({ width: 0.1, height: 2, depth: 3 }, [1.55, 1, 0.4], { color: '#30a050' }),
      ...things(),
    ],
  },
};
const TARGET = [0, 0.7, 0];

function read(gl) {
  const bytes = new Uint8Array(SIZE.width * SIZE.height * 4);
  gl.readPixels(0, 0, SIZE.width, SIZE.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

/** A tracer has `trace(samples)`, which gives the picture of a new run of so many samples. */
async function ours({ eye, ambient, key, lamp, meshes }) {
  const camera = new Camera({ fieldOfView: FIELD_OF_VIEW, position: eye }).lookAt(TARGET);
  const viewport = Object.assign(document.createElement('rw-viewport'), {
    camera,
    ambient,
    background: new THREE.Color(ambient, ambient, ambient).getHex(),
    keyDirection: key?.direction,
    keyEnergy: key?.energy ?? 0,
    innerHTML: `<rw-pass name="pathtrace" bounces="${BOUNCES}" denoise="false" softness="0" clamp="0"></rw-pass>`,
  });
  for (const { geometry, position, ...look } of meshes()) {
    viewport.scene.add(new Mesh({ geometry, position, material: new Material(look) }));
  }
  if (lamp) {
    const material = new Material({ color: 0, emissive: 'white', emissiveStrength: lamp.strength });
    viewport.scene.add(
      new Mesh({ geometry: plane(lamp), material, position: [0, lamp.height, 0], rotation: [180, 0, 0] }),
    );
  }
  const gpu = await sharedGpu();
  return {
    async trace(samples) {
      viewport.firstElementChild.params = { samples };
      const moment = { ...SIZE, time: 0, index: 0, exact: true, signal: new AbortController().signal };
      await viewport.prepare(moment);
      let bytes;
      drawFrame({ gpu, clock: new StageClock(), moment, target: SIZE }, (frame) => {
        viewport.draw(frame);
        bytes = read(frame.gl);
      });
      if (viewport.error) throw viewport.error;
      return bytes;
    },
  };
}

async function peer({ eye, ambient, key, lamp, meshes }) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE.width, SIZE.height);
  const scene = new THREE.Scene();
  for (const { geometry, position, metallic = 0, ...look } of meshes()) {
    const mesh = new THREE.Mesh(
      threeGeometry(geometry),
      new THREE.MeshStandardMaterial({ ...look, metalness: metallic }),
    );
    scene.add(mesh.translateOnAxis(new THREE.Vector3(...position), 1));
  }
  scene.background = new THREE.Color(ambient, ambient, ambient);
  if (ambient) {
    scene.environment = new GradientEquirectTexture(16);
    for (const color of [scene.environment.topColor, scene.environment.bottomColor]) color.setScalar(ambient);
    scene.environment.update();
  }
  if (key) {
    const sun = new THREE.DirectionalLight(0xffffff, key.energy * Math.PI);
    sun.position.fromArray(key.direction).negate();
    scene.add(sun);
  }
  // It samples area lights and not glowing meshes, so its lamp is an area light.
  if (lamp)
    scene.add(
      new THREE.RectAreaLight(0xffffff, lamp.strength, lamp.width, lamp.width)
        .translateY(lamp.height)
        .rotateX(-Math.PI / 2),
    );
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, SIZE.width / SIZE.height, 0.1, 100);
  camera.position.fromArray(eye);
  camera.lookAt(...TARGET);

  const tracer = new WebGLPathTracer(renderer);
  Object.assign(tracer, { bounces: BOUNCES, renderDelay: 0, minSamples: 0, fadeDuration: 0, rasterizeScene: false });
  tracer.filterGlossyFactor = 0.5;
  tracer.tiles.set(1, 1);
  tracer.setScene(scene, camera);
  return {
    async trace(samples) {
      tracer.reset();
      do {
        tracer.renderToCanvas = tracer.samples >= samples - 1;
        tracer.renderSample();
        if (tracer.isCompiling) await new Promise((resolve) => setTimeout(resolve, 10));
      } while (tracer.samples < samples);
      return read(renderer.getContext());
    },
  };
}

function errorOf(bytes, converged) {
  const squares = bytes.reduce((sum, level, at) => sum + (at % 4 < 3 ? (level - converged[at]) ** 2 : 0), 0);
  return Math.sqrt(squares / (bytes.length * 0.75));
}

/** Finds how many samples reach the error, from the converged picture and runs of doubling length. */
async function calibrate(name, tracer, wanted) {
  const converged = await tracer.trace(CONVERGED_SAMPLES);
  let before;
  for (let samples = 1; samples <= CONVERGED_SAMPLES / 2; samples *= 2) {
    const error = errorOf(await tracer.trace(samples), converged);
    if (error <= wanted) {
      const needed = before
        ? Math.round((samples / 2) * 2 ** (Math.log(before / wanted) / Math.log(before / error)))
        : 1;
      console.info(`  ${name} needs ${needed} samples`);
      return { tracer, converged, needed };
    }
    before = error;
  }
  throw new Error(`${name} is still ${before.toFixed(1)} levels from its converged picture.`);
}

function pictureOf(bytes) {
  const canvas = new OffscreenCanvas(SIZE.width, SIZE.height);
  const context = canvas.getContext('2d');
  context.putImageData(new ImageData(new Uint8ClampedArray(bytes), SIZE.width), 0, 0);
  context.setTransform(1, 0, 0, -1, 0, SIZE.height);
  context.drawImage(canvas, 0, 0);
  return canvas.convertToBlob();
}

/** Compiling, building the BVH and converging are done once, and are not timed. */
function contestant(name, make, scene) {
  let ready;
  return async () => {
    const { tracer, converged, needed } = (ready ??= await calibrate(name, await make(scene), scene.error));
    return {
      async measure() {
        const start = performance.now();
        await tracer.trace(needed);
        return performance.now() - start;
      },
      picture: () => pictureOf(converged),
    };
  };
}

export default Object.entries(SCENES).map(([title, scene]) => ({
  title,
  target: 2,
  contestants: {
    renderwright: contestant('renderwright', ours, scene),
    'three-gpu-pathtracer': contestant('three-gpu-pathtracer', peer, scene),
  },
}));
