import { sharedGpu } from '../gpu/context.js';
import { readTarget } from '../gpu/readback.js';
import type { Size } from '../gpu/targets.js';
import { PassChain } from '../passes/chain.js';
import type { PassUse } from '../passes/definition.js';
import { drawFrame } from './frame.js';
import { isStateful, type FrameSource, type Moment, type Pixels } from './source.js';
import { giveBackBytes } from './spare-bytes.js';
import { StageClock, type StageTimes } from './timings.js';
import { takeTurn } from './turns.js';

export interface ReadFrame extends Pixels {
  /** Whether these are the bytes of the output pass, at its size, and not a picture. */
  readonly packed: boolean;
  /** What drew it. Undefined when the source had the pixels in memory. */
  readonly renderer?: string;
  readonly stages: StageTimes;
}

/** Draws a source offscreen and reads it back. A lost context costs time, and no frame. */
export class FrameReader {
  readonly #source: FrameSource;
  readonly #output: PassUse | undefined;
  readonly #drawn: FrameSource;

  /** `output` is a pass of that stage, which packs each frame that is drawn on the GPU. */
  constructor(source: FrameSource, output?: PassUse) {
    this.#source = source;
    this.#output = output;
    this.#drawn = output ? new PassChain(() => ({ source, passes: [output] })) : source;
  }

  /** Reads may overlap: frames are drawn in the order asked for, while earlier ones are still being read back. */
  async read(moment: Moment): Promise<ReadFrame> {
    const clock = new StageClock();
    for (;;) {
      const { reading } = await takeTurn(this.#source, moment.signal, async () => {
        await clock.prepare(this.#drawn, moment);
        moment.signal.throwIfAborted();
        const pixels = clock.time('draw', () => this.#source.pixels?.(moment));
        if (pixels) return { reading: { ...pixels, packed: false, stages: clock.times } };
        if (!isStateful(this.#source)) return this.#draw(moment, clock);
        // This frame cannot be prepared twice, so the turn lasts until its bytes are safe.
        let frame;
        while (!frame) frame = await (await this.#draw(moment, clock)).reading;
        return { reading: frame };
      });
      const frame = await reading;
      if (frame) return frame;
    }
  }

  /** Says that a frame's bytes are not needed any more, which makes later reads faster. */
  recycle({ data }: ReadFrame): void {
    giveBackBytes(data.buffer);
  }

  /** Lets the source and the output pass free their GL objects. */
  release(): void {
    this.#drawn.release?.();
  }

  /** Resolves once drawn. The wrapped promise follows, with undefined if the context was lost. */
  async #draw(moment: Moment, clock: StageClock): Promise<{ reading: Promise<ReadFrame | undefined> | ReadFrame }> {
    const gpu = await sharedGpu(moment.signal);
    moment.signal.throwIfAborted();
    const { width, height }: Size = this.#output?.pass.outputSize?.(moment) ?? moment;
    let bytes: ReturnType<typeof readTarget> | undefined;
    drawFrame({ gpu, clock, moment, target: { width, height } }, (frame) => {
      frame.drawSource(this.#drawn);
      bytes = readTarget(gpu, frame.target);
    });
    const layout = { width, height, bottomUp: true, premultiplied: true, packed: this.#output !== undefined };
    const reading = clock
      .wait('readback', () => bytes)
      .then((data) => data && { ...layout, data, renderer: gpu.renderer, stages: clock.times });
    return { reading };
  }
}
