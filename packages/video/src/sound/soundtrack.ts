import { EncodedAudioPacketSource, type Output } from 'mediabunny';
import { asError } from '../../../core/src/index.js';
import { Changes } from '../changes.js';
import { isLiveAudio } from '../options/settings.js';
import { onEnd } from '../writers/writer.js';
import { liveSound } from './live-sound.js';
import type { Sound, SoundPlan } from './sound.js';
import { bufferSound, fileSound } from './stored-sound.js';

/** Feeds a container its sound in step with the picture, and cuts it to the picture's length. */
export class Soundtrack {
  readonly #sound: Sound;
  readonly #track: EncodedAudioPacketSource;
  readonly #changes = new Changes();
  /** In seconds: how far the picture has come, and the sound. */
  #pictureEnd = 0;
  #soundEnd = 0;
  #pictureIsWhole = false;
  #closed = false;

  static async open(plan: SoundPlan, output: Output, ended: AbortSignal): Promise<Soundtrack> {
    const audio = plan.settings.audio!;
    if (isLiveAudio(audio)) return new Soundtrack(await liveSound(audio, plan, ended), plan, output, ended);
    const isBuffer = typeof audio === 'object' && 'getChannelData' in audio;
    const sound = await (isBuffer ? bufferSound(audio, plan, ended) : fileSound(audio, plan, ended));
    return new Soundtrack(sound, plan, output, ended);
  }

  private constructor(sound: Sound, { settings }: SoundPlan, output: Output, ended: AbortSignal) {
    this.#sound = sound;
    this.#track = new EncodedAudioPacketSource(sound.codec);
    output.addAudioTrack(this.#track, { maximumPacketCount: settings.live ? undefined : sound.maxPackets });
    onEnd(ended, () => this.#changes.fail(ended.reason));
  }

  /** Call as the first frame is drawn. */
  start(): void {
    this.#feed().catch((thrown: unknown) => this.#changes.fail(asError(thrown, 'audio-failed', 'The sound failed')));
  }

  /** A container holds the picture back until it has the sound that goes with it, so stored sound is waited for. */
  async reach(seconds: number): Promise<void> {
    this.#pictureEnd = Math.max(this.#pictureEnd, seconds);
    this.#changes.notify();
    const isLive = this.#sound.maxPackets === undefined;
    await this.#changes.until(() => isLive || this.#closed || this.#soundEnd >= seconds);
  }

  async finish(): Promise<void> {
    this.#pictureIsWhole = true;
    this.#changes.notify();
    await this.#changes.until(() => this.#closed);
  }

  async #feed(): Promise<void> {
    for await (const { packet, config } of this.#sound.packets()) {
      const { timestamp } = packet;
      this.#soundEnd = timestamp + packet.duration;
      this.#changes.notify();
      await this.#changes.until(() => this.#pictureIsWhole || this.#soundEnd <= this.#pictureEnd);
      const duration = Math.min(packet.duration, this.#pictureEnd - timestamp);
      if (this.#pictureEnd - timestamp < 1 / config.sampleRate) break;
      await this.#track.add(packet.clone({ duration }), { decoderConfig: config });
    }
    this.#track.close();
    this.#closed = true;
    this.#changes.notify();
  }
}
