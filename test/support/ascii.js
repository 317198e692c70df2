import 'renderwright/ascii-canvas';
import { until } from './page.js';
import { largestDifference, pixelAt, shownBy } from './pixels.js';

/** Cells are 10×20 pixels in this font. */
export const FONT = `16px/20px 'DejaVu Sans Mono', monospace`;
export const CELL = { width: 10, height: 20 };

/** An element in the page. Attributes are in `markup`, and `properties` are set before it arrives. */
export function asciiCanvas(markup = '', { inside = '', style = '', ...properties } = {}) {
  const holder = document.createElement('div');
  holder.innerHTML = `<rw-ascii-canvas ${markup}>${inside}</rw-ascii-canvas>`;
  const element = Object.assign(holder.firstChild, properties);
  element.style.cssText = `font: ${FONT}; ${style}`;
  return document.body.appendChild(element);
}

export const removeAll = () => document.querySelectorAll('body > :not(script)').forEach((each) => each.remove());

export { until };

/** The colour in the middle of a cell. */
export const colorOfCell = (image, x, y) => pixelAt(image, x * CELL.width + 5, y * CELL.height + 10);

/** What a worker paints reaches the page's side of its canvas a frame later. */
export function untilShown(element, image, levels = 0) {
  return until(() => {
    const shown = shownBy(element);
    return shown.data.length === image.data.length && largestDifference(shown, image) <= levels;
  }, 'The screen should show the same picture');
}

/** A PNG of what `draw` paints. */
export function painted(width, height, draw) {
  const canvas = new OffscreenCanvas(width, height);
  draw(canvas.getContext('2d', { willReadFrequently: true }));
  return canvas.convertToBlob();
}

export async function decoded(blob) {
  const bitmap = await createImageBitmap(blob);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}
