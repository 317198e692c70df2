import type { AudioCodec, EncodedPacket } from 'mediabunny';
import type { Plan } from '../plan.js';

/** What sound needs to know of a recording. */
export type SoundPlan = Pick<Plan, 'settings' | 'format' | 'fps' | 'count'>;

export interface SoundPacket {
  readonly packet: EncodedPacket;
  readonly config: AudioDecoderConfig;
}

/** Sound that is ready for a container. Its time 0 is the picture's. */
export interface Sound {
  readonly codec: AudioCodec;
  /** The most packets that the recording can take from it. Undefined for sound that arrives in real time. */
  readonly maxPackets?: number;
  /** Called as the first frame is drawn. The sound may outlast the picture. */
  packets(): AsyncIterable<SoundPacket>;
}
