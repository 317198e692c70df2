import { toI420 } from '../../../passes/src/index.js';
import { Encoder } from '../encoding/encoder.js';
import type { Plan } from '../plan.js';
import type { Outlet } from '../sinks/outlet.js';
import type { Packet } from '../sinks/sink.js';
import { onEnd, type Writer } from './writer.js';

/** A writer that encodes each frame, and delivers its packet. */
export function encodeFrames(
  { encoding, matte }: Plan,
  outlet: Outlet,
  ended: AbortSignal,
  deliver: (packet: Packet) => Promise<void>,
): Writer {
  const { clock } = outlet;
  const encoder = new Encoder(encoding!, (packet) => {
    outlet.frames++;
    return deliver(packet);
  });
  onEnd(ended, () => encoder.close());
  return {
    add({ picture, ...timing }) {
      const bytes = picture.packed
        ? new Uint8Array(picture.data.buffer)
        : clock.time('convert', () => toI420(picture, matte));
      return clock.wait('encode', () => encoder.add(bytes, timing));
    },
    finish: () => clock.wait('encode', () => encoder.finish()),
  };
}
