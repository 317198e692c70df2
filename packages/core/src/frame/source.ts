import type { Gpu } from '../gpu/gpu.js';
import type { Size, Target } from '../gpu/targets.js';
import type { Frame } from './frame.js';

/** Which frame is wanted. */
export interface Moment extends Size {
  /** In seconds. */
  readonly time: number;
  /** The frame's number in its recording. */
  readonly index: number;
  /** An exact frame depends only on the settings, the time and the size: no wall clock, history or adaptation. */
  readonly exact: boolean;
  /** Aborts when the frame is not wanted any more. */
  readonly signal: AbortSignal;
}

/** A picture in memory: sRGB-encoded RGBA bytes. */
export interface Pixels extends Size {
  readonly data: Uint8Array<ArrayBuffer> | Uint8ClampedArray<ArrayBuffer>;
  readonly bottomUp: boolean;
  readonly premultiplied: boolean;
}

/** Anything that can draw a picture for a moment. */
export interface FrameSource {
  /** May wait. No other consumer's frame comes between it and the `draw` that follows. */
  prepare?(moment: Moment): void | Promise<void>;
  /** Draws into `frame.target`, which is bound and clear. Runs again for the same moment after a lost context. */
  draw(frame: Frame): void;
  /** Whether `draw` writes every pixel whatever the target held, so that it need not be cleared. */
  readonly fills?: boolean;
  /** The prepared frame, if it is already in memory at the moment's size: it then needs no WebGL2. Not reused. */
  pixels?(moment: Moment): Pixels | undefined;
  /** The prepared frame, in place of `draw`, if it is already in a texture of this size. It is only read. */
  asTarget?(gpu: Gpu, size: Size): Target | undefined;
  /** The prepared picture in its own shape, without WebGL2, in place of `draw`: at `size` if that is cheap, or else whole. */
  sample?(size: Size): Pixels | undefined;
  /** Resolves once `size` and `duration` are known, and rejects if the source cannot be shown. */
  ready?(): Promise<void>;
  readonly size?: Size;
  /** In seconds. NaN, as on a `<video>`, also means that it has none. */
  readonly duration?: number;
  /** The time on its own clock, if it has one. A consumer that shows it live asks for frames at this time. */
  readonly now?: number;
  /** The sources that this one prepares and draws. It passes `subscribe`, `hold` and `release` on to them. */
  readonly inputs?: readonly FrameSource[];
  /** Whether preparing a frame changes later ones, so that each must be prepared once, in order. */
  readonly stateful?: boolean;
  /** Whether it can draw light above 1. */
  readonly hdr?: boolean;
  /** Calls back when the picture changes. Returns the function that stops it. */
  subscribe?(changed: () => void): () => void;
  /** Rests its clock and the user's controls. Returns the function that puts them back as they were. */
  hold?(): () => void;
  /** A consumer is done with it: it may free whatever it can make again. */
  release?(): void;
}

/** A source and everything upstream of it. */
export function upstreamOf(source: FrameSource): Set<FrameSource> {
  const found = new Set([source]);
  for (const each of found) for (const input of each.inputs ?? []) found.add(input);
  return found;
}

export const isStateful = (source: FrameSource): boolean => [...upstreamOf(source)].some((each) => each.stateful);

const COMMON_SHAPES = [1, 4 / 3, 3 / 4, 16 / 9, 9 / 16];
/** In a smaller picture, half a pixel is a change of shape that shows. */
const SMALLEST_ROUNDED_SIDE = 100;

/** Width over height. A 16:9 element 358 pixels wide says that it is 201 high, and must still record at 1920×1080. */
function shapeOf({ width, height }: Size): number {
  const roundsTo = (shape: number) => Math.abs(width - height * shape) < (1 + shape) / 2;
  return (Math.min(width, height) >= SMALLEST_ROUNDED_SIDE && COMMON_SHAPES.find(roundsTo)) || width / height;
}

/** Completes a size of which only one side, or neither, was asked for, keeping the shape of `natural`. */
export function completeSize({ width, height }: Partial<Size>, natural: Size): Size {
  const whole = (side: number) => Math.max(1, Math.round(side));
  return {
    width: width ?? (height ? whole(height * shapeOf(natural)) : natural.width),
    height: height ?? (width ? whole(width / shapeOf(natural)) : natural.height),
  };
}

/** Writes pixels as the platform has them, a word for each: top row first, with straight alpha. */
export function copyUpright({ data, width, height, bottomUp, premultiplied }: Pixels, into: Int32Array): void {
  const words = new Int32Array(data.buffer, data.byteOffset, width * height);
  for (let y = 0; y < height; y++) {
    const start = (bottomUp ? height - 1 - y : y) * width;
    into.set(words.subarray(start, start + width), y * width);
  }
  if (!premultiplied) return;
  const bytes = new Uint8ClampedArray(into.buffer);
  for (let at = 0; at < into.length; at++) {
    const alpha = into[at] >>> 24;
    if (alpha === 255 || alpha === 0) continue;
    for (let channel = at * 4; channel < at * 4 + 3; channel++) bytes[channel] *= 255 / alpha;
  }
}

export function toImageData(pixels: Pixels): ImageData {
  const image = new ImageData(pixels.width, pixels.height);
  copyUpright(pixels, new Int32Array(image.data.buffer));
  return image;
}
