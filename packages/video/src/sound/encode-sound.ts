import { AudioSampleSource, canEncodeAudio, Mp4OutputFormat, NullTarget, Output, type AudioSample } from 'mediabunny';
import { loadCode, messageOf, RenderwrightError } from '../../../core/src/index.js';
import { isWebKitGtk } from '../webkit-gtk.js';
import { onEnd } from '../writers/writer.js';
import type { SoundPacket } from './sound.js';

/** At twice this, the library's AAC encoder can loop for ever where a sound sets in. */
const BITRATE_A_CHANNEL = 96_000;
/** What every encoder takes. */
const COMMON_RATES = [48_000, 44_100];

export interface Samples {
  readonly sampleRate: number;
  readonly numberOfChannels: number;
  readonly blocks: Iterable<AudioSample> | AsyncIterable<AudioSample>;
}

/** Whether AAC comes from the library's worker, which a page's policy may refuse. */
let usesAacWorker = false;

/** Fails now, and not after the first frames, if the codec cannot be had. */
export async function loadSoundEncoder(codec: 'aac' | 'opus'): Promise<void> {
  const usual = { sampleRate: COMMON_RATES[0], numberOfChannels: 2, bitrate: 2 * BITRATE_A_CHANNEL };
  if (!isWebKitGtk() && (await canEncodeAudio(codec, usual))) return;
  if (codec === 'opus') {
    throw new RenderwrightError(
      'no-encoder',
      'This browser cannot encode Opus, the sound of WebM. Choose format="mp4".',
    );
  }
  (await loadCode(import('@mediabunny/aac-encoder'), 'the AAC encoder')).registerAacEncoder();
  usesAacWorker = true;
}

function explain(codec: 'aac' | 'opus', cause: unknown): never {
  if (codec !== 'aac' || !usesAacWorker) throw cause;
  const remedy = 'If a content security policy refuses it, choose format="webm", or give the sound as AAC or MP3.';
  throw new RenderwrightError('audio-failed', `The AAC encoder failed: ${messageOf(cause)} ${remedy}`, { cause });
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
  const numberOfChannels = Math.min(samples.numberOfChannels, 2);
  const fits = COMMON_RATES.includes(samples.sampleRate) && samples.numberOfChannels === numberOfChannels;
  const ready: SoundPacket[] = [];
  let config: AudioDecoderConfig | undefined;
  const source = new AudioSampleSource({
    codec,
    bitrate: numberOfChannels * BITRATE_A_CHANNEL,
    transform: fits ? undefined : { sampleRate: COMMON_RATES[0], numberOfChannels },
    onEncodedPacket: (packet, metadata) => ready.push({ packet, config: (config ??= metadata!.decoderConfig!) }),
  });
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'fragmented' }), target: new NullTarget() });
  output.addAudioTrack(source);
  await output.start();
  onEnd(ended, () => output.state === 'started' && output.cancel());

  const fail = (cause: unknown) => explain(codec, cause);
  for await (const block of samples.blocks) {
    await source
      .add(block)
      .catch(fail)
      .finally(() => block.close());
    yield* ready.splice(0);
  }
  await output.finalize().catch(fail);
  yield* ready;
}
