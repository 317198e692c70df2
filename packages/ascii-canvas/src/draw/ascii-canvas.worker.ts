import { Painter, type PaintJob } from './painter.js';

/** A message to the worker. `canvas` comes with an id's first job, and an id without a job is closed. */
export interface WorkerOrder {
  readonly id: number;
  readonly canvas?: OffscreenCanvas;
  readonly job?: PaintJob;
}

const painters = new Map<number, Painter>();

addEventListener('message', ({ data: { id, canvas, job } }: MessageEvent<WorkerOrder>) => {
  if (canvas) painters.set(id, new Painter(canvas));
  if (!job) return void painters.delete(id);
  painters.get(id)!.paint(job);
  postMessage(id);
});

// Only once it has heard this does the page give a canvas away, which it can never take back.
postMessage(0);
