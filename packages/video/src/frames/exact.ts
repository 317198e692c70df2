import { nextTask, takeTurn, type ReadFrame } from '../../../core/src/index.js';
import type { Plan } from '../plan.js';
import type { Camera } from './camera.js';
import type { TimedFrame } from './frame.js';
import { pacer } from './pacing.js';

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
  const breathe = pacer();
  const after = (index: number) =>
    index + 1 < plan.count && !stop.aborted ? camera.take(sourceIndex(index + 1)) : undefined;
  let next: Promise<ReadFrame> | undefined = camera.take(sourceIndex(0));
  for (let index = 0; next; index++) {
    const picture: ReadFrame = await next;
    // The GPU gets its next frame before the page turns to this one, so that neither waits for the other.
    next = picture.renderer ? after(index) : undefined;
    next?.catch(() => {}); // Heard when its turn comes, unless this frame fails first.
    if (next) await nextTask();
    yield { picture, index, span: 1 };
    camera.recycle(picture);
    await breathe();
    next ??= after(index);
  }
}
