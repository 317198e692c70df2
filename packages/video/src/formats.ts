import type { CodecName } from './encoding/codecs.js';
import type { OpenWriter } from './writers/writer.js';

export interface Format {
  /** What a message calls it. */
  readonly title: string;
  readonly extension: string;
  readonly mimeType: string;
  /** The most playable first. Empty when the format packs its own pictures. */
  readonly codecs: readonly CodecName[];
  /** The sound that it takes, and that players play in it. Anything else is encoded as the first. */
  readonly audioCodecs?: readonly ['aac' | 'opus', ...string[]];
  readonly takesAlpha?: boolean;
  /** Whether it keeps no times, so that a frame which lasts longer must be repeated. */
  readonly untimed?: boolean;
  readonly maxFps?: number;
  readonly maxFrames?: number;
  readonly load: () => Promise<{ openWriter: OpenWriter }>;
}

// Typed, so that the shipped declarations do not lead to mediabunny's.
const container: Format['load'] = () => import('./writers/container.js');
const bare = () => import('./writers/bare.js');

const MP4 = {
  title: 'MP4',
  extension: 'mp4',
  mimeType: 'video/mp4',
  codecs: ['h264', 'hevc', 'vp9', 'av1'],
  audioCodecs: ['aac', 'mp3'],
  load: container,
} as const;

const TABLE = {
  mp4: MP4,
  mov: { ...MP4, title: 'MOV', extension: 'mov', mimeType: 'video/quicktime', codecs: ['h264', 'hevc'] },
  webm: {
    title: 'WebM',
    extension: 'webm',
    mimeType: 'video/webm',
    codecs: ['vp9', 'av1'],
    audioCodecs: ['opus', 'vorbis'],
    takesAlpha: true,
    load: container,
  },
  fmp4: { ...MP4, title: 'Fragmented MP4' },
  ts: { ...MP4, title: 'MPEG-TS', extension: 'ts', mimeType: 'video/mp2t', codecs: ['h264'] },
  annexb: { title: 'Annex B', extension: 'h264', mimeType: 'video/h264', codecs: ['h264'], untimed: true, load: bare },
  gif: {
    title: 'GIF',
    extension: 'gif',
    mimeType: 'image/gif',
    codecs: [],
    takesAlpha: true,
    // Players show a frame of under two hundredths of a second for ten.
    maxFps: 50,
    load: () => import('./gif/writer.js'),
  },
  png: {
    title: 'A ZIP of PNGs',
    extension: 'zip',
    mimeType: 'application/zip',
    codecs: [],
    takesAlpha: true,
    untimed: true,
    maxFrames: 65_535,
    load: () => import('./writers/png-zip.js'),
  },
  packets: {
    title: 'A packet sink',
    extension: 'bin',
    mimeType: 'application/octet-stream',
    codecs: MP4.codecs,
    load: bare,
  },
} as const satisfies Record<string, Format>;

/** `packets` is no container at all, and is what a sink with a `packet()` method gets. */
export type FormatName = keyof typeof TABLE;

export const FORMATS: Record<FormatName, Format> = TABLE;

/** Other names that people know the formats by. */
export const FORMAT_ALIASES = {
  fragmentedmp4: 'fmp4',
  m4v: 'mp4',
  quicktime: 'mov',
  mpegts: 'ts',
  h264: 'annexb',
  zip: 'png',
  pngzip: 'png',
  pngs: 'png',
} as const;
