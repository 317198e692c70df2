import { asFraction } from '../../options/frame-rate.js';
import type { Encoding } from '../encoding.js';
import { colorCodes, HeaderEditor, spliced } from './bits.js';

const SEQUENCE_PARAMETER_SET = 7;
const BASELINE = 66;

/** Where the next start code begins. */
function findStartCode(stream: Uint8Array, from: number): number {
  for (let at = stream.indexOf(1, from + 2); at >= 0; at = stream.indexOf(1, at + 1)) {
    if (stream[at - 1] === 0 && stream[at - 2] === 0) return at - 2;
  }
  return stream.length;
}

/** Inside a unit, a 3 follows any two zeros that could be taken for a start code. */
const unescaped = (bytes: Uint8Array) =>
  bytes.filter((byte, at) => byte !== 3 || bytes[at - 1] !== 0 || bytes[at - 2] !== 0);

function escaped(bytes: number[]): number[] {
  const result: number[] = [];
  for (const byte of bytes) {
    if (byte <= 3 && result.at(-1) === 0 && result.at(-2) === 0) result.push(3);
    result.push(byte);
  }
  return result;
}

/** Keeps all that comes before the usability information (H.264, 7.3.2.1.1). Returns the number of reference frames. */
function keepSequence(header: HeaderEditor, level: number): number {
  const keepNumbers = (count: number) => Array.from({ length: count }, () => header.keepGolomb());
  if (header.keep(8) !== BASELINE) throw new Error('it did not keep to the Baseline profile');
  header.keep(8); // constraints
  header.put(8, Math.max(header.drop(8), level));
  const [, , orderType] = keepNumbers(3);
  if (orderType === 0) keepNumbers(1);
  if (orderType === 1) {
    header.keep(1);
    keepNumbers(keepNumbers(3)[2]);
  }
  const references = header.keepGolomb();
  header.keep(1); // gaps
  keepNumbers(2); // size
  header.keep(2); // frames only, direct inference
  if (header.keep(1)) keepNumbers(4); // cropping
  return references;
}

/** The colours, the rate, which a raw stream has nowhere else, and that no frame is out of order (H.264, E.1.1). */
function putUsability(header: HeaderEditor, encoding: Encoding, references: number): void {
  const [frames, seconds] = asFraction(encoding.fps);
  header.put(1, 1);
  header.put(9, 0x101); // square pixels
  header.put(1, 0); // overscan
  header.put(6, 0b1_101_0_1); // a signal of unspecified format and limited range, with its colours
  header.put(24, colorCodes(encoding));
  header.put(2, 0b0_1); // chroma at its default site, on the left; timing
  header.put(32, seconds);
  header.put(32, frames * 2);
  header.put(4, 0b1_000); // a fixed rate; no buffer models or picture structure
  header.put(2, 0b1_1); // restrictions follow; vectors may cross the picture's edge
  for (const value of [0, 0, 15, 15, 0, references]) header.putGolomb(value);
}

/** Rewrites the sequence parameter set of a key frame in Annex B form. */
export function mendH264(frame: Uint8Array<ArrayBuffer>, encoding: Encoding): Uint8Array<ArrayBuffer> {
  for (let at = findStartCode(frame, 0); at < frame.length; at = findStartCode(frame, at + 3)) {
    if ((frame[at + 3] & 31) !== SEQUENCE_PARAMETER_SET) continue;
    let end = findStartCode(frame, at + 3);
    while (frame[end - 1] === 0) end--;
    const header = new HeaderEditor(unescaped(frame.subarray(at + 4, end)));
    putUsability(header, encoding, keepSequence(header, encoding.level));
    return spliced(frame, at + 4, end, escaped(header.finish()));
  }
  throw new Error('it made a key frame without its parameter sets');
}
