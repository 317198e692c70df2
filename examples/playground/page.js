import '/dist/cdn/renderwright.js';
import { controlsFor } from './controls.js';
import { cameraOf, highlighted, htmlOf } from './listing.js';
import { button } from './make.js';
import { fromFiles, LOOK, SAMPLES } from './sources.js';
import { Stack } from './stack.js';

const $ = (selector) => document.querySelector(selector);
const [stage, recorder, listing, copy, play, picker] = [
  '#stage',
  'rw-recorder',
  '#html',
  '#copy',
  '#play',
  '.drop input',
].map($);
const stack = new Stack({ list: $('#stack'), shelf: $('#add'), stage, changed: arrange });
let source;

/** Passes go into the viewport until ASCII comes. That shows the viewport, and takes the passes after it. */
function arrange() {
  const { viewport } = source;
  const layers = stack.active;
  const glyphs = layers.find(({ kind }) => kind.tag)?.element;
  for (const old of stage.querySelectorAll('rw-pass, rw-ascii-canvas')) {
    if (old !== glyphs) old.remove();
  }
  viewport.id = glyphs ? 'source' : 'picture';
  if (glyphs) {
    for (const [name, value] of Object.entries({ id: 'picture', for: 'source', alt: viewport.alt })) {
      glyphs.setAttribute(name, value);
    }
    if (!glyphs.isConnected) stage.append(glyphs);
  }

  let picture = viewport;
  for (const { element } of layers) {
    if (element === glyphs) picture = glyphs;
    else picture.append(element);
  }
}

function show(next, sample) {
  if (source) URL.revokeObjectURL(source.url);
  source = next;
  const { viewport, name, url, isModel } = source;
  viewport.addEventListener('camera-change', ({ detail }) => {
    if (detail.source !== 'user-interaction') return;
    next.camera = cameraOf(viewport);
    writeListing();
  });
  const showPlaying = () => (play.textContent = source.viewport.paused ? 'Play' : 'Pause');
  for (const type of ['load', 'play', 'pause']) viewport.addEventListener(type, showPlaying);
  stage.replaceChildren(viewport);
  stack.hasModel = isModel;
  // With no dot, since an ending would choose the format.
  recorder.setAttribute('filename', name.replace(/\.\w+$/, '').replaceAll('.', '-'));
  Object.assign($('#file'), { href: url, download: name, textContent: name });
  $('#look').replaceChildren(isModel ? controlsFor(LOOK, viewport) : '');
  $('#opened').textContent = sample ? 'Drop a file, or choose one' : name;
  for (const choice of $('#samples').children) choice.ariaPressed = choice.name === sample;
}

function writeListing() {
  const html = htmlOf(stage, recorder, source);
  if (html === listing.textContent) return;
  listing.replaceChildren(...highlighted(html));
  copy.textContent = 'Copy';
}

const open = ([...files]) => files.length > 0 && show(fromFiles(files));

for (const [name, create] of Object.entries(SAMPLES)) {
  $('#samples').append(button(name, () => show(create(stage.clientWidth), name), { name }));
}
picker.addEventListener('change', () => {
  open(picker.files);
  picker.value = ''; // So that the same file can be chosen again.
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer.files);
});
play.addEventListener('click', () => (source.viewport.paused ? source.viewport.play() : source.viewport.pause()));
copy.addEventListener('click', async () => {
  copy.textContent = await navigator.clipboard.writeText(listing.textContent).then(
    () => 'Copied',
    () => {
      getSelection().selectAllChildren(listing);
      return 'Selected: press Ctrl+C';
    },
  );
});
new MutationObserver(writeListing).observe(stage, { subtree: true, childList: true, attributes: true });
new ResizeObserver(writeListing).observe(stage);

$('#samples button').click();
stack.add('bloom');
