import { takeTurn, type ReadFrame } from '../../../core/src/index.js';
import type { Plan } from '../plan.js';
import type { Camera } from './camera.js';
import type { TimedFrame } from './frame.js';
import { pacer } from './pacing.js';

/** One frame is drawn while the one before is read back. */
const GPU_READS_AT_ONCE = 2;

/** A sketch that keeps state must run through the frames before a range, or the parts would not fit together. */
async function catchUp({ source, first, settings }: Plan, camera: Camera): Promise<void> {
  if (settings.stateless) return;
  const breathe = pacer();
  for (let index = camera.resumeIndex(first); index < first; index++) {
    const moment = camera.momentAt(index);
    camera.noteReached(index);
    await takeTurn(source, moment.signal, () => source.prepare?.(moment));
    await breathe();
  }
}

/** Every frame of the plan, as fast as they are taken. `sourceIndex` maps the file's frames to the source's. */
export async function* exactFrames(
  plan: Plan,
  camera: Camera,
  stop: AbortSignal,
  sourceIndex = (index: number) => plan.first + index,
): AsyncGenerator<TimedFrame> {
  await catchUp(plan, camera);
  const reads: Promise<ReadFrame>[] = [];
  const breathe = pacer();
  for (let index = 0, asked = 0, atOnce = 1; ; index++) {
    while (reads.length < atOnce && asked < plan.count && (asked === 0 || !stop.aborted)) {
      const read = camera.take(sourceIndex(asked++));
      read.catch(() => {}); // Heard when its turn comes, unless an earlier frame fails first.
      reads.push(read);
    }
    const picture = await reads.shift();
    if (!picture) return;
    atOnce = picture.renderer ? GPU_READS_AT_ONCE : 1;
    yield { picture, index, span: 1 };
    camera.recycle(picture);
    await breathe();
  }
}
