import { make } from './make.js';
import { inert, markupOf, scriptTags } from './markup.js';

const round = (number) => Number(number.toPrecision(4));

/** Where the visitor has put the camera, as attributes. */
export function cameraOf(viewport) {
  const { theta, phi, radius } = viewport.getCameraOrbit();
  const { x, y, z } = viewport.getCameraTarget();
  const degrees = (angle) => `${round((angle * 180) / Math.PI)}deg`;
  return {
    'camera-orbit': `${degrees(theta)} ${degrees(phi)} ${round(radius)}m`,
    'camera-target': [x, y, z].map(round).join(' '),
  };
}

/** The page that draws what is on the stage. It is made from the stage's own elements, so the two cannot differ. */
export function htmlOf(stage, recorder, { name, camera }) {
  const content = inert(stage.innerHTML + recorder.outerHTML);
  const viewport = content.querySelector('rw-viewport');
  for (const [key, value] of Object.entries({ src: encodeURIComponent(name), ...camera })) {
    viewport.setAttribute(key, value);
  }
  // Widths of lines and effects are in pixels of the element as shown, so its size is a part of the look.
  const width = `width: ${stage.clientWidth}px`;
  const picture = content.querySelector('#picture');
  const style = [width, 'max-width: 100%', 'aspect-ratio: 16 / 9', picture.getAttribute('style')];
  picture.setAttribute('style', style.filter(Boolean).join('; '));
  if (viewport !== picture) {
    viewport.setAttribute('hidden', '');
    // The stage's width need not be whole, and a height that rounded the other way would choose other glyphs.
    viewport.setAttribute('style', `${width}; height: ${stage.clientHeight}px`);
  }
  return `${scriptTags(content, 'renderwright/dist/cdn')}\n\n${markupOf(content.children)}\n`;
}

/** The same text, with the names of tags and the values of attributes marked for colour. */
export const highlighted = (html) =>
  html
    .split(/("[^"]*"|(?<=<\/?)[\w-]+)/)
    .map((text, at) => (at % 2 ? make(text[0] === '"' ? 'i' : 'b', {}, text) : text));
