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
import { loadCode } from '../../../core/src/index.js';
import type { CodecName } from '../encoding/codecs.js';
import type { FormatName } from '../formats.js';
import { asFraction } from '../options/frame-rate.js';
import type { Outlet } from '../sinks/outlet.js';
import type { SoundPlan } from '../sound/sound.js';
import { encodeFrames } from './encode-frames.js';
import { onEnd, type OpenWriter } from './writer.js';

export interface ContainerPlan extends SoundPlan {
  readonly name: FormatName;
  readonly codec: CodecName;
  readonly transparent: boolean;
}

export interface Container {
  add(packet: EncodedPacket, decoderConfig: VideoDecoderConfig): Promise<void>;
  /** Resolves once the sink has the whole file. */
  finish(): Promise<void>;
}

/** ffmpeg knows MPEG-TS only by a long enough run of its packets, so a tiny file is filled up with empty ones. */
const LEAST_TS_BYTES = 16 * 188;
const emptyTsPacket = () => Uint8Array.of(0x47, 0x1f, 0xff, 0x10, ...Array<number>(184).fill(0xff));

function containerFor({ name: format, settings }: ContainerPlan, seekable: boolean): OutputFormat {
  // MPEG-TS has no negative times, at which sound's first packet starts.
  if (format === 'ts') return new MpegTsOutputFormat({ timestampOffset: settings.audio ? 1 : 0 });
  if (format === 'webm') return new WebMOutputFormat({ appendOnly: !seekable });
  // With its index in front, a file plays before it has all been fetched. That takes a known length.
  const fastStart = format === 'fmp4' || !seekable ? 'fragmented' : !settings.live && 'reserve';
  return new (format === 'mov' ? MovOutputFormat : Mp4OutputFormat)({ fastStart });
}

/** MP4, MOV, WebM or MPEG-TS, with the plan's sound. */
export async function openContainer(plan: ContainerPlan, outlet: Outlet, ended: AbortSignal): Promise<Container> {
  const { codec, fps, count, settings } = plan;
  // mediabunny closes its stream on a cancel too, so closing the sink is left to the recording.
  const stream = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => outlet.write(data, position) });
  const output = new Output({ format: containerFor(plan, outlet.seekable), target: new StreamTarget(stream) });
  const track = new EncodedVideoPacketSource(codec === 'h264' ? 'avc' : codec);
  output.addVideoTrack(track, {
    frameRate: fps,
    canBeTransparent: plan.transparent,
    maximumPacketCount: settings.live ? undefined : count,
  });
  if (settings.range) {
    const [first, end] = settings.range;
    output.setMetadataTags({ comment: `renderwright range=${first}-${end} fps=${asFraction(fps).join('/')}` });
  }
  const hasSound = settings.audio && !settings.range;
  const sound = hasSound ? await loadCode(import('../sound/soundtrack.js'), 'the code that adds sound') : undefined;
  const soundtrack = await sound?.Soundtrack.open(plan, output, ended);
  await output.start();
  onEnd(ended, () => output.state === 'started' && output.cancel());
  soundtrack?.start();

  return {
    async add(packet, decoderConfig) {
      await track.add(packet, { decoderConfig });
      await soundtrack?.reach(packet.timestamp + packet.duration);
    },
    async finish() {
      await soundtrack?.finish();
      await output.finalize();
      while (plan.name === 'ts' && outlet.bytes < LEAST_TS_BYTES) await outlet.write(emptyTsPacket());
    },
  };
}

export const openWriter: OpenWriter = async (plan, outlet, ended) => {
  const kind = { name: plan.info.format, codec: plan.encoding!.codec, transparent: !plan.matte };
  const container = await openContainer({ ...plan, ...kind }, outlet, ended);
  const frames = encodeFrames(plan, outlet, ended, ({ data, key, timestamp, duration, config }, alpha) => {
    const type = key && alpha?.key !== false ? 'key' : 'delta';
    return container.add(
      new EncodedPacket(data, type, timestamp, duration, -1, undefined, { alpha: alpha?.data }),
      config,
    );
  });
  return {
    add: (frame) => frames.add(frame),
    async finish() {
      await frames.finish();
      await container.finish();
    },
  };
};
