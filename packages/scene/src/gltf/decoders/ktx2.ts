import type { Size } from '../../../../core/src/index.js';
import type { Bytes } from '../container.js';
import type { create } from './basis.vendor.js';

const RGBA32 = 13;

/** The largest level of a Basis Universal texture, as plain pixels. */
export function decodeKtx2(
  basis: Awaited<ReturnType<typeof create>>,
  bytes: Bytes,
  { width, height }: Size,
): ImageData {
  const file = new basis.KTX2File(bytes);
  try {
    const pixels = new Uint8Array(width * height * 4);
    const done = file.isValid() && file.startTranscoding() && file.transcodeImage(pixels, 0, 0, 0, RGBA32, 0, -1, -1);
    if (!done) throw new Error('It is not an ETC1S or UASTC texture.');
    return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
  } finally {
    file.close();
    file.delete();
  }
}
