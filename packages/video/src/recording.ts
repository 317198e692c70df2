import type { Size, StageTimes } from '../../core/src/index.js';
import type { FormatName } from './formats.js';

/** What is known of a file before its first frame. The size is the file's own: video rounds an odd side up. */
export interface StreamInfo extends Size {
  readonly format: FormatName;
  readonly mimeType: string;
  /** A WebCodecs string such as `avc1.42e01f`, or `gif` or `png`. */
  readonly codec: string;
  readonly fps: number;
  /** With the format's extension. */
  readonly filename: string;
}

/** A whole file. */
export interface Recording extends StreamInfo {
  /** The file, unless it went to a sink that cannot give it back. */
  readonly blob?: Blob;
  /** Where it was uploaded to. */
  readonly url?: string;
  readonly frames: number;
  /** In seconds. */
  readonly duration: number;
  readonly bytes: number;
  /** What drew it: the graphics card or software renderer, or `canvas` for pixels that came from memory. */
  readonly renderer: string;
  /** Milliseconds in all, by stage, and the `total`. Stages overlap, so they do not add up to it. */
  readonly cost: StageTimes;
}

export interface RecordProgress {
  /** `waiting` is for another recording to end. */
  readonly state: 'waiting' | 'preparing' | 'recording' | 'finishing';
  readonly frames: number;
  /** Undefined until the source has loaded, and in a live recording. */
  readonly totalFrames: number | undefined;
  /** From 0 to 1. Undefined when the length is open. */
  readonly fraction: number | undefined;
  /** The length recorded so far. */
  readonly seconds: number;
  readonly bytes: number;
  readonly secondsLeft: number | undefined;
}

/** A recording under way. */
export interface RecordJob extends Promise<Recording> {
  /** Ends it early, with a whole file of the frames so far. This is how a live recording ends. */
  stop(): void;
}
