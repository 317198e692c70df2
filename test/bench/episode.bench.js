import {
  BlendFunction,
  EffectComposer,
  EffectPass,
  LensDistortionEffect,
  NoiseEffect,
  PixelationEffect,
  RenderPass,
  ToneMappingEffect,
  ToneMappingMode,
} from 'postprocessing';
import { record } from 'renderwright/recorder';
import { loadModel } from 'renderwright/viewport';
import * as three from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { FPS, withMediabunny } from './export-entrants.js';
import { peerEffects } from './three-chain.js';

const SIZE = { width: 1280, height: 720 };
const BITRATE = 8e6;
const FRAMES = 24;
const BACKGROUND = '#131f56';
const KEY = { direction: [0.35, -1.3, -0.5], energy: 0.5 };
const AMBIENT = 0.12;
const CAMERA = { distance: 4, height: 1.2, fieldOfView: 40 };
const POOLS = [
  { position: [1.4, 1.4, 0.3], color: '#ffa828', range: 3.5, energy: 1.5 },
  { position: [-1.1, 1.7, -1.3], color: '#2f7bff', range: 2.2, energy: 1.3 },
  { position: [-1.5, 0.6, 0.2], color: '#ff5030', range: 1.6, energy: 1 },
  { position: [0, 1.4, 1], color: '#ffe0b0', range: 1.8, energy: 0.6 },
];
const urlsOf = (models) => models.map((name) => `/examples/episode/${name}.glb`);

/** Warms up on a few frames, and is then timed from the first call to the finished file. */
async function timed(run, dispose) {
  let file;
  await run(2);
  return {
    async measure() {
      const start = performance.now();
      file = await run(FRAMES);
      return (performance.now() - start) / FRAMES;
    },
    picture: () => file,
    dispose,
  };
}

async function ours({ models, pixelate }) {
  const pools = POOLS.map((pool) => Object.assign(document.createElement('rw-pool'), pool));
  document.body.innerHTML = `
    <rw-viewport hidden style="width: 1280px; height: 720px" background="${BACKGROUND}" ambient="${AMBIENT}"
      key-direction="${KEY.direction}" key-energy="${KEY.energy}"
      camera-orbit="0deg 90deg ${CAMERA.distance}m" camera-target="0 ${CAMERA.height} 0" field-of-view="${CAMERA.fieldOfView}deg">
      <rw-pass name="vintage" pixelate="${pixelate}"></rw-pass>
    </rw-viewport>`;
  const source = document.querySelector('rw-viewport');
  source.append(...pools);
  const loaded = await Promise.all(urlsOf(models).map((url) => loadModel(url)));
  // Both sides are lit by the key and the four pools alone.
  for (const node of loaded.flatMap((model) => model.descendants())) node.hidden ||= 'energy' in node;
  source.scene.add(...loaded);
  source.onFrame((time) => loaded[0].pose('Wave', time));
  return timed(
    async (frames) => (await record({ source, ...SIZE, fps: FPS, duration: frames / FPS, bitrate: BITRATE })).blob,
  );
}

async function threeScene(models) {
  const loaded = await Promise.all(
    urlsOf(models).map((url) => new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url)),
  );
  const scene = new three.Scene().add(...loaded.map((model) => model.scene));
  scene.background = new three.Color(BACKGROUND);
  const gradientMap = new three.DataTexture(Uint8Array.of(0, 0, 128, 255), 4, 1, three.RedFormat);
  gradientMap.needsUpdate = true;
  scene.traverse((node) => {
    if (node.isLight) node.visible = false;
    if (!node.material?.isMeshStandardMaterial) return;
    const { color, map, emissive, emissiveIntensity, vertexColors, side, transparent, opacity } = node.material;
    const kept = { color, map, emissive, emissiveIntensity, vertexColors, side, transparent, opacity };
    node.material = new three.MeshToonMaterial({ ...kept, gradientMap });
  });
  const key = new three.DirectionalLight('white', KEY.energy * Math.PI);
  key.position.set(...KEY.direction).negate();
  scene.add(key, new three.AmbientLight('white', AMBIENT * Math.PI));
  for (const { position, color, range, energy } of POOLS) {
    const light = new three.PointLight(color, energy * Math.PI, range, 0);
    scene.add(light);
    light.position.set(...position);
  }
  const [keeper] = loaded;
  const mixer = new three.AnimationMixer(keeper.scene);
  mixer.clipAction(three.AnimationClip.findByName(keeper.animations, 'Wave')).play();
  return { scene, mixer };
}

async function peer({ models, pixelate }) {
  const renderer = new three.WebGLRenderer({
    powerPreference: 'high-performance',
    antialias: false,
    stencil: false,
    depth: false,
  });
  renderer.setSize(SIZE.width, SIZE.height);
  const { scene, mixer } = await threeScene(models);
  const camera = new three.PerspectiveCamera(CAMERA.fieldOfView, SIZE.width / SIZE.height, 0.1, 50);
  camera.position.set(0, CAMERA.height, CAMERA.distance);

  // The lamp is brighter than 1, so both sides draw the scene in half floats.
  const composer = new EffectComposer(renderer, { frameBufferType: three.HalfFloatType, multisampling: 4 });
  const effects = peerEffects({ ...SIZE, offset: 1.2, spacing: 4, scanlines: 0.3, levels: 24 });
  const tone = new ToneMappingEffect({
    mode: ToneMappingMode.REINHARD2,
    whitePoint: 1.35,
    middleGrey: 1.35,
    averageLuminance: 1,
  });
  const grain = new NoiseEffect({ blendFunction: BlendFunction.OVERLAY });
  grain.blendMode.opacity.value = 0.05;
  const { aberration, bloom, dither, scanlines, vignette } = effects;
  // Its effects that move the picture cannot share a pass with one that samples neighbours.
  const moving = [new LensDistortionEffect({ distortion: new three.Vector2(0.02, 0.02) })];
  if (pixelate) moving.push(new PixelationEffect(2));
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new EffectPass(camera, aberration, bloom, tone, dither));
  composer.addPass(new EffectPass(camera, ...moving, scanlines, vignette, grain));

  const draw = (time) => {
    mixer.setTime(time);
    composer.render();
  };
  return timed(
    (frames) => withMediabunny({ context: renderer.getContext(), draw }, frames, { bitrate: BITRATE }),
    () => renderer.forceContextLoss(),
  );
}

const SCENES = { model: ['keeper'], room: ['keeper', 'set'] };

export default Object.entries(SCENES).flatMap(([name, models]) =>
  // Our pixelate has the scene drawn smaller, where the peer's only picks from a full-size picture.
  [true, false].map((pixelate) => ({
    title: `${name}, ${pixelate ? 'whole chain' : 'no pixelate'}`,
    target: pixelate ? 3 : undefined,
    contestants: { renderwright: () => ours({ models, pixelate }), 'three.js': () => peer({ models, pixelate }) },
  })),
);
