import { encodeFrames } from './encode-frames.js';
import type { OpenWriter } from './writer.js';

/** The encoder's output with no container: as packets, or end to end as an Annex B stream. */
export const openWriter: OpenWriter = (plan, outlet, ended) =>
  encodeFrames(plan, outlet, ended, (packet) =>
    plan.info.format === 'packets' ? outlet.packet(packet) : outlet.write(packet.data),
  );
