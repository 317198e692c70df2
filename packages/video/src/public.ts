// What `renderwright/video` gives. The manual names all of it.
export { canvasSource, definePass, RenderwrightError } from '../../core/src/index.js';
export { check, type RecordCheck } from './check.js';
export { estimate, type RecordEstimate } from './estimate.js';
export type { CodecName } from './encoding/codecs.js';
export type { FormatName } from './formats.js';
export { join, type JoinOptions } from './join/join.js';
export type { AudioInput, RecordOptions } from './options/options.js';
export { record } from './record.js';
export type { Recording, RecordJob, RecordProgress, StreamInfo } from './recording.js';
export { blobSink } from './sinks/blob.js';
export { fileSink, pickFileSink, privateFileSink } from './sinks/file.js';
export type { Packet, PacketSink, Sink, SinkChunk, SinkInput, SinkResult } from './sinks/sink.js';
export { tusSink, type TusOptions } from './sinks/tus.js';
