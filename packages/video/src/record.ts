import { asError } from '../../core/src/index.js';
import { exactFrames } from './frames/exact.js';
import { liveFrames } from './frames/live.js';
import type { RecordOptions } from './options/options.js';
import { makePlan } from './plan.js';
import { ProgressReporter } from './progress.js';
import type { Recording, RecordJob } from './recording.js';
import { shoot } from './shoot.js';
import { Outlet, sinkOf } from './sinks/outlet.js';
import { takePageTurn } from './turn.js';

async function run(options: RecordOptions, stop: AbortSignal): Promise<Recording> {
  const signal = options.signal ?? new AbortController().signal;
  const outlet = new Outlet(sinkOf(options));
  const progress = new ProgressReporter(options.onProgress);
  const askFirst = (event: Event) => event.preventDefault();
  globalThis.addEventListener?.('beforeunload', askFirst);
  let start = 0;

  async function makeFile(): Promise<Recording> {
    start = performance.now();
    progress.announce('preparing');
    const plan = await makePlan(options, signal);
    const framesOf = plan.settings.live ? liveFrames : exactFrames;
    return shoot({ plan, outlet, progress, signal, frames: (camera) => framesOf(plan, camera, stop) });
  }

  try {
    const file = await takePageTurn(signal, () => progress.announce('waiting'), makeFile);
    signal.throwIfAborted();
    // From here on the file is whole, and it is too late to cancel.
    file.cost.total = performance.now() - start;
    const recording = await outlet.close(file);
    recording.cost.total = performance.now() - start;
    return recording;
  } catch (thrown) {
    const cancelled = signal.aborted && thrown === signal.reason;
    const reason = cancelled ? thrown : asError(thrown, 'record-failed', 'The recording failed');
    await outlet.abort(reason);
    throw reason;
  } finally {
    globalThis.removeEventListener?.('beforeunload', askFirst);
  }
}

/**
 * Records a source to a video, offscreen, one frame for each tick of its own clock and as fast as the machine can.
 * It resolves only with a whole file. On a cancel or a failure, it aborts the sink and rejects.
 *
 * ```js
 * const { blob } = await record({ source: viewport, width: 1280, height: 720, fps: 30, duration: 5 });
 * ```
 */
export function record(options: RecordOptions): RecordJob {
  const stopping = new AbortController();
  return Object.assign(run({ ...options }, stopping.signal), { stop: () => stopping.abort() });
}
