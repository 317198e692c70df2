// Both turn the same three.js scene, drawn at 720p, into 160×45 coloured cells. A frame runs from start to start, since
// much of the peer's work is the browser's layout and painting of its markup.
import { canvasSource } from 'renderwright/core';
import * as THREE from 'three';
import { AsciiEffect } from 'three/addons/effects/AsciiEffect.js';
import { asciiCanvas, blinkingFrames, timeFrames } from './cells-support.js';

const [WIDTH, HEIGHT] = [1280, 720];

function movingScene() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  const camera = new THREE.PerspectiveCamera(40, WIDTH / HEIGHT).translateZ(5);
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1.2, 0.45, 96, 12), new THREE.MeshNormalMaterial());
  const scene = Object.assign(new THREE.Scene().add(knot), { background: new THREE.Color(0x203050) });
  return { renderer, scene, camera, turn: (index) => knot.rotation.set(index / 20, index / 13, 0) };
}

function entrant({ renderer, turn }, draw, counts) {
  async function frame(index) {
    turn(index);
    await draw();
  }
  function measure() {
    const nextFrame = blinkingFrames();
    return timeFrames((index) => nextFrame(index).then(() => frame(index)), counts);
  }
  return { frame, measure, dispose: () => renderer.forceContextLoss() };
}

async function renderwright(settings) {
  const world = movingScene();
  const { renderer, scene, camera } = world;
  const source = canvasSource(renderer.domElement, () => renderer.render(scene, camera));
  const element = await asciiCanvas({ cols: 160, rows: 45, source, ...settings });
  return { ...entrant(world, () => element.present(), { warmUp: 15, frames: 20 }), picture: () => element.toBlob() };
}

function asciiEffect(block) {
  const world = movingScene();
  const effect = new AsciiEffect(world.renderer, ' .:-=+*#%@', { resolution: 1 / 8, color: true, invert: true, block });
  effect.setSize(WIDTH, HEIGHT);
  document.body.appendChild(effect.domElement).style.background = '#000';
  return entrant(world, () => effect.render(world.scene, world.camera), { warmUp: 2, frames: 5 });
}

export const games = [
  ['ASCII in a colour a cell', { glyphs: 'ascii', colors: 'foreground' }],
  ['blocks in two colours a cell', { glyphs: 'blocks', colors: 'full' }],
].map(([title, settings]) => ({
  title,
  target: 5,
  contestants: {
    renderwright: () => renderwright(settings),
    AsciiEffect: () => asciiEffect(settings.colors === 'full'),
  },
}));

export default games;
