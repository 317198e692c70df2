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

/** A frame's number is two rows of four black or white cells, above the patches. */
function drawCells(index, fill) {
  for (let bit = 0; bit < 8; bit++) fill(Array(3).fill((index >> bit) & 1 ? 255 : 0), bit % 4, bit >> 2, 1);
  PATCHES.forEach((color, column) => fill(color, column, 2, 2));
}

export function drawNumber(context, index) {
  const { width, height } = context.canvas;
  drawCells(index, (color, column, row, rows) => {
    context.fillStyle = `rgb(${color})`;
    const [left, top] = [Math.floor((column * width) / 4), Math.floor((row * height) / 4)];
    context.fillRect(left, top, Math.ceil(width / 4) + 1, Math.ceil((rows * height) / 4) + 1);
  });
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

/** A sink that notes each call in `calls`. Each of `hooks` runs as that call's work. */
export function spySink({ seekable = false, ...hooks } = {}) {
  const sink = { seekable, calls: [], chunks: [], blob: () => new Blob(sink.chunks.map(({ data }) => data)) };
  for (const name of ['open', 'write', 'flush', 'close', 'abort']) {
    sink[name] = (value) => {
      if (sink.calls.at(-1) !== name) sink.calls.push(name);
      if (name === 'write') sink.chunks.push(value);
      if (name === 'abort') sink.reason = value;
      return hooks[name]?.(value);
    };
  }
  return sink;
}

export function expectAborted({ calls }) {
  expect(calls).to.not.include('close');
  expect(calls.indexOf('abort'), 'one abort, and nothing after it')
    .to.equal(calls.length - 1)
    .and.not.equal(-1);
}

/** A source that draws the same on the GPU. */
export function numberedOnGpu(onFrame = () => {}) {
  return {
    size: { width: 64, height: 48 },
    draw(frame) {
      const { gl, width, height, index } = frame;
      onFrame(frame);
      const fill = (color, column, row, rows) => {
        gl.scissor((column * width) / 4, ((4 - row - rows) * height) / 4, width / 4, (rows * height) / 4);
        gl.clearColor(...color.map((channel) => channel / 255), 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      };
      gl.enable(gl.SCISSOR_TEST);
      drawCells(index, fill);
    },
  };
}
