import { asError, isStateful, loadCode, sharedGpu, type RenderwrightError } from '../../core/src/index.js';
import { Camera, isCanvas } from './frames/camera.js';
import type { RecordOptions } from './options/options.js';
import { isLiveAudio } from './options/settings.js';
import { makePlan, type Plan } from './plan.js';
import type { StreamInfo } from './recording.js';
import { sinkOf } from './sinks/outlet.js';

/** Whether a recording can be made. If so, what it would be; `duration` is infinite for a live one with no end. */
export type RecordCheck =
  | (StreamInfo & { readonly ok: true; readonly duration: number; readonly reason?: undefined })
  | { readonly ok: false; readonly reason: string; readonly error: RenderwrightError };

async function checkDrawing(plan: Plan, signal: AbortSignal): Promise<void> {
  if (isCanvas(plan.source)) return;
  const gpu = await sharedGpu(signal).catch(async (error: unknown) => {
    // Some pictures are made in memory and need no WebGL2, which only a frame can show.
    if (isStateful(plan.source)) throw error;
    const camera = await Camera.open(plan, signal);
    await camera.take(plan.first).finally(() => camera.release());
  });
  gpu?.checkSize(plan.size, 'The recording');
}

/** The addresses of sound that has passed, each with its format, so that it is not fetched for every check. */
const heard = /* @__PURE__ */ new Set<string>();

async function checkSound(plan: Plan, signal: AbortSignal): Promise<void> {
  const { audio, range } = plan.settings;
  if (!audio || range || isLiveAudio(audio) || (typeof audio === 'object' && 'getChannelData' in audio)) return;
  const key = audio instanceof Blob ? undefined : `${plan.info.format} ${String(audio)}`;
  if (key && heard.has(key)) return;
  const { fileSound } = await loadCode(import('./sound/stored-sound.js'), 'the code that reads sound');
  const ending = new AbortController();
  await fileSound(audio, plan, AbortSignal.any([signal, ending.signal])).finally(() => ending.abort());
  if (key) heard.add(key);
}

/** Says whether this browser can make a recording, or why not. It leaves the sink and a sketch's state alone. */
export async function check(options: RecordOptions): Promise<RecordCheck> {
  const signal = options?.signal ?? new AbortController().signal;
  try {
    const plan = await makePlan({ ...options }, signal);
    sinkOf(options);
    await checkDrawing(plan, signal);
    await checkSound(plan, signal);
    return { ok: true, ...plan.info, duration: plan.count / plan.fps };
  } catch (thrown) {
    signal.throwIfAborted();
    const error = asError(thrown, 'record-failed', 'The recording cannot be made');
    return { ok: false, reason: error.message, error };
  }
}
