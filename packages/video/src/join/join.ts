import { asError, loadCode, untilAborted, type FileInput } from '../../../core/src/index.js';
import type { RecordOptions } from '../options/options.js';
import type { Recording } from '../recording.js';
import { Outlet, sinkOf } from '../sinks/outlet.js';

type SharedOption = 'format' | 'sink' | 'upload' | 'headers' | 'chunkSize' | 'filename' | 'signal' | 'onProgress';

/** What to join, and where to. The format is by default that of the segments. */
export interface JoinOptions extends Pick<RecordOptions, SharedOption> {
  /** MP4, MOV or WebM files: Blobs, URLs or, in Node, paths. Those recorded with `range` may come in any order. */
  segments: Iterable<FileInput>;
  /** The sound of the whole. It is cut to the picture's length. */
  audio?: FileInput | AudioBuffer;
  /** Whether to leave out the sound that the segments have. */
  mute?: boolean;
  /** The frames `[first, end)` that the segments must add up to. By default they must start at 0. */
  range?: RecordOptions['range'];
}

/**
 * Joins segments into one video, and adds sound. It copies the picture's packets as they are, a few at a time.
 * Segments that overlap, leave a gap, or were encoded differently are refused before anything is written.
 *
 * ```js
 * const { blob } = await join({ segments: [first, second], audio: 'mix.m4a' });
 * ```
 */
export async function join(options: JoinOptions): Promise<Recording> {
  const given = { ...options };
  const signal = given.signal ?? new AbortController().signal;
  const outlet = new Outlet(sinkOf(given));
  const ending = new AbortController();
  try {
    const { copySegments } = await loadCode(import('./copy.js'), 'the code that joins segments');
    const file = await untilAborted(copySegments(given, outlet, AbortSignal.any([signal, ending.signal])), signal);
    return await outlet.close(file);
  } catch (thrown) {
    const reason = thrown === signal.reason ? thrown : asError(thrown, 'join-failed', 'The segments were not joined');
    await outlet.abort(reason);
    throw reason;
  } finally {
    ending.abort();
  }
}
