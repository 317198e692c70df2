import type { ReadFrame } from '../../../core/src/index.js';

/** A frame's place in its file, in ticks of the frame rate. Only a live frame lasts more than one. */
export interface Timing {
  readonly index: number;
  readonly span: number;
}

export interface TimedFrame extends Timing {
  readonly picture: ReadFrame;
}
