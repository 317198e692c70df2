import type { ReadFrame, Rgba, Size } from '../../../core/src/index.js';
import { i420Size, toI420, unpadI420 } from '../../../passes/src/index.js';
import { Encoder } from '../encoding/encoder.js';
import { alphaSplitter } from '../encoding/transparency.js';
import type { Plan } from '../plan.js';
import type { Outlet } from '../sinks/outlet.js';
import type { Packet } from '../sinks/sink.js';
import { onEnd, type Writer } from './writer.js';

/** Makes a function that gives a picture as one I420 frame, which is good until the next call. */
function opaqueConverter(size: Size, matte: Rgba): (picture: ReadFrame) => Uint8Array<ArrayBuffer>[] {
  const { width, height } = i420Size(size);
  const bytes = new Uint8Array(width * height * 1.5);
  return (picture) => [picture.packed ? unpadI420(picture.data, size, bytes) : toI420(picture, matte, bytes)];
}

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

  const layersOf = matte ? opaqueConverter(size, matte) : alphaSplitter(size);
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
