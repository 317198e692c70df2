// Draws one sample with <rw-viewport> and with three.js, from the same camera.
import 'renderwright/viewport';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const SIDE = 256;
/** glTF leaves the size of a point to the viewer. This is ours, in pixels of the element as shown. */
const POINT_PIXELS = 2;

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/libs/draco/'))
  .setKTX2Loader(new KTX2Loader().setTranscoderPath('/libs/basis/').detectSupport(renderer));

const viewport = document.body.appendChild(document.createElement('rw-viewport'));
Object.assign(viewport, { hidden: true, antialias: 'none', cameraOrbit: '25deg 70deg 105%' });
viewport.style.cssText = `width: ${SIDE}px; height: ${SIDE}px`;

/** Only the shape is compared, so three.js needs no lights. */
function unlit(object) {
  if (object.isPoints) object.material.size = POINT_PIXELS;
  if (!object.isMesh) return;
  const { map, opacity, transparent, alphaTest, side, vertexColors } = object.material;
  object.material = new THREE.MeshBasicMaterial({ map, opacity, transparent, alphaTest, side, vertexColors });
  object.frustumCulled = false;
}

function cameraOfViewport() {
  const camera = new THREE.PerspectiveCamera(viewport.getFieldOfView(), 1);
  const { theta, phi, radius } = viewport.getCameraOrbit();
  const target = new THREE.Vector3().copy(viewport.getCameraTarget());
  camera.position.setFromSphericalCoords(radius, phi, theta).add(target);
  camera.lookAt(target);
  Object.assign(camera, { near: radius / 100, far: radius * 10 }).updateProjectionMatrix();
  return camera;
}

function overlapWithThree({ data: ours }) {
  const gl = renderer.getContext();
  const theirs = new Uint8Array(ours.length);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, theirs);
  let [both, either] = [0, 0];
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const flipped = (SIDE - 1 - Math.floor(pixel / SIDE)) * SIDE + (pixel % SIDE);
    const [a, b] = [ours[pixel * 4 + 3] > 8, theirs[flipped * 4 + 3] > 8];
    both += a && b;
    either += a || b;
  }
  return either === 0 ? 1 : both / either;
}

/** Gives why it was refused, or how much it covers and its intersection over union with three.js at three times. */
export async function compare(url) {
  viewport.src = url;
  const refusal = await viewport.ready().catch((error) => error.message);
  if (refusal) return { refusal };
  const { scene, animations } = await loader.loadAsync(url);
  scene.traverse(unlit);
  const mixer = new THREE.AnimationMixer(scene);
  if (animations[0]) mixer.clipAction(animations[0]).play();

  const overlaps = [];
  let covered = 0;
  for (const share of animations[0] ? [0.1, 0.45, 0.8] : [0]) {
    const time = share * (animations[0]?.duration ?? 0);
    const picture = await viewport.snapshot({ width: SIDE, height: SIDE, time });
    covered = Math.max(covered, picture.data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length);
    mixer.setTime(time);
    renderer.render(scene, cameraOfViewport());
    overlaps.push(overlapWithThree(picture));
  }
  return { covered, overlaps, problem: viewport.error?.message };
}
