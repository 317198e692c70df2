import { expect } from '@open-wc/testing';
import { canvasSource } from 'renderwright/video';
import { pixelAt } from './pixels.js';
import { decode } from './video.js';

/** The flat colours of the picture's lower half, from the left. */
export const PATCHES = [
  [255, 176, 64],
  [200, 30, 40],
  [40, 180, 70],
  [50, 80, 220],
];

/** Draws a frame's number as two rows of four black or white cells, above the patches. */
export function drawNumber(context, index) {
  const { width, height } = context.canvas;
  const fill = (color, column, row, rows) => {
    const [left, top] = [Math.floor((column * width) / 4), Math.floor((row * height) / 4)];
    context.fillStyle = color;
    context.fillRect(left, top, Math.ceil(width / 4) + 1, Math.ceil((rows * height) / 4) + 1);
  };
  for (let bit = 0; bit < 8; bit++) fill((index >> bit) & 1 ? '#fff' : '#000', bit % 4, bit >> 2, 1);
  PATCHES.forEach((color, column) => fill(`rgb(${color})`, column, 2, 2));
}

/** A 2D sketch that shows the number of each frame. `onFrame` runs first, and may wait or throw. */
export function numberedSource(width = 64, height = 48, onFrame = () => {}) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  return canvasSource(context.canvas, async (time, index) => {
    await onFrame(index, time);
    drawNumber(context, index);
  });
}

const cellOf = (frame, column, row) =>
  pixelAt(frame, Math.floor(((column + 0.5) * frame.width) / 4), Math.floor(((row + 0.5) * frame.height) / 4));

export const numberIn = (frame) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, bit) => sum | ((cellOf(frame, bit % 4, bit >> 2)[1] > 127) << bit), 0);

export const patchesIn = (frame) => PATCHES.map((_, column) => cellOf(frame, column, 2.5).slice(0, 3));

/** The numbers in a file's frames, as ffmpeg decodes them. Fails if it warns. */
export async function numbersIn(blob) {
  const { frames, warnings } = await decode(blob, { width: 16, height: 16 });
  expect(warnings).to.equal('');
  return frames.map(numberIn);
}

export const upTo = (end, first = 0) => Array.from({ length: end - first }, (_, index) => first + index);
