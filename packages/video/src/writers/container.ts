import {
  EncodedPacket,
  EncodedVideoPacketSource,
  MovOutputFormat,
  Mp4OutputFormat,
  MpegTsOutputFormat,
  Output,
  StreamTarget,
  WebMOutputFormat,
  type OutputFormat,
  type StreamTargetChunk,
} from 'mediabunny';
import { asFraction } from '../options/frame-rate.js';
import type { Plan } from '../plan.js';
import { encodeFrames } from './encode-frames.js';
import { onEnd, type OpenWriter } from './writer.js';

/** ffmpeg knows MPEG-TS only by a long enough run of its packets, so a tiny file is filled up with empty ones. */
const LEAST_TS_BYTES = 16 * 188;
const emptyTsPacket = () => Uint8Array.of(0x47, 0x1f, 0xff, 0x10, ...Array<number>(184).fill(0xff));

function containerFor({ info: { format }, settings }: Plan, seekable: boolean): OutputFormat {
  if (format === 'ts') return new MpegTsOutputFormat();
  if (format === 'webm') return new WebMOutputFormat({ appendOnly: !seekable });
  // With its index in front, a file plays before it has all been fetched. That takes a known length.
  const fastStart = format === 'fmp4' || !seekable ? 'fragmented' : !settings.live && 'reserve';
  return new (format === 'mov' ? MovOutputFormat : Mp4OutputFormat)({ fastStart });
}

/** MP4, MOV, WebM and MPEG-TS. */
export const openWriter: OpenWriter = async (plan, outlet, ended) => {
  const { encoding, fps, count, settings } = plan;
  // mediabunny closes its stream on a cancel too, so closing the sink is left to the recording.
  const stream = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => outlet.write(data, position) });
  const output = new Output({ format: containerFor(plan, outlet.seekable), target: new StreamTarget(stream) });
  const track = new EncodedVideoPacketSource(encoding!.codec === 'h264' ? 'avc' : encoding!.codec);
  output.addVideoTrack(track, { frameRate: fps, maximumPacketCount: settings.live ? undefined : count });
  if (settings.range) {
    const [first, end] = settings.range;
    output.setMetadataTags({ comment: `renderwright range=${first}-${end} fps=${asFraction(fps).join('/')}` });
  }
  await output.start();
  onEnd(ended, () => output.state === 'started' && output.cancel());

  const frames = encodeFrames(plan, outlet, ended, ({ data, key, timestamp, duration, config }) =>
    track.add(new EncodedPacket(data, key ? 'key' : 'delta', timestamp, duration), { decoderConfig: config }),
  );
  return {
    add: (frame) => frames.add(frame),
    async finish() {
      await frames.finish();
      await output.finalize();
      while (plan.info.format === 'ts' && outlet.bytes < LEAST_TS_BYTES) await outlet.write(emptyTsPacket());
    },
  };
};
