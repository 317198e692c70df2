import type { ReadFrame } from '../../../core/src/index.js';
import { toI420, unpadI420 } from '../../../passes/src/index.js';
import { Encoder } from '../encoding/encoder.js';
import { splitAlpha } from '../encoding/transparency.js';
import type { Plan } from '../plan.js';
import type { Outlet } from '../sinks/outlet.js';
import type { Packet } from '../sinks/sink.js';
import { onEnd, type Writer } from './writer.js';

/** The I420 frame for each encoder: colour, and with no matte, alpha. */
function layersOf(picture: ReadFrame, { matte, size }: Plan): Uint8Array<ArrayBuffer>[] {
  if (picture.packed) return [unpadI420(new Uint8Array(picture.data.buffer), size)];
  return matte ? [toI420(picture, matte)] : splitAlpha(picture);
}

/** A writer that encodes each frame, and delivers its packet, with that of its alpha if it is transparent. */
export function encodeFrames(
  plan: Plan,
  outlet: Outlet,
  ended: AbortSignal,
  deliver: (color: Packet, alpha?: Packet) => Promise<void>,
): Writer {
  const { encoding, matte } = plan;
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
  return {
    async add({ picture, ...timing }) {
      const layers = clock.time('convert', () => layersOf(picture, plan));
      await clock.wait('encode', () => Promise.all(encoders.map((encoder, at) => encoder.add(layers[at], timing))));
    },
    async finish() {
      await clock.wait('encode', () => Promise.all(encoders.map((encoder) => encoder.finish())));
    },
  };
}
