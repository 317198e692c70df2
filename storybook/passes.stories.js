import { html } from 'lit';
import * as passes from '../dist/passes/src/built-in.js';
import { HARBOUR, KEEPER } from './support/files.js';
import { attributes, script } from './support/markup.js';
import { aboutElement, passTable } from './support/reference.js';

const SOURCES = { image: HARBOUR, model: KEEPER };
const CAPTIONS = 'WEBVTT\n\n00:00.000 --> 59:00.000\nThe lamp is lit, and the boat is nearly home.';

const { argTypes: elementTypes, ...about } = aboutElement('rw-pass');

export default { title: 'Passes', ...about };

/** A pass's controls come from its own declaration of parameters. */
function storyOf(pass, args = {}) {
  const { argTypes, defaults } = passTable(pass);
  const description = 'What this story puts the pass over.';
  return {
    args: { over: 'image', ...defaults, ...args },
    argTypes: { over: { control: 'inline-radio', options: Object.keys(SOURCES), description }, ...argTypes },
    render: ({ over, ...values }) => html`
      <rw-viewport src=${SOURCES[over]} alt="A picture through the ${pass.name} pass" ?autoplay=${over === 'model'}>
        <rw-pass name=${pass.name} ${attributes(values, defaults)}></rw-pass>
      </rw-viewport>`,
  };
}

/** Each pass below has a page of its own, with its parameters. */
export const AnyPass = {
  args: { name: 'vintage', disabled: false },
  argTypes: {
    ...elementTypes,
    name: { ...elementTypes.name, control: 'select', options: Object.values(passes).map(({ name }) => name) },
  },
  render: (args) => html`
    <rw-viewport src=${HARBOUR} alt="A harbour at sunset"><rw-pass ${attributes(args)}></rw-pass></rw-viewport>`,
};

export const Vintage = storyOf(passes.vintage);
export const OilPaint = storyOf(passes.oilPaint);
export const Overlay = storyOf(passes.overlay, { src: HARBOUR, position: 'top-left', captions: CAPTIONS });
export const Tone = storyOf(passes.tone, { exposure: 2 });
export const Pixelate = storyOf(passes.pixelate);
export const Bloom = storyOf(passes.bloom);
export const ChromaticAberration = storyOf(passes.chromaticAberration, { offset: 5 });
export const Scanlines = storyOf(passes.scanlines);
export const Dither = storyOf(passes.dither, { levels: 4, size: 2 });
export const Palette = storyOf(passes.dither, { palette: '#1a1c2c #29366f #5d275d #b13e53 #ef7d57 #ffcd75 #f4f4f4' });
export const Vignette = storyOf(passes.vignette);
export const Grain = storyOf(passes.grain);
export const Curvature = storyOf(passes.curvature);

/** A pass of your own is one GLSL function. */
export const YourOwn = {
  args: { steps: 4 },
  argTypes: { steps: { control: { type: 'range', min: 2, max: 12 } } },
  render: ({ steps }) => html`
    <rw-viewport src=${HARBOUR} alt="A harbour, as a poster"><rw-pass name="poster" steps=${steps}></rw-pass></rw-viewport>
    ${script(`
  import { definePass } from '/dist/cdn/renderwright.js';

  definePass({
    name: 'poster',
    params: { steps: { type: 'float', default: 4, min: 2 } },
    glsl: 'vec4 shade(vec4 color, vec2 uv) { return vec4(round(color.rgb * steps) / steps, color.a); }',
  });`)}`,
};
