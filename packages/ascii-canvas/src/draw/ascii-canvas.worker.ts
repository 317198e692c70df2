import { Painter, type PaintJob } from './painter.js';

/** A message to the worker. `canvas` comes with an id's first job, and an id without a job is closed. */
export interface WorkerOrder {
  readonly id: number;
  readonly canvas?: OffscreenCanvas;
  readonly job?: PaintJob;
}

/** The job is painted, and its memory comes back for the next. */
export interface WorkerAnswer {
  readonly id: number;
  readonly cells?: Int32Array<ArrayBuffer>;
}

const painters = new Map<number, Painter>();

addEventListener('message', ({ data: { id, canvas, job } }: MessageEvent<WorkerOrder>) => {
  if (canvas) painters.set(id, new Painter(canvas));
  if (!job) return void painters.delete(id);
  painters.get(id)!.paint(job);
  const { cells } = job.frame;
  postMessage({ id, cells } satisfies WorkerAnswer, { transfer: [cells.buffer] });
});

// Only once it has heard this does the page give a canvas away, which it can never take back.
postMessage({ id: 0 } satisfies WorkerAnswer);
