import type { Size } from '../../../core/src/index.js';
import { i420Size } from '../../../passes/src/index.js';
import type { Settings } from '../options/settings.js';
import { CODECS, defaultBitrate, levelFor, type CodecName } from './codecs.js';

/** One way to encode a recording. */
export interface Encoding {
  readonly codec: CodecName;
  readonly level: number;
  readonly fps: number;
  readonly config: VideoEncoderConfig;
  readonly colorSpace: VideoColorSpaceInit;
}

export function encodingFor(codec: CodecName, settings: Settings, size: Size, fps: number): Encoding {
  const { width, height } = i420Size(size);
  const bitrate = Math.round(settings.bitrate ?? defaultBitrate(codec, size, fps));
  const level = levelFor(codec, { width, height }, fps, bitrate);
  const config: VideoEncoderConfig = {
    codec: CODECS[codec].codecString(level),
    width,
    height,
    bitrate,
    framerate: fps,
    // Only in this mode may an encoder drop no frame.
    latencyMode: 'quality',
    // With its parameter sets in the stream, where they can be mended. Firefox's separate ones are malformed.
    ...(codec === 'h264' && { avc: { format: 'annexb' } }),
  };
  const transfer = settings.transfer === 'bt709' ? 'bt709' : 'iec61966-2-1';
  return { codec, level, fps, config, colorSpace: { primaries: 'bt709', matrix: 'bt709', transfer, fullRange: false } };
}
