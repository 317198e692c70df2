import { takeTurn, type FrameSource } from '../../core/src/index.js';

/** Stands for the page in the core's queue of turns. */
const PAGE: FrameSource = { draw() {} };
let inLine = 0;

/** Runs `work` when the recordings before it have ended: two at once would each take twice the time and memory. */
export async function takePageTurn<T>(signal: AbortSignal, onWait: () => void, work: () => Promise<T>): Promise<T> {
  if (inLine++ > 0) onWait();
  return takeTurn(PAGE, signal, work).finally(() => inLine--);
}
