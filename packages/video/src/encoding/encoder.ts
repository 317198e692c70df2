import { asError, RenderwrightError } from '../../../core/src/index.js';
import { Changes } from '../changes.js';
import type { Timing } from '../frames/frame.js';
import type { Packet } from '../sinks/sink.js';
import { hasLengths, toAnnexB } from './annex-b.js';
import { CODECS } from './codecs.js';
import type { Encoding } from './encoding.js';
import { mendedCodec, mendKeyFrame } from './tags/index.js';

const KEY_FRAME_SECONDS = 2;
/** Frames in the encoder's queue, and packets not yet delivered. With one being converted and one drawn, six frames can wait. */
const MAX_WAITING = 4;

const isReclaimed = ({ name }: DOMException) => name === 'QuotaExceededError';

/** Encodes I420 frames, and delivers every one as a rightly tagged packet or fails. */
export class Encoder {
  readonly #encoding: Encoding;
  readonly #deliver: (packet: Packet) => void | Promise<void>;
  readonly #changes = new Changes();
  /** Each frame stays until its packet comes, in case the browser takes the encoder away. */
  readonly #inside = new Map<number, Timing & { frame: VideoFrame; keyFrame: boolean }>();
  #encoder: VideoEncoder | undefined;
  #config: VideoDecoderConfig | undefined;
  #lastKeyIndex = -Infinity;
  /** Firefox adds a frame's duration to its timestamp. */
  #shift: number | undefined;
  #hasLengths: boolean | undefined;
  #mayRestart = true;
  #undelivered = 0;
  #delivering = Promise.resolve();

  constructor(encoding: Encoding, deliver: (packet: Packet) => void | Promise<void>) {
    this.#encoding = encoding;
    this.#deliver = deliver;
  }

  /** Copies the bytes. Resolves once there is room for another frame. */
  async add(i420: Uint8Array<ArrayBuffer>, { index, span }: Timing): Promise<void> {
    this.#changes.throwIfFailed();
    const { config, colorSpace, fps } = this.#encoding;
    const restarted = this.#start();
    const keyFrame = restarted || index - this.#lastKeyIndex >= Math.round(KEY_FRAME_SECONDS * fps);
    if (keyFrame) this.#lastKeyIndex = index;
    const frame = new VideoFrame(i420, {
      format: 'I420',
      codedWidth: config.width,
      codedHeight: config.height,
      timestamp: Math.round((index * 1e6) / fps),
      duration: Math.round(1e6 / fps),
      colorSpace,
    });
    this.#inside.set(index, { index, span, frame, keyFrame });
    this.#guard(() => this.#encoder?.encode(frame, { keyFrame }));
    await this.#changes.until(() => (this.#encoder?.encodeQueueSize ?? 0) + this.#undelivered < MAX_WAITING);
  }

  /** Resolves once every frame has been delivered. */
  async finish(): Promise<void> {
    while (this.#inside.size > 0) {
      this.#changes.throwIfFailed();
      this.#start();
      const encoder = this.#encoder;
      // The error callback has the cause, where flush() would only say that the codec is closed.
      await encoder?.flush().catch(() => this.#changes.until(() => this.#encoder !== encoder));
      if (this.#encoder === encoder && this.#inside.size > 0) {
        this.#fail(new Error(`it dropped frame ${Math.min(...this.#inside.keys())}`));
      }
    }
    await this.#changes.until(() => this.#undelivered === 0);
  }

  close(): void {
    this.#changes.fail(new RenderwrightError('encoder-failed', 'The encoder was closed.'));
    if (this.#encoder?.state === 'configured') this.#encoder.close();
    for (const { frame } of this.#inside.values()) frame.close();
    this.#inside.clear();
  }

  /** Makes the encoder if there is none, and gives it what the last one lost. Returns whether it has had no frame. */
  #start(): boolean {
    if (this.#encoder) return false;
    const encoder = (this.#encoder = new VideoEncoder({
      output: (chunk, metadata) => this.#guard(() => this.#receive(chunk, metadata)),
      error: (error) => {
        if (!isReclaimed(error) || !this.#mayRestart) return this.#fail(error);
        this.#encoder = undefined;
        this.#mayRestart = false;
        this.#changes.notify();
      },
    }));
    encoder.addEventListener('dequeue', () => this.#changes.notify());
    this.#guard(() => {
      encoder.configure(this.#encoding.config);
      [...this.#inside.values()].forEach((lost, at) =>
        encoder.encode(lost.frame, { keyFrame: lost.keyFrame || at === 0 }),
      );
    });
    return this.#inside.size === 0;
  }

  #receive(chunk: EncodedVideoChunk, metadata: EncodedVideoChunkMetadata | undefined): void {
    const { config, colorSpace, fps } = this.#encoding;
    this.#shift ??= chunk.timestamp;
    const index = Math.round(((chunk.timestamp - this.#shift) * fps) / 1e6);
    const entry = this.#inside.get(index);
    if (!entry) throw new Error(`it made a frame ${index}, which it was not given`);
    this.#inside.delete(index);
    entry.frame.close();
    this.#mayRestart = true;

    const raw = new Uint8Array(chunk.byteLength);
    chunk.copyTo(raw);
    if ((this.#hasLengths ??= this.#encoding.codec === 'h264' && hasLengths(raw))) toAnnexB(raw);
    const key = chunk.type === 'key';
    const data = key ? mendKeyFrame(raw, this.#encoding) : raw;
    const description = this.#encoding.codec === 'hevc' ? metadata?.decoderConfig?.description : undefined;
    this.#config ??= {
      codec: mendedCodec(this.#encoding),
      codedWidth: config.width,
      codedHeight: config.height,
      colorSpace,
      description,
    };
    const packet = { data, key, index, timestamp: index / fps, duration: entry.span / fps, config: this.#config };
    this.#undelivered++;
    this.#delivering = this.#delivering
      .then(async () => {
        this.#changes.throwIfFailed();
        await this.#deliver(packet);
        this.#undelivered--;
        this.#changes.notify();
      })
      .catch((error: unknown) => this.#changes.fail(error));
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      // A codec that is closed has reported why, or is about to.
      if (this.#encoder?.state !== 'closed') this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#changes.fail(asError(error, 'encoder-failed', `The ${CODECS[this.#encoding.codec].title} encoder failed`));
  }
}
