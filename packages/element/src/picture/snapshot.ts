import {
  completeSize,
  FrameReader,
  numberParser,
  parsePixels,
  RenderwrightError,
  toImageData,
  type FrameSource,
  type Size,
} from '../../../core/src/index.js';

export interface SnapshotOptions {
  /** In pixels. By default as shown. With only one side given, the other keeps the element's shape. */
  width?: number;
  height?: number;
  /** In seconds. By default, the time shown. */
  time?: number;
}

export interface ToBlobOptions extends SnapshotOptions {
  /** `image/png` by default. */
  mimeType?: string;
  /** From 0 to 1, for a format that loses detail. */
  qualityArgument?: number;
}

const parseTime = numberParser({ min: 0, units: { s: 1, ms: 0.001 } });

/** One exact frame of a source. */
export async function takeSnapshot(
  source: FrameSource,
  { width, height, time = source.now ?? 0 }: SnapshotOptions,
  shownSize: () => Size,
): Promise<ImageData> {
  const side = (value: unknown, name: string) =>
    value == null ? undefined : parsePixels(value, `A snapshot's ${name}`);
  const asked = { width: side(width, 'width'), height: side(height, 'height') };
  const moment = { time: parseTime(time, "A snapshot's time"), index: 0, exact: true };
  await source.ready?.();
  const reader = new FrameReader(source);
  try {
    const { signal } = new AbortController();
    return toImageData(await reader.read({ ...moment, ...completeSize(asked, shownSize()), signal }));
  } finally {
    reader.release();
  }
}

export async function encodeImage(image: ImageData, options: ToBlobOptions): Promise<Blob> {
  const { mimeType = 'image/png', qualityArgument: quality } = options;
  const type = mimeType.toLowerCase().replace('/jpg', '/jpeg');
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  // Of the browsers that lack a format, some fail, and others write a PNG and do not say so.
  const blob = await canvas.convertToBlob({ type, quality }).catch(() => undefined);
  if (blob?.type === type) return blob;
  throw new RenderwrightError('unsupported', `This browser cannot write ${type}. Choose image/png or image/jpeg.`);
}
