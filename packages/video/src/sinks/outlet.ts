import { asError, invalidValue, RenderwrightError, StageClock, untilAborted } from '../../../core/src/index.js';
import { conflict } from '../options/choose-format.js';
import type { RecordOptions } from '../options/options.js';
import type { Recording, StreamInfo } from '../recording.js';
import { blobSink } from './blob.js';
import { fileSink } from './file.js';
import type { Packet, PacketSink, Sink } from './sink.js';
import { streamSink } from './stream.js';
import { tusSink } from './tus.js';

export function sinkOf({ sink, upload, headers, chunkSize }: RecordOptions): Sink | PacketSink {
  if (sink && upload) throw conflict('A recording goes to one place. Remove sink, or upload.');
  if (upload) return tusSink(upload, { headers, chunkSize });
  if (sink == null) return blobSink();
  if (typeof sink === 'object') {
    if ('getWriter' in sink) return streamSink(sink);
    if ('createWritable' in sink) return fileSink(sink);
    if ('packet' in sink || typeof sink.write === 'function') return sink;
  }
  throw invalidValue(
    "The recording's sink",
    sink,
    'a WritableStream, a file handle, or an object with a write() method',
  );
}

function explain(thrown: unknown): RenderwrightError {
  if (!(thrown instanceof DOMException && thrown.name === 'QuotaExceededError')) {
    return asError(thrown, 'sink-failed', 'The recording could not be saved');
  }
  const message = 'The recording ran out of storage space. Free some, or choose a lower bitrate or a shorter duration.';
  return new RenderwrightError('out-of-space', message, { cause: thrown });
}

/** A sink's abort is awaited, so that it has tidied up, but not for long: a stream's waits for a stalled write. */
const ABORT_WAIT_MS = 500;

/** The recording's side of a sink: it counts what goes out, words the faults, and sends nothing after an abort. */
export class Outlet {
  readonly clock = new StageClock();
  bytes = 0;
  /** Writers count the frames that they have encoded. */
  frames = 0;
  readonly #sink: Partial<Sink & PacketSink>;
  #aborted: { reason: unknown } | undefined;

  constructor(sink: Sink | PacketSink) {
    this.#sink = sink;
  }

  get seekable(): boolean {
    return this.#sink.seekable === true;
  }

  async open(stream: StreamInfo): Promise<void> {
    await this.#call(() => this.#sink.open?.(stream));
  }

  async write(data: Uint8Array<ArrayBuffer>, offset = this.bytes): Promise<void> {
    this.bytes = Math.max(this.bytes, offset + data.length);
    await this.#call(() => this.#sink.write?.({ data, offset, frames: this.frames }));
  }

  async packet(packet: Packet): Promise<void> {
    this.bytes += packet.data.length;
    await this.#call(() => this.#sink.packet?.(packet));
  }

  async flush(): Promise<void> {
    await this.#call(() => this.#sink.flush?.());
  }

  async close(recording: Recording): Promise<Recording> {
    const { blob, url } = (await this.#call(() => this.#sink.close?.(recording))) ?? {};
    return { ...recording, ...(blob instanceof Blob && { blob }), ...(typeof url === 'string' && { url }) };
  }

  /** Never rejects: the first fault is the one to report. */
  async abort(reason: unknown): Promise<void> {
    this.#aborted = { reason };
    try {
      await untilAborted(this.#sink.abort?.(reason), AbortSignal.timeout(ABORT_WAIT_MS));
    } catch {
      // A sink that has failed often fails to abort too.
    }
  }

  async #call<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#aborted) throw this.#aborted.reason;
    try {
      return await this.clock.wait('write', work);
    } catch (thrown) {
      throw explain(thrown);
    }
  }
}
