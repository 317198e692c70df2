// What the cells, asciify and lighting benchmarks share.
import 'renderwright/ascii-canvas';

/** DejaVu Sans Mono at this size fills cells of 8×16 pixels. */
export const FONT = { family: 'DejaVu Sans Mono', size: 13 };
export const CELL = { width: 8, height: 16 };

export const nextFrame = (
  (request) => () =>
    new Promise(request)
)(requestAnimationFrame.bind(window));

/** Mulberry32. */
export function randomFrom(seed) {
  return () => {
    let mixed = Math.imul((seed += 0x6d2b79f5) ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export async function asciiCanvas(settings) {
  const element = Object.assign(document.createElement('rw-ascii-canvas'), settings);
  element.style.font = `${FONT.size}px/${CELL.height}px "${FONT.family}"`;
  document.body.append(element);
  await element.present();
  return element;
}

/** Lets the browser finish showing the last frame, so that its work is not counted against the next. */
export async function settle() {
  await nextFrame();
  await nextFrame();
  await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Chromium holds animation frames to 60 a second unless the main thread changes the page, so a dot blinks. */
export function blinkingFrames() {
  const dot = document.body.appendChild(document.createElement('div'));
  dot.style.cssText = 'position: fixed; right: 0; top: 0; width: 1px; height: 1px';
  return (index) => nextFrame().then(() => (dot.style.background = index % 2 ? 'white' : 'black'));
}

/** A second of frames, so that the quick ones run compiled, as they do in a game. */
const WARM_UP_MS = 1000;

/** The mean milliseconds of `frame(index)` after a warm-up. `pause(index)` comes before each, and is not timed. */
export async function timeFrames(frame, { pause, warmUp = 30, frames = 15 } = {}) {
  let first = 0;
  for (const start = performance.now(); first < warmUp || performance.now() - start < WARM_UP_MS;) await frame(first++);
  let total = 0;
  for (let index = first; index < first + frames; index++) {
    await pause?.(index);
    const start = performance.now();
    await frame(index);
    total += performance.now() - start;
  }
  return total / frames;
}
