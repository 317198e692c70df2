import { AudioSample } from 'mediabunny';
import { asError, RenderwrightError, untilAborted } from '../../../core/src/index.js';
import { Changes } from '../changes.js';
import { onEnd } from '../writers/writer.js';
import { encodeSound, loadSoundEncoder } from './encode-sound.js';
import type { Sound, SoundPlan } from './sound.js';
import { tap, type TappedBlock } from './tap.js';

const START_LIMIT_MS = 10_000;
/** How far, in seconds, the sound card's clock may stray from the picture's before the sound is moved. */
const MAX_DRIFT = 0.08;
const SILENCE_STEP_MS = 250;

type LiveInput = 'microphone' | MediaStream | MediaStreamTrack | AudioNode;

const unusable = (message: string) => new RenderwrightError('invalid-audio', message);

async function openMicrophone(ended: AbortSignal): Promise<MediaStream> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((thrown: unknown) => {
    throw asError(thrown, 'no-microphone', 'The browser did not give the page a microphone');
  });
  onEnd(ended, () => stream.getTracks().forEach((track) => track.stop()));
  return stream;
}

/** A node that plays all the sound tracks of a stream. */
async function mix(stream: MediaStream | MediaStreamTrack, ended: AbortSignal): Promise<AudioNode> {
  const tracks = ('getTracks' in stream ? stream.getTracks() : [stream]).filter(({ kind }) => kind === 'audio');
  if (!tracks.some(({ readyState }) => readyState === 'live'))
    throw unusable('The audio stream has no live sound track.');
  const context = new AudioContext();
  onEnd(ended, () => context.close());
  await untilAborted(context.resume(), AbortSignal.timeout(START_LIMIT_MS)).catch(() => {
    throw unusable('The browser does not let the page take sound yet. Start the recording from a click.');
  });
  const mixer = context.createGain();
  for (const track of tracks) context.createMediaStreamSource(new MediaStream([track])).connect(mixer);
  return mixer;
}

async function nodeOf(input: LiveInput, ended: AbortSignal): Promise<AudioNode> {
  if (input === 'microphone') return mix(await openMicrophone(ended), ended);
  if (!('connect' in input)) return mix(input, ended);
  if ('stream' in input) return mix(input.stream as MediaStream, ended);
  if (input !== input.context.destination) return input;
  throw unusable('No sound can be taken from a destination. Give the node before it, such as a master GainNode.');
}

/** Sound as it happens, on the picture's clock. While its context is suspended, it is silence. */
export async function liveSound(input: LiveInput, { format }: SoundPlan, ended: AbortSignal): Promise<Sound> {
  const [codec] = format.audioCodecs!;
  const [node] = await Promise.all([nodeOf(input, ended), loadSoundEncoder(codec)]);
  const { context } = node;
  const shape = { sampleRate: context.sampleRate, numberOfChannels: 2 };
  const changes = new Changes();
  const arrived: { data: Float32Array; timestamp: number }[] = [];
  /** When the picture began, on the page's clock and on the context's. */
  let zero: { page: number; context: number } | undefined;
  let end = 0;
  const elapsed = () => (performance.now() - zero!.page) / 1000;

  function append(data: Float32Array, timestamp: number): void {
    // What overlaps is left out, and the encoder fills a gap with silence.
    const rest = data.subarray(2 * Math.max(0, Math.round((end - timestamp) * shape.sampleRate)));
    if (rest.length === 0) return;
    const start = Math.max(end, timestamp);
    end = start + rest.length / 2 / shape.sampleRate;
    arrived.push({ data: rest, timestamp: start });
    changes.notify();
  }

  function hear({ data, time }: TappedBlock): void {
    if (!zero) return;
    const drift = context.currentTime - zero.context - elapsed();
    if (Math.abs(drift) > MAX_DRIFT) zero.context += drift;
    append(data, time - zero.context);
  }

  async function* blocks(): AsyncGenerator<AudioSample> {
    for (;;) {
      await changes.until(() => arrived.length > 0);
      // Made only when it is taken: mediabunny logs an error for a sample that nobody closes.
      yield new AudioSample({ ...shape, ...arrived.shift()!, format: 'f32' });
    }
  }

  await tap(node, hear, ended);
  const filling = setInterval(
    () => zero && context.state !== 'running' && append(new Float32Array(2), elapsed()),
    SILENCE_STEP_MS,
  );
  onEnd(ended, () => {
    clearInterval(filling);
    changes.fail(ended.reason);
  });
  return {
    codec,
    packets() {
      zero = { page: performance.now(), context: context.currentTime };
      append(new Float32Array(2), 0);
      return encodeSound(codec, { ...shape, blocks: blocks() }, ended);
    },
  };
}
