import { AudioSampleSource, canEncodeAudio, Mp4OutputFormat, NullTarget, Output, type AudioSample } from 'mediabunny';
import { RenderwrightError } from '../../../core/src/index.js';
import { onEnd } from '../writers/writer.js';
import type { SoundPacket } from './sound.js';

const BITRATE = 192_000;
/** What every encoder takes. */
const COMMON_RATES = [48_000, 44_100];

export interface Samples {
  readonly sampleRate: number;
  readonly numberOfChannels: number;
  readonly blocks: Iterable<AudioSample> | AsyncIterable<AudioSample>;
}

/** Fails now, and not after the first frames, if the codec cannot be had. */
export async function loadSoundEncoder(codec: 'aac' | 'opus'): Promise<void> {
  if (await canEncodeAudio(codec, { sampleRate: COMMON_RATES[0], numberOfChannels: 2, bitrate: BITRATE })) return;
  if (codec === 'aac') return (await import('@mediabunny/aac-encoder')).registerAacEncoder();
  throw new RenderwrightError('no-encoder', 'This browser cannot encode Opus, the sound of WebM. Choose format="mp4".');
}

/**
 * Encodes as far as its packets are asked for. mediabunny's encoder, which mends the codec's delay, needs a container:
 * it gets one that goes nowhere, since only packets can be cut to the picture's length.
 */
export async function* encodeSound(
  codec: 'aac' | 'opus',
  samples: Samples,
  ended: AbortSignal,
): AsyncGenerator<SoundPacket> {
  const fits = COMMON_RATES.includes(samples.sampleRate) && samples.numberOfChannels <= 2;
  const ready: SoundPacket[] = [];
  let config: AudioDecoderConfig | undefined;
  const source = new AudioSampleSource({
    codec,
    bitrate: BITRATE,
    transform: fits
      ? undefined
      : { sampleRate: COMMON_RATES[0], numberOfChannels: Math.min(samples.numberOfChannels, 2) },
    onEncodedPacket: (packet, metadata) => ready.push({ packet, config: (config ??= metadata!.decoderConfig!) }),
  });
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'fragmented' }), target: new NullTarget() });
  output.addAudioTrack(source);
  await output.start();
  onEnd(ended, () => output.state === 'started' && output.cancel());

  for await (const block of samples.blocks) {
    await source.add(block).finally(() => block.close());
    yield* ready.splice(0);
  }
  await output.finalize();
  yield* ready;
}
