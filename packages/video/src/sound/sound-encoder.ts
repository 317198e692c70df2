import {
  canEncodeAudio,
  Mp4OutputFormat,
  NullTarget,
  Output,
  type AudioEncodingConfig,
  type AudioSource,
} from 'mediabunny';
import { RenderwrightError } from '../../../core/src/index.js';
import { onEnd } from '../writers/writer.js';
import type { SoundPacket } from './sound.js';

const BITRATE = 192_000;
/** The rates that every encoder takes. */
const SAMPLE_RATES = [48_000, 44_100];

export type SoundCodec = 'aac' | 'opus';

/** The layout of the sound that is to be encoded, as far as it is known. */
export interface SoundShape {
  readonly sampleRate?: number;
  readonly numberOfChannels?: number;
}

async function findEncoder(codec: SoundCodec, shape: SoundShape): Promise<void> {
  if (await canEncodeAudio(codec, { ...shape, bitrate: BITRATE })) return;
  if (codec === 'aac') return (await import('@mediabunny/aac-encoder')).registerAacEncoder();
  throw new RenderwrightError('no-encoder', 'This browser cannot encode Opus, the sound of WebM. Choose format="mp4".');
}

/**
 * Starts one of mediabunny's encoding sources, which mend the encoder's delay, and hands its packets to `onPacket`.
 * They go to a container of their own first, since only packets can be cut to the picture's length.
 */
export async function startEncoder<Source extends AudioSource>(
  { codec, shape, ended }: { codec: SoundCodec; shape: SoundShape; ended: AbortSignal },
  create: (config: AudioEncodingConfig) => Source,
  onPacket: (packet: SoundPacket) => void,
): Promise<{ source: Source; flush: () => Promise<void> }> {
  const sampleRate = SAMPLE_RATES.find((rate) => rate === shape.sampleRate && codec === 'aac') ?? SAMPLE_RATES[0];
  const target = { sampleRate, numberOfChannels: Math.min(shape.numberOfChannels ?? 2, 2) };
  const fits = target.sampleRate === shape.sampleRate && target.numberOfChannels === shape.numberOfChannels;
  await findEncoder(codec, target);

  let config: AudioDecoderConfig | undefined;
  const source = create({
    codec,
    bitrate: BITRATE,
    transform: fits ? undefined : target,
    onEncodedPacket: (packet, metadata) => onPacket({ packet, config: (config ??= metadata!.decoderConfig!) }),
  });
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'fragmented' }), target: new NullTarget() });
  output.addAudioTrack(source);
  await output.start();
  onEnd(ended, () => output.state === 'started' && output.cancel());
  return { source, flush: () => output.finalize() };
}
