import { fixture } from '@open-wc/testing';
import 'renderwright/viewport';
import { until } from './page.js';
import { largestDifference, pixelAt, shownBy } from './pixels.js';

/** With these, a square picture shows the plane z = 0 from −1 to 1. */
export const HEAD_ON = 'camera-orbit="0deg 90deg 1m" camera-target="0 0 0" field-of-view="90deg"';

/** A viewport of 64×64 in the page, with its `src` loaded and shown. */
export async function viewportOf(src, attributes = HEAD_ON, children = '') {
  const viewport = await fixture(
    `<rw-viewport ${attributes} style="width: 64px; height: 64px">${children}</rw-viewport>`,
  );
  viewport.src = src;
  await viewport.ready();
  await until(() => viewport.loaded, 'It should load');
  await nextPicture(viewport);
  return viewport;
}

/** Resolves when the screen has a frame that was begun after this call. */
export async function nextPicture(viewport) {
  let before = Infinity;
  const stop = viewport.onFrame((_, { exact }) => void (exact || (before = Math.min(before, viewport.stats.frames))));
  await until(() => viewport.stats.frames > before, 'It should draw');
  stop();
}

/** Resolves when the screen has come to show what a snapshot does. */
export const settled = (viewport) =>
  until(async () => largestDifference(shownBy(viewport), await viewport.snapshot()) <= 1, 'The screen should settle');

/** The pixel at a point of the plane that `HEAD_ON` shows. */
export const pixelOnPlane = (picture, x, y) =>
  pixelAt(picture, Math.floor(((1 + x) / 2) * picture.width), Math.floor(((1 - y) / 2) * picture.height));

/** The box round what is not transparent, in pixels, and how many pixels that is. */
export function coverageOf({ data, width }) {
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0, count: 0 };
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[pixel * 4 + 3] < 128) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
    box.count++;
  }
  return box;
}
