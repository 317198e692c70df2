import type { ColorInput, SourceInput } from '../../../core/src/index.js';
import type { PassInput } from '../../../passes/src/index.js';
import type { CodecName } from '../encoding/codecs.js';
import type { FormatName } from '../formats.js';
import type { RecordProgress } from '../recording.js';
import type { SinkInput } from '../sinks/sink.js';
import type { TusOptions } from '../sinks/tus.js';

/** Sound for a recording: a file, or samples. A live one also takes a stream, a Web Audio node or `'microphone'`. */
export type AudioInput = string | URL | Blob | AudioBuffer | MediaStream | MediaStreamTrack | AudioNode;

/** What to record, and where to. Each value may also be text, as it would be typed in an attribute. */
export interface RecordOptions {
  /** A picture element, `canvasSource()`, or an `<img>`, `<video>` or `<canvas>`. */
  source?: SourceInput;
  /** The id of an element, in place of `source`. */
  for?: string;
  /** In pixels. By default the source's. With one side given, the other keeps the source's shape. */
  width?: number | string;
  height?: number | string;
  /** 30 by default. `29.97` and `'30000/1001'` are the same. */
  fps?: number | string;
  /** In seconds. By default the source's, or else 5. A live recording runs until it is stopped. */
  duration?: number | string;
  /** The frames `[first, end)` alone, with no sound. */
  range?: readonly [first: number, end: number] | string;
  /** Whether to record in real time, as the user plays or orbits. */
  live?: boolean;
  /** A promise that a `canvasSource` callback keeps no state, so that its frames may be drawn in any order. */
  stateless?: boolean;
  /** Passes over the source, in the recording alone. */
  passes?: readonly PassInput[];
  /** By default the one that `filename` ends in, or else MP4, or else WebM. */
  format?: FormatName | (string & {});
  /** By default the most playable one that the browser can encode. */
  codec?: CodecName | (string & {});
  /** In bits a second: `8_000_000` or `'8M'`. */
  bitrate?: number | string;
  /** The transfer tag. `srgb`, the default, looks like the page; `bt709` matches a server's renders. */
  transfer?: 'srgb' | 'bt709';
  /** Where a picture that the GPU draws becomes I420. By default on the `gpu`, unless it is a software renderer. */
  convert?: 'gpu' | 'cpu';
  /** Whether to keep transparency. */
  alpha?: boolean;
  /** What shows through a transparent picture. Black by default. */
  matte?: ColorInput;
  audio?: AudioInput;
  /** Where the bytes go. With none, the result holds a Blob. */
  sink?: SinkInput;
  /** The address of a tus server, in place of `sink`. */
  upload?: string | URL;
  /** Sent with every request of `upload`. */
  headers?: TusOptions['headers'];
  /** The size of each piece of `upload`, in bytes. */
  chunkSize?: TusOptions['chunkSize'];
  /** The name for a download or an upload. It gets the format's extension. */
  filename?: string;
  /** Cancels the recording, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: RecordProgress) => void;
}
