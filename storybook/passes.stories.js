import { html } from 'lit';
import * as passes from '../dist/passes/src/built-in.js';

const CAPTIONS = 'WEBVTT\n\n00:00.000 --> 59:00.000\nThe lamp is lit, and the boat is nearly home.';

const SOURCES = {
  image: '/examples/assets/harbour.svg',
  model: '/examples/episode/keeper.glb',
};

function controlFor({ type, min = 0, max, options }) {
  const range = { type: max ? 'range' : 'number', min, max, step: type === 'int' ? 1 : max > 20 ? 0.5 : 0.01 };
  const controls = { float: range, int: range, bool: 'boolean', color: 'color', choice: 'select' };
  return { control: controls[type] ?? 'text', options };
}

/** A pass's controls come from its own declaration of parameters. */
function storyOf({ name, params }, args = {}) {
  const declared = Object.entries(params).filter(([key]) => key !== 'draw');
  const each = (valueOf) => Object.fromEntries(declared.map(([key, param]) => [key, valueOf(param)]));
  return {
    args: { over: 'image', ...each((param) => param.default), ...args },
    argTypes: {
      over: { control: 'inline-radio', options: Object.keys(SOURCES) },
      ...each((param) => ({ ...controlFor(param), description: param.description })),
    },
    render: ({ over, ...values }) => html`
      <rw-viewport src=${SOURCES[over]} alt="A picture through the ${name} pass" ?autoplay=${over === 'model'}>
        <rw-pass name=${name} .params=${Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''))}></rw-pass>
      </rw-viewport>`,
  };
}

export default { title: 'Passes', component: 'rw-pass' };

export const Vintage = storyOf(passes.vintage);
export const OilPaint = storyOf(passes.oilPaint);
export const Overlay = storyOf(passes.overlay, { src: SOURCES.image, position: 'top-left', captions: CAPTIONS });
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
