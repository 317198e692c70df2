import { waitUntil } from '@open-wc/testing';
import { restart, sharedGpu } from 'renderwright/core';

export const until = (condition, what = String(condition)) =>
  waitUntil(condition, what, { timeout: 30_000, interval: 10 });

export async function frames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

/** Resolves once an element has drawn whatever `change` did. */
export async function redrawn(element, change) {
  const before = element.stats.frames;
  await change();
  await until(() => element.stats.frames > before, 'a new frame');
}

export async function loseContext() {
  const { gl } = await sharedGpu();
  gl.getExtension('WEBGL_lose_context').loseContext();
}

/** Forgets earlier losses, so that a file's tests together do not reach the limit. */
export const freshContext = () => restart();
