import type { Encoding } from '../encoding.js';
import { mendAv1, mendedAv1Codec } from './av1.js';
import { mendH264 } from './h264.js';

/** In a key frame of profile 0, the fifth byte starts with the matrix (2 is BT.709) and the range. */
function mendVp9(frame: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  frame[4] = (frame[4] & 0x0f) | (2 << 5);
  return frame;
}

const MENDERS = { h264: mendH264, av1: mendAv1, vp9: mendVp9, hevc: (frame: Uint8Array<ArrayBuffer>) => frame };

/**
 * Writes the true colour tags into a key frame's own header. Firefox's encoders ignore those of the frames that they
 * are given, and players believe the bitstream before the container.
 */
export const mendKeyFrame = (frame: Uint8Array<ArrayBuffer>, encoding: Encoding): Uint8Array<ArrayBuffer> =>
  MENDERS[encoding.codec](frame, encoding);

export const mendedCodec = (encoding: Encoding): string =>
  encoding.codec === 'av1' ? mendedAv1Codec(encoding) : encoding.config.codec;
