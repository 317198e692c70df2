import type { Size } from '../../../core/src/index.js';

/** A codec's level, with the most that it allows: area a frame and a second, in the codec's blocks, and Mbit/s. */
type Level = readonly [id: number, area: number, areaPerSecond: number, megabits: number];

interface Codec {
  /** What a message calls it. */
  readonly title: string;
  /** The side of the blocks that its levels count, in pixels. */
  readonly block: number;
  readonly levels: readonly Level[];
  readonly codecString: (level: number) => string;
  /** The bits that it needs for the same picture, against H.264. */
  readonly thrift: number;
}

export const twoDigits = (number: number, radix = 10) => number.toString(radix).padStart(2, '0');

const TABLE = {
  h264: {
    title: 'H.264',
    block: 16,
    levels: [
      [30, 1620, 40_500, 10],
      [31, 3600, 108_000, 14],
      [32, 5120, 216_000, 20],
      [40, 8192, 245_760, 20],
      [41, 8192, 245_760, 50],
      [42, 8704, 522_240, 50],
      [50, 22_080, 589_824, 135],
      [51, 36_864, 983_040, 240],
      [52, 36_864, 2_073_600, 240],
      [60, 139_264, 4_177_920, 240],
      [61, 139_264, 8_355_840, 480],
      [62, 139_264, 16_711_680, 800],
    ],
    // Constrained Baseline plays everywhere, and has no frame out of order.
    codecString: (level) => `avc1.42e0${twoDigits(level, 16)}`,
    thrift: 1,
  },
  hevc: {
    title: 'HEVC',
    block: 1,
    levels: [
      [93, 983_040, 33_177_600, 10],
      [120, 2_228_224, 66_846_720, 12],
      [123, 2_228_224, 133_693_440, 20],
      [150, 8_912_896, 267_386_880, 25],
      [153, 8_912_896, 534_773_760, 40],
      [156, 8_912_896, 1_069_547_520, 60],
      [183, 35_651_584, 2_139_095_040, 120],
      [186, 35_651_584, 4_278_190_080, 240],
    ],
    codecString: (level) => `hvc1.1.6.L${level}.B0`,
    thrift: 0.7,
  },
  vp9: {
    title: 'VP9',
    block: 1,
    levels: [
      [30, 552_960, 20_736_000, 7.2],
      [31, 983_040, 36_864_000, 12],
      [40, 2_228_224, 83_558_400, 18],
      [41, 2_228_224, 160_432_128, 30],
      [50, 8_912_896, 311_951_360, 60],
      [51, 8_912_896, 588_251_136, 120],
      [52, 8_912_896, 1_176_502_272, 180],
      [61, 35_651_584, 2_353_004_544, 240],
      [62, 35_651_584, 4_706_009_088, 480],
    ],
    codecString: (level) => `vp09.00.${level}.08`,
    thrift: 0.8,
  },
  av1: {
    title: 'AV1',
    block: 1,
    levels: [
      [4, 665_856, 19_975_680, 6],
      [5, 1_065_024, 31_950_720, 10],
      [8, 2_359_296, 70_778_880, 12],
      [9, 2_359_296, 141_557_760, 20],
      [12, 8_912_896, 267_386_880, 30],
      [13, 8_912_896, 534_773_760, 40],
      [14, 8_912_896, 1_069_547_520, 60],
      [17, 35_651_584, 2_139_095_040, 100],
      [18, 35_651_584, 4_278_190_080, 160],
    ],
    codecString: (level) => `av01.0.${twoDigits(level)}M.08`,
    thrift: 0.7,
  },
} as const satisfies Record<string, Codec>;

export type CodecName = keyof typeof TABLE;

export const CODECS: Record<CodecName, Codec> = TABLE;

export const CODEC_ALIASES = { avc: 'h264', avc1: 'h264', h265: 'hevc', vp09: 'vp9', av01: 'av1' } as const;

/** The lowest level that allows all of size, rate and bitrate, or else the highest. */
export function levelFor(codec: CodecName, { width, height }: Size, fps: number, bitrate: number): number {
  const { block, levels } = CODECS[codec];
  const [across, down] = [Math.ceil(width / block), Math.ceil(height / block)];
  const allows = ([, area, areaPerSecond, megabits]: Level) =>
    across * down <= area &&
    Math.max(across, down) ** 2 <= area * 8 &&
    across * down * fps <= areaPerSecond &&
    bitrate <= megabits * 1e6;
  return (levels.find(allows) ?? levels[levels.length - 1])[0];
}

/** Outlines and dither need about twice the bits of a camera's picture. Easy pictures do not use them all. */
const BITRATE_AT_720P30 = 12e6;
const LEAST_BITRATE = 500e3;

export function defaultBitrate(codec: CodecName, { width, height }: Size, fps: number): number {
  const bitrate = BITRATE_AT_720P30 * ((width * height) / (1280 * 720)) ** 0.8 * (fps / 30) ** 0.7;
  return Math.round(Math.max(LEAST_BITRATE, bitrate * CODECS[codec].thrift) / 1000) * 1000;
}
