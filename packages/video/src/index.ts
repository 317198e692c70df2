export { canvasSource, definePass, RenderwrightError } from '../../core/src/index.js';
export type { CodecName } from './encoding/codecs.js';
export type { FormatName } from './formats.js';
export type { AudioInput, RecordOptions } from './options/options.js';
export { record } from './record.js';
export type { Recording, RecordJob, RecordProgress, StreamInfo } from './recording.js';
export { blobSink } from './sinks/blob.js';
export { fileSink, pickFileSink, privateFileSink } from './sinks/file.js';
export type { Packet, PacketSink, Sink, SinkChunk, SinkInput, SinkResult } from './sinks/sink.js';
