import type { TimedFrame } from '../frames/frame.js';
import type { Plan } from '../plan.js';
import type { Outlet } from '../sinks/outlet.js';

/** Turns frames into one format's bytes. */
export interface Writer {
  /** Resolves once there is room for another frame. The picture's bytes are then used again. */
  add(frame: TimedFrame): Promise<void>;
  /** Resolves once the sink has the whole file. */
  finish(): Promise<void>;
}

/** `ended` aborts when the recording is over, for whatever reason: the writer then frees what it holds. */
export type OpenWriter = (plan: Plan, outlet: Outlet, ended: AbortSignal) => Writer | Promise<Writer>;

/** Runs `free` when `ended` aborts, or now if it has. */
export function onEnd(ended: AbortSignal, free: () => unknown): void {
  if (ended.aborted) free();
  else ended.addEventListener('abort', () => void free());
}
