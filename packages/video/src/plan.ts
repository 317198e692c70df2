import {
  completeSize,
  invalidValue,
  loadCode,
  RenderwrightError,
  toSource,
  untilAborted,
  type FrameSource,
  type Rgba,
  type Size,
} from '../../core/src/index.js';
import { chooseEncoding } from './encoding/choose.js';
import type { Encoding } from './encoding/encoding.js';
import { FORMATS, type Format } from './formats.js';
import { allowedFormats, conflict, filenameFor, filenameOf } from './options/choose-format.js';
import type { RecordOptions } from './options/options.js';
import { isLiveAudio, readSettings, type Settings } from './options/settings.js';
import type { StreamInfo } from './recording.js';

const DEFAULT_SIZE = { width: 1280, height: 720 };
const DEFAULT_FPS = 30;
const DEFAULT_SECONDS = 5;

/** A recording with every choice made. */
export interface Plan {
  readonly settings: Settings;
  readonly source: FrameSource;
  /** What the source is asked to draw. */
  readonly size: Size;
  readonly fps: number;
  /** The source's number for the file's first frame. */
  readonly first: number;
  /** The length in frames, which is infinite for a live recording with no duration. */
  readonly count: number;
  /** Undefined when transparency is kept. */
  readonly matte: Rgba | undefined;
  readonly format: Format;
  /** Undefined when the format packs its own pictures. */
  readonly encoding: Encoding | undefined;
  readonly info: StreamInfo;
}

/** The built-in passes are fetched only for a recording that has passes. */
export async function underPasses(source: FrameSource, { passes }: RecordOptions): Promise<FrameSource> {
  if (!passes) return source;
  const { withPasses } = await loadCode(import('../../passes/src/index.js'), 'the built-in passes');
  return withPasses(source, passes);
}

function findSource({ source, for: id }: RecordOptions): FrameSource {
  const input = source ?? (id === undefined ? undefined : globalThis.document?.getElementById(id.replace(/^#/, '')));
  if (input === null && id) throw invalidValue("The recording's for", id, 'the id of an element on the page');
  return toSource(input as FrameSource, "The recording's source");
}

function framesOf({ range, duration, live }: Settings, source: FrameSource, fps: number): [number, number] {
  const toFrames = (seconds: number) => Math.max(1, Math.round(seconds * fps));
  if (live && range) throw conflict('A live recording has no frames to choose from. Remove range, or live.');
  if (live) return [0, duration ? toFrames(duration) : Infinity];
  if (!range)
    return [
      0,
      toFrames(duration ?? (Number.isFinite(source.duration) && source.duration ? source.duration : DEFAULT_SECONDS)),
    ];
  if (duration && range[1] > toFrames(duration)) {
    throw conflict(`The range ends at frame ${range[1]}, but ${duration} s has only ${toFrames(duration)} frames.`);
  }
  return range;
}

/** Checks the options, waits for the source to load, and finds an encoder that works. It draws nothing. */
export async function makePlan(options: RecordOptions, signal: AbortSignal): Promise<Plan> {
  const settings = readSettings({ ...options, filename: filenameOf(options) });
  if (settings.audio && isLiveAudio(settings.audio) && !settings.live) {
    throw conflict(
      'A microphone or a stream plays in real time. Add live, or give the sound as a file or AudioBuffer.',
    );
  }
  const source = await untilAborted(underPasses(findSource(options), options), signal);
  const formats = allowedFormats(settings, options.sink);
  await untilAborted(source.ready?.(), signal);

  const natural = source.size;
  const size = completeSize(settings, natural?.width && natural.height ? natural : DEFAULT_SIZE);
  const { codecs, maxFps = Infinity } = FORMATS[formats[0]];
  const fps = Math.min(settings.fps ?? DEFAULT_FPS, maxFps);
  const [first, end] = framesOf(settings, source, fps);
  const { name, encoding } =
    codecs.length > 0
      ? await untilAborted(chooseEncoding(formats, settings, size, fps), signal)
      : { name: formats[0], encoding: undefined };

  const format = FORMATS[name];
  const { title, maxFrames = Infinity, mimeType } = format;
  if (Number.isFinite(end) && end - first > maxFrames) {
    const remedy = 'Record it in parts with range, or choose a video format.';
    throw new RenderwrightError(
      'too-long',
      `${title} holds at most ${maxFrames} frames, not ${end - first}. ${remedy}`,
    );
  }
  const keepsAlpha = settings.alpha ?? (name === 'png' && !settings.matte);
  const matte = keepsAlpha ? undefined : (settings.matte ?? [0, 0, 0, 1]);
  const { width, height, codec } = encoding?.config ?? { ...size, codec: name };
  const info = { format: name, mimeType, codec, width, height, fps, filename: filenameFor(settings, format) };
  return { settings, source, size, fps, first, count: end - first, matte, format, encoding, info };
}
