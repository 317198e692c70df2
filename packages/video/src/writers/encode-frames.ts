import type { ReadFrame } from '../../../core/src/index.js';
import { toI420, unpadI420 } from '../../../passes/src/index.js';
import { Encoder } from '../encoding/encoder.js';
import { splitAlpha } from '../encoding/transparency.js';
import type { Plan } from '../plan.js';
import type { Outlet } from '../sinks/outlet.js';
import type { Packet } from '../sinks/sink.js';
import { onEnd, type Writer } from './writer.js';

/** A writer that encodes each frame, and delivers its packet, with that of its alpha if it is transparent. */
export function encodeFrames(
  { encoding, matte, size }: Plan,
  outlet: Outlet,
  ended: AbortSignal,
  deliver: (color: Packet, alpha?: Packet) => Promise<void>,
): Writer {
  const { clock } = outlet;
  const queues: Packet[][] = matte ? [[]] : [[], []];
  const encoders = queues.map(
    (queue) =>
      new Encoder(encoding!, async (packet) => {
        queue.push(packet);
        if (queues.some(({ length }) => length === 0)) return;
        const [color, alpha] = queues.map((each) => each.shift()!);
        outlet.frames++;
        await deliver(color, alpha);
      }),
  );
  onEnd(ended, () => encoders.forEach((encoder) => encoder.close()));

  const scratch = new Uint8Array(encoding!.config.width * encoding!.config.height * 1.5);

  /** The I420 frame for each encoder: colour, and with no matte, alpha. */
  function layersOf(picture: ReadFrame): Uint8Array<ArrayBuffer>[] {
    if (!matte) return splitAlpha(picture);
    return [picture.packed ? unpadI420(picture.data, size, scratch) : toI420(picture, matte, scratch)];
  }

  return {
    async add({ picture, ...timing }) {
      const layers = clock.time('convert', () => layersOf(picture));
      await clock.wait('encode', () => Promise.all(encoders.map((encoder, at) => encoder.add(layers[at], timing))));
    },
    async finish() {
      await clock.wait('encode', () => Promise.all(encoders.map((encoder) => encoder.finish())));
    },
  };
}
