import { expect } from '@open-wc/testing';
import { FrameReader, toImageData } from 'renderwright/core';

export const momentOf = (overrides = {}) => ({
  time: 0,
  index: 0,
  width: 64,
  height: 48,
  exact: true,
  signal: new AbortController().signal,
  ...overrides,
});

/** One exact frame of any source, as ImageData. */
export async function pictureOf(source, moment) {
  const reader = new FrameReader(source);
  try {
    return toImageData(await reader.read(momentOf(moment)));
  } finally {
    reader.release();
  }
}

/** What a picture element has on the screen now, in device pixels. */
export function shownBy(element) {
  const canvas = element.shadowRoot.querySelector('canvas:not([hidden])');
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, width, height);
}

/** `[r, g, b, a]`, counted from the top left. */
export const pixelAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];

/** The largest difference between two lists of numbers, or two pictures, of one length. */
export function largestDifference(a, b) {
  const [left, right] = [a.data ?? a, b.data ?? b];
  expect(left.length, 'length').to.equal(right.length);
  let largest = 0;
  for (let at = 0; at < left.length; at++) largest = Math.max(largest, Math.abs(left[at] - right[at]));
  return largest;
}

export function expectClose(actual, expected, levels = 1, label = '') {
  const shown = expected.length <= 4 ? `${label} [${actual}] against [${expected}]` : label;
  expect(largestDifference(actual, expected), shown).to.be.at.most(levels);
}

/** The error that a promise rejects with. Fails if it resolves. */
export const rejectionOf = (promise) =>
  promise.then(
    () => expect.fail('It should have been refused.'),
    (error) => error,
  );

// Written from IEC 61966-2-1, apart from the SDK's own, to check it against.
export const decodeSrgb = (c) => (c > 0.04045 ? Math.pow((c + 0.055) / 1.055, 2.4) : c / 12.92);
export const encodeSrgb = (c) => (c > 0.0031308 ? Math.pow(c, 1 / 2.4) * 1.055 - 0.055 : c * 12.92);
