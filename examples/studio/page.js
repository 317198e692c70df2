import { SceneNode } from '../../dist/cdn/renderwright.js';
import '../../dist/cdn/dynamics.js';
import '../../dist/cdn/pathtrace.js';
import { PRESETS } from './presets.js';

const QUALITIES = {
  draft: { cells: 30_000, columns: 21, screen: 'smooth', samples: 8 },
  standard: { cells: 110_000, columns: 41, screen: 'smooth', samples: 32 },
  fine: { cells: 400_000, columns: 61, screen: 'rich', samples: 128 },
};

const stage = document.querySelector('#stage');
const cast = document.querySelector('#cast');
const form = document.querySelector('form');
const controls = form.elements;
let [preset, props] = [];

/** The tag that each slider sets. */
const owners = {
  wind: 'rw-smoke, rw-cloth',
  buoyancy: 'rw-smoke',
  vorticity: 'rw-smoke',
  thickness: 'rw-smoke',
  porosity: 'rw-cloth',
};
const setAll = (selector, name, value) =>
  cast.querySelectorAll(selector).forEach((tag) => tag.setAttribute(name, value));

const actions = {
  preset(name) {
    for (const attribute of Object.keys(preset?.view ?? {})) stage.removeAttribute(attribute);
    preset = PRESETS[name];
    for (const [attribute, value] of Object.entries(preset.view)) stage.setAttribute(attribute, value);
    cast.innerHTML = preset.tags;
    props?.detach();
    stage.scene.add((props = new SceneNode({ children: preset.props() })));
    if (preset.print)
      Object.assign(cast.querySelector('rw-cloth').material, { color: 'white', colorTexture: preset.print() });
    stage.currentTime = 0;
    stage.jumpCameraToGoal();
    document.querySelector('rw-recorder').filename = name;

    controls.wind.max = preset.gale;
    for (const [slider, selector] of Object.entries(owners)) {
      const tag = cast.querySelector(selector);
      Object.assign(controls[slider], { disabled: !tag, value: parseFloat(tag?.[slider]) || 0 });
    }
    if (controls.look.value !== 'pathtrace') controls.look.value = preset.look ?? 'cel';
    for (const choice of ['look', 'shading', 'quality']) actions[choice](controls[choice].value);
  },
  look(look) {
    for (const pass of stage.querySelectorAll('rw-pass:not([name="bloom"])')) pass.disabled = pass.name !== look;
    Object.assign(stage, { shadows: true, wrap: 0.3, bands: look === 'cel' ? 6 : 24, outline: look === 'cel' ? 1 : 0 });
    // The path tracer draws smoke in its own way.
    controls.smoke.disabled = look === 'pathtrace' || !cast.querySelector('rw-smoke');
  },
  shading: (shading) => setAll('rw-smoke', 'shading', shading),
  quality(name) {
    const { cells, columns, screen, samples } = QUALITIES[name];
    const smoke = cast.querySelector('rw-smoke');
    const [width, height] = smoke?.size.split(' ') ?? [];
    smoke?.setAttribute('resolution', Math.round(Math.cbrt(cells * (height / width) ** 2)));
    setAll('rw-cloth', 'columns', columns);
    stage.quality = screen;
    stage.querySelector('[name="pathtrace"]').setAttribute('samples', samples);
  },
  wind: (speed) => setAll(owners.wind, 'wind', `${speed} 0 0`),
  time: (seconds) => (stage.currentTime = seconds),
  stats: () => (stage.stats = controls.stats.checked),
};

function change({ name, value }) {
  if (name in actions) actions[name](value);
  else if (name in owners) setAll(owners[name], name, value);
  // Other physics must be run again from time 0, which is soonest seen from there.
  if (name === 'quality' || (name in owners && name !== 'thickness')) stage.currentTime = 0;
  document.querySelector('pre').textContent = cast.innerHTML.trim().replaceAll('=""', '');
}

form.addEventListener('change', ({ target }) => change(target));
controls.time.addEventListener('input', ({ target }) => change(target));
controls.play.addEventListener('click', () => (stage.paused ? stage.play() : stage.pause()));
const showTransport = () => {
  controls.play.textContent = stage.paused ? 'Play' : 'Pause';
  controls.time.value = stage.currentTime;
  controls.clock.value = `${stage.currentTime.toFixed(1)} s`;
};
for (const type of ['play', 'timeupdate']) stage.addEventListener(type, showTransport);
change({ name: 'preset', value: controls.preset.value });
