import {
  choiceParser,
  invalidValue,
  numberParser,
  parseBoolean,
  parseColor,
  parseText,
  splitList,
  type Parser,
} from '../../../core/src/index.js';
import { CODEC_ALIASES, CODECS } from '../encoding/codecs.js';
import { FORMAT_ALIASES, FORMATS } from '../formats.js';
import { parseFps } from './frame-rate.js';
import type { AudioInput, RecordOptions } from './options.js';

const MAX_SIDE = 16_384;
const MAX_SECONDS = 24 * 3600;

/** A key of `table`, however it is spelt: `H.264`, `.mp4`, `video/webm`. */
function keyParser<Key extends string>(
  table: Record<Key, unknown>,
  aliases: Record<string, NoInfer<Key>>,
): Parser<Key> {
  const keys = Object.keys(table) as Key[];
  const known = new Map([...keys.map((key) => [key, key] as const), ...Object.entries(aliases)]);
  return (value, name) =>
    known.get(
      String(value)
        .toLowerCase()
        .replace(/^\s*(video|image)\/|[^a-z\d]/g, ''),
    ) ?? choiceParser(keys)(value, name);
}

const bitrateUnits = Object.fromEntries(
  Object.entries({ '': 1, k: 1e3, m: 1e6 }).flatMap(([prefix, factor]) =>
    ['', 'bps', 'bit', 'bit/s', 'b/s'].map((unit) => [prefix + unit, factor]),
  ),
);

const parseRange: Parser<[first: number, end: number]> = (value, name) => {
  const [first, end, ...more] = splitList(
    typeof value === 'string' ? value.replace(/(?<=\d)\s*[-–:]/, ' ') : value,
  ).map(Number);
  if (Number.isInteger(first) && Number.isInteger(end) && first >= 0 && end > first && !more.length)
    return [first, end];
  throw invalidValue(name, value, 'the first frame and the one after the last, such as [300, 600]');
};

const parseAudio: Parser<AudioInput> = (value, name) => {
  if (typeof value === 'string' && /^\s*mic(rophone)?\s*$/i.test(value)) return 'microphone';
  if (typeof value === 'string' || value instanceof URL || value instanceof Blob) return value;
  const marks = ['getChannelData', 'getAudioTracks', 'getSettings', 'connect'];
  if (typeof value === 'object' && value && marks.some((mark) => mark in value)) return value as AudioInput;
  throw invalidValue(name, value, 'a URL, a Blob, an AudioBuffer, a MediaStream or a Web Audio node');
};

/** Whether it is sound that arrives in real time. */
export const isLiveAudio = (audio: AudioInput): audio is 'microphone' | MediaStream | MediaStreamTrack | AudioNode =>
  typeof audio === 'string' ? audio === 'microphone' : !(audio instanceof URL || 'size' in audio || 'length' in audio);

const parseSide = numberParser({ min: 1, max: MAX_SIDE, whole: true, units: { px: 1 } });

/** How each option that can be typed as text is read. */
export const RECORD_PARSERS = {
  width: parseSide,
  height: parseSide,
  fps: parseFps,
  duration: numberParser({ above: 0, max: MAX_SECONDS, units: { s: 1, sec: 1, ms: 0.001, min: 60, h: 3600 } }),
  range: parseRange,
  live: parseBoolean,
  stateless: parseBoolean,
  format: keyParser(FORMATS, FORMAT_ALIASES),
  codec: keyParser(CODECS, CODEC_ALIASES),
  bitrate: numberParser({ min: 10_000, max: 800e6, units: bitrateUnits }),
  transfer: choiceParser(['srgb', 'bt709']),
  convert: choiceParser(['gpu', 'cpu']),
  alpha: parseBoolean,
  matte: parseColor,
  audio: parseAudio,
  upload: parseText,
  chunkSize: numberParser({ min: 1, whole: true, units: { b: 1, kb: 1e3, mb: 1e6, kib: 2 ** 10, mib: 2 ** 20 } }),
  filename: parseText,
};

/** The options that were given, checked. */
export type Settings = { [Name in keyof typeof RECORD_PARSERS]?: ReturnType<(typeof RECORD_PARSERS)[Name]> };

export function readSettings(options: RecordOptions): Settings {
  const given = Object.entries(RECORD_PARSERS).flatMap(([name, parse]) => {
    const value = options[name as keyof Settings];
    return value == null ? [] : [[name, parse(value, `The recording's ${name}`)]];
  });
  return Object.fromEntries(given) as Settings;
}
