import { numberParser, RenderwrightError } from '../../../core/src/index.js';

export const MAX_SIDE = 4096;
export const MAX_CELLS = 2048 * 2048;

export const parseSide = numberParser({ min: 1, max: MAX_SIDE, whole: true });

/** Refuses a grid past the limit, before any memory is taken. `what` starts the sentence. */
export function checkGridSize(cols: number, rows: number, what: string): void {
  if (!(cols > MAX_SIDE || rows > MAX_SIDE || cols * rows > MAX_CELLS)) return;
  const limit = `a grid has at most ${MAX_SIDE} cells a side and ${MAX_CELLS.toLocaleString('en')} in all`;
  throw new RenderwrightError('too-large', `${what} needs ${cols}×${rows} cells, but ${limit}. Show a part of it.`);
}
