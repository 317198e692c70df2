import { EncodedPacketSink, Input, MATROSKA, MP4, QTFF, WEBM, type InputVideoTrack } from 'mediabunny';
import { messageOf, nameOfFile, parseFile, RenderwrightError, type FileInput } from '../../../core/src/index.js';
import { CODECS, type CodecName } from '../encoding/codecs.js';
import type { FormatName } from '../formats.js';
import { parseFps } from '../options/frame-rate.js';
import { sourceOf } from './files.js';

/** What `record()` writes in a file that is a range. */
const RANGE_TAG = /^renderwright range=(\d+)-(\d+) fps=(\d+\/\d+)$/;

/** What a file holds, as far as its index tells. */
export interface Segment {
  readonly file: FileInput;
  /** What a message calls it. */
  readonly name: string;
  readonly format: FormatName;
  readonly codec: CodecName;
  readonly config: VideoDecoderConfig;
  readonly transparent: boolean;
  readonly hasSound: boolean;
  readonly fps: number;
  /** The time of its first frame, in seconds. */
  readonly start: number;
  readonly frames: number;
  /** Its length in frames of its rate. A live recording has fewer frames than that. */
  readonly ticks: number;
  /** Its place in the whole, if it was recorded with `range`. */
  readonly range: readonly [first: number, end: number] | undefined;
}

const invalidSegment = (name: string, fault: string, cause?: unknown) =>
  new RenderwrightError('invalid-segment', `Could not join ${name}: ${fault}`, { cause });

export const cutOff = (name: string, found: number, promised: number) =>
  invalidSegment(name, `it has ${found} of its ${promised} frames, so it was stopped or cut off. Render it again.`);

/** Opens a file for as long as `use` takes, so that a join of thousands has one open at a time. */
export async function withPicture<T>(
  { file, name }: Pick<Segment, 'file' | 'name'>,
  use: (track: InputVideoTrack, input: Input) => Promise<T>,
): Promise<T> {
  const input = new Input({ source: sourceOf(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  try {
    if (!(await input.canRead())) throw invalidSegment(name, 'it is not an MP4, MOV or WebM file.');
    const track = await input.getPrimaryVideoTrack();
    if (!track) throw invalidSegment(name, 'it has no picture, or is cut off.');
    return await use(track, input);
  } finally {
    input.dispose();
  }
}

async function measure(track: InputVideoTrack) {
  let [frames, start, last, lastSeconds] = [0, Infinity, -Infinity, 0];
  for await (const packet of new EncodedPacketSink(track).packets(undefined, undefined, { metadataOnly: true })) {
    frames++;
    start = Math.min(start, packet.timestamp);
    if (packet.timestamp > last) [last, lastSeconds] = [packet.timestamp, packet.duration];
  }
  return { frames, start, last, lastSeconds };
}

async function describe(file: FileInput, name: string, track: InputVideoTrack, input: Input): Promise<Segment> {
  const [found, config] = [await track.getCodec(), await track.getDecoderConfig()];
  const codec = (found === 'avc' ? 'h264' : found) as CodecName;
  if (!config || !(codec in CODECS)) throw invalidSegment(name, 'its picture is not H.264, HEVC, VP9 or AV1.');
  if (await track.getRotation()) throw invalidSegment(name, 'it is stored on its side. Encode it upright first.');

  const { frames, start, last, lastSeconds } = await measure(track);
  if (frames === 0) throw invalidSegment(name, 'it has no frames.');
  if (start < -0.001) throw invalidSegment(name, 'it was trimmed between key frames. Encode it again first.');
  const [, first, end, rate] = RANGE_TAG.exec((await input.getMetadataTags()).comment ?? '') ?? [];
  const range = rate ? ([Number(first), Number(end)] as const) : undefined;
  if (range && frames !== range[1] - range[0]) throw cutOff(name, frames, range[1] - range[0]);
  const measured = rate ?? (frames > 1 ? (await track.computeFrameRateMetrics()).underlyingFrameRate : 1 / lastSeconds);
  if (!measured) throw invalidSegment(name, 'its frame rate is not constant.');
  const fps = parseFps(measured, 'its frame rate');

  const container = await input.getFormat();
  return {
    ...{ file, name, codec, config, fps, start, frames, range },
    format:
      container === MP4 ? 'mp4' : container === QTFF ? 'mov' : codec === 'vp9' || codec === 'av1' ? 'webm' : 'mp4',
    transparent: (container === WEBM || container === MATROSKA) && (await track.canBeTransparent()),
    hasSound: (await input.getPrimaryAudioTrack()) !== null,
    ticks: range ? frames : Math.round((last - start) * fps) + Math.max(1, Math.round(lastSeconds * fps)),
  };
}

export async function readSegment(given: unknown, place: number): Promise<Segment> {
  const file = parseFile(given, `Segment ${place + 1}`);
  const name = nameOfFile(file).startsWith('"') ? nameOfFile(file) : `segment ${place + 1}`;
  return withPicture({ file, name }, (track, input) => describe(file, name, track, input)).catch((thrown: unknown) => {
    const explained = thrown instanceof RenderwrightError && thrown.code === 'invalid-segment';
    throw explained ? thrown : invalidSegment(name, messageOf(thrown), thrown);
  });
}
