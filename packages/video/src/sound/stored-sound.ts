import {
  ALL_FORMATS,
  AudioSample,
  AudioSampleSink,
  BlobSource,
  EncodedPacketSink,
  Input,
  type AudioCodec,
  type InputAudioTrack,
} from 'mediabunny';
import { fetchFile, nameOfFile, RenderwrightError, type FileInput } from '../../../core/src/index.js';
import { isWebKitGtk } from '../webkit-gtk.js';
import { onEnd } from '../writers/writer.js';
import { encodeSound, loadSoundEncoder, type Samples } from './encode-sound.js';
import type { Sound, SoundPlan } from './sound.js';

/** AAC makes 47 and Opus 50. A few more come of the encoder's delay. */
const mostEncodedPackets = (seconds: number) => Math.ceil(seconds * 51) + 16;

async function encoded(samples: Samples, { format, count, fps }: SoundPlan, ended: AbortSignal): Promise<Sound> {
  const [codec] = format.audioCodecs!;
  await loadSoundEncoder(codec);
  return { codec, maxPackets: mostEncodedPackets(count / fps), packets: () => encodeSound(codec, samples, ended) };
}

async function copied(track: InputAudioTrack, codec: AudioCodec, { count, fps }: SoundPlan): Promise<Sound> {
  const config = (await track.getDecoderConfig())!;
  const sink = new EncodedPacketSink(track);
  let maxPackets = 1;
  for await (const { timestamp } of sink.packets(undefined, undefined, { metadataOnly: true })) {
    if (timestamp >= count / fps) break;
    maxPackets++;
  }
  return {
    codec,
    maxPackets,
    async *packets() {
      for await (const packet of sink.packets()) yield { packet, config };
    },
  };
}

/** A quarter of a second at a time, so that a long buffer is never copied whole. */
function* samplesOf(buffer: AudioBuffer): Generator<AudioSample> {
  const { sampleRate, numberOfChannels } = buffer;
  const step = Math.ceil(sampleRate / 4);
  for (let start = 0; start < buffer.length; start += step) {
    const length = Math.min(step, buffer.length - start);
    const data = new Float32Array(length * numberOfChannels);
    for (let channel = 0; channel < numberOfChannels; channel++) {
      buffer.copyFromChannel(data.subarray(channel * length, (channel + 1) * length), channel, start);
    }
    yield new AudioSample({ data, format: 'f32-planar', numberOfChannels, sampleRate, timestamp: start / sampleRate });
  }
}

export function bufferSound(buffer: AudioBuffer, plan: SoundPlan, ended: AbortSignal): Promise<Sound> {
  const { sampleRate, numberOfChannels } = buffer;
  return encoded({ sampleRate, numberOfChannels, blocks: samplesOf(buffer) }, plan, ended);
}

/** A file's sound: copied if the format takes it, and otherwise encoded as the picture goes on. */
export async function fileSound(file: FileInput, plan: SoundPlan, ended: AbortSignal): Promise<Sound> {
  const { blob } = await fetchFile(file, { signal: ended });
  const input = new Input({ source: new BlobSource(blob), formats: ALL_FORMATS });
  onEnd(ended, () => input.dispose());
  const refuse = (fault: string, cause?: unknown, wanted = 'an MP3, M4A, WAV, Ogg or FLAC file'): never => {
    const message = `Could not use ${nameOfFile(file)} as sound: ${fault}. Give ${wanted}.`;
    throw new RenderwrightError('invalid-audio', message, { cause });
  };
  const unreadable = blob.type.includes('html') ? 'it is a web page' : 'it is cut off, or not a sound file';
  const track =
    (await input.getPrimaryAudioTrack().catch((cause) => refuse(unreadable, cause))) ?? refuse('it has none');

  const codec = await track.getCodec();
  if (codec && plan.format.audioCodecs!.includes(codec)) return copied(track, codec, plan);
  // mediabunny reads PCM by itself.
  const decodes = isWebKitGtk() ? codec?.startsWith('pcm') : await track.canDecode();
  if (!decodes) refuse(`this browser cannot decode ${codec ?? 'its codec'}`, undefined, 'a WAV file');
  const shape = { sampleRate: await track.getSampleRate(), numberOfChannels: await track.getNumberOfChannels() };
  return encoded({ ...shape, blocks: new AudioSampleSink(track).samples() }, plan, ended);
}
