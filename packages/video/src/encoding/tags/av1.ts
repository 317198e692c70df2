import { twoDigits } from '../codecs.js';
import type { Encoding } from '../encoding.js';
import { colorCodes, HeaderEditor, spliced } from './bits.js';

const SEQUENCE_HEADER = 1;
const TEMPORAL_DELIMITER = 2;

/** AV1, 5.5.1, from `timing_info_present_flag` to the last operating point. The level becomes the container's. */
function mendOperatingPoints(header: HeaderEditor, level: number): void {
  let delayBits = 0;
  if (header.keep(1)) {
    header.keep(32); // units in a tick
    header.keep(32); // time scale
    if (header.keep(1)) header.keepGolomb();
    if (header.keep(1)) {
      delayBits = header.keep(5) + 1;
      header.keep(32 + 5 + 5);
    }
  }
  const hasDisplayDelay = header.keep(1);
  for (let left = header.keep(5) + 1; left > 0; left--) {
    header.keep(12);
    if (header.drop(5) > 7) header.drop(1);
    header.put(5, level);
    if (level > 7) header.put(1, 0); // the Main tier
    if (delayBits && header.keep(1)) for (const bits of [delayBits, delayBits, 1]) header.keep(bits);
    if (hasDisplayDelay && header.keep(1)) header.keep(4);
  }
}

/** The same, from the frame's size to the colours. */
function keepTools(header: HeaderEditor): void {
  header.keep(header.keep(4) + header.keep(4) + 2);
  if (header.keep(1)) header.keep(7); // frame ids
  header.keep(7);
  const hasOrderHint = header.keep(1);
  if (hasOrderHint) header.keep(2);
  const hasScreenTools = header.keep(1) || header.keep(1);
  if (hasScreenTools && !header.keep(1)) header.keep(1);
  if (hasOrderHint) header.keep(3);
  header.keep(3);
}

function mendSequenceHeader(payload: Uint8Array, encoding: Encoding): number[] {
  const header = new HeaderEditor(payload);
  if (header.keep(5) !== 0) throw new Error('it did not keep to the Main profile');
  mendOperatingPoints(header, encoding.level);
  keepTools(header);
  header.keep(2); // depth, monochrome
  header.drop(header.drop(1) * 24 + 1 + 2);
  header.put(1, 1);
  header.put(24, colorCodes(encoding));
  header.put(3, 0b0_01); // limited range; chroma on the left
  header.keep(2); // separate quantisers, film grain
  return header.finish();
}

/** Rewrites the sequence header, which starts a key frame. It and a delimiter before it are under 128 bytes long. */
export function mendAv1(frame: Uint8Array<ArrayBuffer>, encoding: Encoding): Uint8Array<ArrayBuffer> {
  for (let at = 0; at < frame.length;) {
    const sizeAt = at + (frame[at] & 4 ? 2 : 1);
    // A size may be padded to several bytes.
    let start = sizeAt + 1;
    while (frame[start - 1] & 128) start++;
    const end = start + (frame[sizeAt] & 127);
    const type = (frame[at] >> 3) & 15;
    if (type === SEQUENCE_HEADER) {
      const payload = mendSequenceHeader(frame.subarray(start, end), encoding);
      return spliced(frame, sizeAt, end, [payload.length, ...payload]);
    }
    if (type !== TEMPORAL_DELIMITER) break;
    at = end;
  }
  return frame;
}

/** The codec string of a mended stream. Containers make their header from it, and the short form says other chroma. */
export function mendedAv1Codec(encoding: Encoding): string {
  const colors = [16, 8, 0].map((shift) => twoDigits((colorCodes(encoding) >> shift) & 255));
  return `${encoding.config.codec}.0.111.${colors.join('.')}.0`;
}
