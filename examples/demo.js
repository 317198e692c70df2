import { Material } from '/dist/cdn/renderwright.js';
import { lightForNight } from './lighthouse/night.js';

const stage = document.querySelector('#stage');
lightForNight(stage, stage.clientWidth);
const lamp = document.querySelector('#lamp');
const form = document.querySelector('form');

/** Shows the visitor's own model, framed and lit as any model is by default. A .gltf comes with its other files. */
function open([...files]) {
  if (files.length === 0) return;
  for (const name of ['camera-orbit', 'camera-target', 'ambient', 'key-color', 'key-energy', 'key-direction']) {
    stage.removeAttribute(name);
  }
  for (const pool of stage.querySelectorAll('rw-pool')) pool.remove();
  form.querySelector('[aria-label="Shot"]')?.remove();
  form.elements.lamp?.parentElement.remove();

  const model = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
  Object.assign(stage, { files, src: model, alt: model.name });
  document.querySelector('rw-recorder').filename = model.name.replace(/\.\w+$/, '');
}

const actions = {
  shot({ value }) {
    [stage.cameraOrbit, stage.cameraTarget] = value.split(';');
  },
  look({ value }) {
    for (const pass of stage.querySelectorAll('rw-pass:not([name="bloom"])')) pass.disabled = pass.name !== value;
  },
  lamp({ checked }) {
    lamp.hidden = !checked;
    const glass = stage.scene.find('Lamp glass');
    if (glass) glass.material = new Material({ unlit: true, color: checked ? 'white' : '#556' });
  },
  model: ({ files }) => open(files),
};

form.addEventListener('change', ({ target }) => actions[target.name](target));
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer.files);
});
