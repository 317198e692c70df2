import { MediaStreamAudioTrackSource } from 'mediabunny';
import { asError, RenderwrightError, untilAborted } from '../../../core/src/index.js';
import { Changes } from '../changes.js';
import type { Plan } from '../plan.js';
import { onEnd } from '../writers/writer.js';
import { startEncoder } from './sound-encoder.js';
import type { Sound, SoundPacket } from './sound.js';

const FIRST_SOUND_LIMIT_MS = 15_000;

type LiveInput = 'microphone' | MediaStream | MediaStreamTrack | AudioNode;

async function openMicrophone(ended: AbortSignal): Promise<MediaStream> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((thrown: unknown) => {
    throw asError(thrown, 'no-microphone', 'The browser did not give the page a microphone');
  });
  onEnd(ended, () => stream.getTracks().forEach((track) => track.stop()));
  return stream;
}

/** A constant silence keeps the stream running while the node plays nothing. */
function tap(node: AudioNode, ended: AbortSignal): MediaStream {
  const context = node.context as AudioContext;
  const destination = context.createMediaStreamDestination();
  const silence = new ConstantSourceNode(context, { offset: 0 });
  for (const each of [node, silence]) each.connect(destination);
  silence.start();
  void context.resume();
  onEnd(ended, () => {
    silence.stop();
    destination.stream.getTracks().forEach((track) => track.stop());
    try {
      node.disconnect(destination);
    } catch {
      // The host has disconnected it already.
    }
  });
  return destination.stream;
}

async function streamOf(input: LiveInput, ended: AbortSignal): Promise<MediaStream | MediaStreamTrack> {
  if (input === 'microphone') return openMicrophone(ended);
  if (!('connect' in input)) return input;
  if (input.numberOfOutputs > 0 && input !== input.context.destination) return tap(input, ended);
  if ('stream' in input) return input.stream as MediaStream;
  const message = 'No sound can be taken from that Web Audio node. Give the one before it, such as a master GainNode.';
  throw new RenderwrightError('invalid-audio', message);
}

async function trackOf(input: LiveInput, ended: AbortSignal): Promise<MediaStreamAudioTrack> {
  const stream = await streamOf(input, ended);
  const [track] = 'getAudioTracks' in stream ? stream.getAudioTracks() : [stream];
  if (track?.kind === 'audio' && track.readyState === 'live') return track as MediaStreamAudioTrack;
  throw new RenderwrightError('invalid-audio', "The recording's audio stream has no sound track that is still live.");
}

/** Sound as it happens. It is flowing before this resolves, so that its start is not lost. */
export async function liveSound(input: LiveInput, { format }: Plan, ended: AbortSignal): Promise<Sound> {
  const track = await trackOf(input, ended);
  const [codec] = format.audioCodecs!;
  const changes = new Changes();
  const arrived: SoundPacket[] = [];
  /** A block of samples is dated when it arrives, which is when it ends. */
  let lateness: number | undefined;
  onEnd(ended, () => changes.fail(ended.reason));
  track.addEventListener('ended', () => changes.notify(), { signal: ended });

  async function start(): Promise<void> {
    await startEncoder(
      { codec, shape: {}, ended },
      (config) => {
        const process: NonNullable<typeof config.transform>['process'] = (sample) => (
          (lateness ??= sample.duration),
          sample
        );
        const source = new MediaStreamAudioTrackSource(
          track,
          { ...config, transform: { ...config.transform, process } },
          { timestampBase: 'unix' },
        );
        source.errorPromise.catch((error: unknown) => changes.fail(error));
        return source;
      },
      (packet) => {
        arrived.push(packet);
        changes.notify();
      },
    );
    await changes.until(() => arrived.length > 0);
  }

  const limit = AbortSignal.timeout(FIRST_SOUND_LIMIT_MS);
  await untilAborted(start(), limit).catch((thrown: unknown) => {
    if (!limit.aborted) throw thrown;
    const remedy = 'Start the recording from a click, with its AudioContext running.';
    throw new RenderwrightError('invalid-audio', `No sound arrives from the recording's audio stream. ${remedy}`);
  });

  async function* packetsSince(zero: number): AsyncGenerator<SoundPacket> {
    while (track.readyState === 'live' || arrived.length > 0) {
      await changes.until(() => arrived.length > 0 || track.readyState !== 'live');
      for (const { packet, config } of arrived.splice(0)) {
        if (packet.timestamp >= zero) yield { packet: packet.clone({ timestamp: packet.timestamp - zero }), config };
      }
    }
  }

  return { codec, packets: () => packetsSince(Date.now() / 1000 + (lateness ?? 0)) };
}
