import { loadCode, untilAborted } from '../../core/src/index.js';
import { Camera } from './frames/camera.js';
import type { TimedFrame } from './frames/frame.js';
import type { Plan } from './plan.js';
import type { ProgressReporter } from './progress.js';
import type { Recording } from './recording.js';
import type { Outlet } from './sinks/outlet.js';

interface Shoot {
  readonly plan: Plan;
  readonly outlet: Outlet;
  readonly frames: (camera: Camera) => AsyncIterable<TimedFrame>;
  readonly progress: ProgressReporter;
  readonly signal: AbortSignal;
}

/** Sends frames through the format's writer, until the sink has every byte. Closing it is left to the caller. */
export async function shoot({ plan, outlet, frames, progress, signal }: Shoot): Promise<Recording> {
  signal.throwIfAborted();
  const ending = new AbortController();
  const ended = AbortSignal.any([signal, ending.signal]);
  const done = { frames: 0, ticks: 0, bytes: 0 };
  let renderer = 'canvas';
  let camera: Camera | undefined;
  try {
    const { openWriter } = await untilAborted(loadCode(plan.format.load(), 'the code that writes the file'), ended);
    await untilAborted(outlet.open(plan.info), ended);
    camera = await Camera.open(plan, ended);
    const writer = await untilAborted(openWriter(plan, outlet, ended), ended);
    for await (const frame of frames(camera)) {
      const { picture, index, span } = frame;
      renderer = picture.renderer ?? renderer;
      for (const [stage, milliseconds] of Object.entries(picture.stages)) outlet.clock.add(stage, milliseconds);
      await untilAborted(writer.add(frame), ended);
      Object.assign(done, { frames: done.frames + 1, ticks: index + span, bytes: outlet.bytes });
      progress.report('recording', plan, done);
    }
    camera.release();
    progress.report('finishing', plan, done);
    await untilAborted(writer.finish(), ended);
    progress.report('finishing', plan, { ...done, bytes: outlet.bytes });
    await untilAborted(outlet.flush(), ended);
  } finally {
    ending.abort();
    camera?.release();
  }
  const { bytes, clock } = outlet;
  return { ...plan.info, frames: done.frames, duration: done.ticks / plan.fps, bytes, renderer, cost: clock.times };
}
