import type { Recording, StreamInfo } from '../recording.js';

/** Bytes of the file. The sink may keep `data`. */
export interface SinkChunk {
  readonly data: Uint8Array<ArrayBuffer>;
  readonly offset: number;
  /** How many frames have been encoded so far. */
  readonly frames: number;
}

/** One frame as the encoder made it. H.264 is in Annex B form. */
export interface Packet {
  readonly data: Uint8Array<ArrayBuffer>;
  readonly key: boolean;
  /** The frame's number, from 0. */
  readonly index: number;
  /** In seconds. */
  readonly timestamp: number;
  readonly duration: number;
  /** What a `VideoDecoder` needs. The same object for every packet. */
  readonly config: VideoDecoderConfig;
}

/** Where the file has gone. It joins the `Recording`. */
export type SinkResult = Pick<Recording, 'blob' | 'url'>;

interface SinkLife {
  open?(stream: StreamInfo): unknown;
  /** Runs after the last byte, to finish slow work while the recording can still be cancelled. */
  flush?(): unknown;
  /** Runs only when the file is whole. */
  close?(recording: Recording): void | SinkResult | Promise<void | SinkResult>;
  /** Runs on cancel or failure, even before `open` or during a `write`. */
  abort?(reason: unknown): unknown;
}

/** Takes a file's bytes. Each call is awaited before the next, so a slow sink slows the drawing. */
export interface Sink extends SinkLife {
  /** Whether earlier bytes can be written again. By default they cannot, and the container is an append-only one. */
  readonly seekable?: boolean;
  /** The name of its file, if that is settled. Its extension then gives the default format. */
  readonly filename?: string;
  write(chunk: SinkChunk): unknown;
}

/** Takes the encoder's packets, with no container. */
export interface PacketSink extends SinkLife {
  packet(packet: Packet): unknown;
}

export type SinkInput = Sink | PacketSink | WritableStream<Uint8Array> | FileSystemFileHandle;
