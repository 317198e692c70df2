import { property } from 'lit/decorators.js';
import {
  choiceParser,
  invalidValue,
  parseBoolean,
  parseText,
  type ColorInput,
  type Parser,
  type SourceInput,
} from '../../core/src/index.js';
import { setting, SettingsElement } from '../../element/src/index.js';
import {
  RECORD_PARSERS,
  type AudioInput,
  type CodecName,
  type FormatName,
  type RecordOptions,
  type SinkInput,
} from '../../video/src/index.js';
import type { RecorderLabels } from './labels.js';

/** An object, or its JSON. */
export const parseObject: Parser<object> = (value, name) => {
  try {
    const parsed: unknown = typeof value === 'string' ? JSON.parse(value) : value;
    if (parsed && (typeof parsed === 'object' || typeof parsed === 'function')) return parsed;
  } catch {
    // Told below.
  }
  throw invalidValue(name, value, 'an object in JSON, such as {"name": "value"}');
};

/** The attributes of `<rw-recorder>`. Most are the options of `record()`. */
export class RecorderSettings extends SettingsElement {
  /** The id of what to record: a picture element, or an `<img>`, `<video>` or `<canvas>`. */
  @setting(parseText) for?: string;
  /** What to record, in place of `for`. It may also be a `canvasSource()`. */
  @property({ attribute: false }) source?: SourceInput;
  /** In pixels. By default the source's. */
  @setting(RECORD_PARSERS.width) width?: number;
  /** In pixels. By default the source's. */
  @setting(RECORD_PARSERS.height) height?: number;
  /** Frames a second: `30`, `29.97` or `30000/1001`. */
  @setting(RECORD_PARSERS.fps) fps?: number;
  /** In seconds. By default the source's, or else 5. */
  @setting(RECORD_PARSERS.duration) duration?: number;
  /** The first frame and the one after the last, to record those alone. */
  @setting(RECORD_PARSERS.range) range?: RecordOptions['range'];
  /** Records in real time, until stopped. */
  @setting(RECORD_PARSERS.live, false) live!: boolean;
  /** Promises that a `canvasSource` callback keeps no state. */
  @setting(RECORD_PARSERS.stateless, false) stateless!: boolean;
  /** Passes over the source, in the recording alone. */
  @property({ attribute: false }) passes?: RecordOptions['passes'];
  /** `mp4`, `mov`, `webm`, `fmp4`, `ts`, `annexb`, `gif` or `png`. */
  @setting(RECORD_PARSERS.format) format?: FormatName;
  /** `h264`, `vp9`, `av1` or `hevc`. */
  @setting(RECORD_PARSERS.codec) codec?: CodecName;
  /** Bits a second, such as `8M`. */
  @setting(RECORD_PARSERS.bitrate) bitrate?: number;
  /** The transfer tag: `srgb`, or `bt709` to match a server's renders. */
  @setting(RECORD_PARSERS.transfer) transfer?: RecordOptions['transfer'];
  /** Where frames become I420: `gpu` or `cpu`. By default the faster. */
  @setting(RECORD_PARSERS.convert) convert?: RecordOptions['convert'];
  /** Keeps transparency. */
  @setting(RECORD_PARSERS.alpha) alpha?: boolean;
  /** What shows through a transparent picture. */
  @setting(RECORD_PARSERS.matte) matte?: ColorInput;
  /** A sound file's URL, or `microphone` when live. As a property, any sound that `record()` takes. */
  @setting(RECORD_PARSERS.audio) audio?: AudioInput;
  /** Where the bytes go, in place of `storage`. */
  @property({ attribute: false }) sink?: SinkInput;
  /** Where the file is kept: as a `blob`, in a `file` that the user picks, or in the origin's `private` file system. */
  @setting(choiceParser(['blob', 'file', 'private']), 'blob') storage!: 'blob' | 'file' | 'private';
  /** The address of a tus server to upload to, in place of `storage`. */
  @setting(RECORD_PARSERS.upload) upload?: string;
  /** Sent with every request of `upload`. */
  @setting(parseObject) headers?: RecordOptions['headers'] | string;
  /** The size of each piece of `upload`, such as `1MiB`. */
  @setting(RECORD_PARSERS.chunkSize) chunkSize?: number;
  /** The name of the download or upload. */
  @setting(RECORD_PARSERS.filename) filename?: string;
  /** Words to show in place of the English ones. */
  @setting(parseObject) labels?: Partial<RecorderLabels> | string;
  /** Shows nothing, for a page with controls of its own. */
  @setting(parseBoolean, false) headless!: boolean;

  /** The settings as `record()` takes them, less the source. */
  protected get options(): RecordOptions {
    const names = [...Object.keys(RECORD_PARSERS), 'passes', 'sink'] as (keyof this)[];
    const headers = this.headers && parseObject(this.headers, 'headers');
    return Object.fromEntries([
      ...names.map((name) => [name, this[name] === '' ? undefined : this[name]]),
      ['headers', headers],
    ]) as RecordOptions;
  }
}
