// Each source is a viewport with nothing on it yet, and the file that it shows.
import { lightForNight } from '../lighthouse/night.js';
import { make } from './make.js';
import { writeAttribute } from './params.js';

const MODEL = { autoplay: true, 'camera-controls': true };
const DUSK = '#141a45 #6b4a78 #1c1736';

/** The viewport's own attributes that have a control, declared as a pass declares its parameters. */
export const LOOK = {
  params: {
    bands: { type: 'int', default: 3, min: 2, max: 12, description: 'Steps of light.' },
    outline: { type: 'float', default: 0, min: 0, max: 8, description: 'The width of outlines.' },
    shadows: { type: 'bool', default: false },
    autoRotate: { type: 'bool', default: false },
  },
};

function sourceOf(name, url, attributes) {
  const viewport = make('rw-viewport');
  for (const [key, value] of Object.entries(attributes)) writeAttribute(viewport, key, value);
  return { name, url, viewport, isModel: 'camera-controls' in attributes };
}

const sample = (src, attributes) => sourceOf(src.split('/').at(-1), src, { src, ...attributes });

export const SAMPLES = {
  Lighthouse(width) {
    const source = sample('../lighthouse/lighthouse.glb', {
      alt: 'A lighthouse keeper in his lamplit room',
      ...MODEL,
      'camera-orbit': '8deg 82deg 8.4m',
      'camera-target': '0 1.5 0',
      quality: 'smooth',
    });
    lightForNight(source.viewport, width);
    return source;
  },
  Keeper: () =>
    sample('../episode/keeper.glb', {
      alt: 'A lighthouse keeper waves',
      ...MODEL,
      'animation-name': 'Wave',
      sky: DUSK,
      outline: 2,
    }),
  Harbour: () => sample('../assets/harbour.svg', { alt: 'A harbour at sunset', autoplay: true }),
};

/** The visitor's own file. A .gltf comes with its buffers and textures. */
export function fromFiles(files) {
  const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
  const isFlat = /^(image|video)\//.test(file.type);
  const attributes = { alt: file.name, ...(isFlat ? { autoplay: true } : { ...MODEL, sky: DUSK }) };
  const source = sourceOf(file.name, URL.createObjectURL(file), attributes);
  Object.assign(source.viewport, { files, src: file });
  return source;
}
