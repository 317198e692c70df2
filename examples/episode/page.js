import { lightForNight } from '../lighthouse/night.js';
import { direct, LAMP_OUT } from './script.js';
import { compose } from './sound.js';

const [stage, recorder, button, slider] = ['#stage', 'rw-recorder', 'button', 'input'].map((selector) =>
  document.querySelector(selector),
);
lightForNight(stage);
const lamp = stage.querySelector('#lamp');

const [buffer] = await Promise.all([compose(stage.duration, LAMP_OUT), direct(stage, lamp)]);
Object.assign(recorder, { audio: buffer, inert: false });

let speakers;
let voice;

function followWithSound() {
  voice?.stop();
  button.textContent = stage.paused ? 'Play' : 'Pause';
  if (stage.paused) return;
  speakers ??= new AudioContext();
  voice = new AudioBufferSourceNode(speakers, { buffer });
  voice.connect(speakers.destination);
  voice.start(0, stage.currentTime);
}

for (const type of ['play', 'pause', 'seeked']) stage.addEventListener(type, followWithSound);
stage.addEventListener('timeupdate', () => (slider.value = stage.currentTime));
slider.addEventListener('input', () => (stage.currentTime = slider.valueAsNumber));
button.addEventListener('click', () => (stage.paused ? stage.play() : stage.pause()));
recorder.addEventListener('progress', () => stage.pause());
