import { RenderwrightError, type Size } from '../../../core/src/index.js';
import type { TextureImage } from '../data/texture.js';
import type { Bytes } from './container.js';
import { ktx2Decoder } from './decoders/load.js';
import type { GltfFile } from './file.js';
import { checkLimit, itemOf } from './refusals.js';

const [PNG, KTX2, JPEG] = [0x89504e47, 0xab4b5458, 0xffd8];
const HEADER_BYTES = 28;
/** Many devices take no larger texture, so a larger one is scaled down. */
const LARGEST_SIDE = 8192;
/** As the specification asks, colour profiles in the file are ignored. */
const AS_STORED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

function sizeOfJpeg(header: DataView): Size | undefined {
  for (let at = 2; at + 9 <= header.byteLength; at += 2 + header.getUint16(at + 2)) {
    const startsFrame = header.getUint16(at) >= 0xffc0 && header.getUint16(at) <= 0xffc2;
    if (startsFrame) return { width: header.getUint16(at + 7), height: header.getUint16(at + 5) };
  }
  return undefined;
}

/** The size that an image declares, so that a huge one is refused before it is unpacked. */
function declaredSize(bytes: Bytes): (Size & { isKtx2?: boolean }) | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = header.getUint32(0);
  if (start === PNG) return { width: header.getUint32(16), height: header.getUint32(20) };
  if (start === KTX2) return { width: header.getUint32(20, true), height: header.getUint32(24, true), isKtx2: true };
  return header.getUint16(0) === JPEG ? sizeOfJpeg(header) : undefined;
}

export async function readImage({ json, views, resources }: GltfFile, index: number): Promise<TextureImage> {
  const { name, uri, bufferView } = itemOf(json.images, index, 'image');
  const label = `the texture "${(uri?.startsWith('data:') ? undefined : uri) ?? name ?? `image ${index}`}"`;
  const checkSize = ({ width, height }: Size) =>
    checkLimit('textureSide', Math.max(width, height), `${label} has a side of # pixels`, 'Scale it down');

  const bytes = uri === undefined ? itemOf(views, bufferView!, 'buffer view') : await resources.named(uri);
  const declared = declaredSize(bytes);
  if (declared) checkSize(declared);
  const transcode = declared?.isKtx2 && (await ktx2Decoder());
  let image;
  try {
    image = transcode ? transcode(bytes, declared) : await createImageBitmap(new Blob([bytes]), AS_STORED);
  } catch (cause) {
    const causes = 'it is missing, cut off, or not PNG, JPEG, WebP, AVIF or KTX2';
    throw new RenderwrightError('invalid-image', `Could not decode ${label}: ${causes}.`, { cause });
  }
  checkSize(image);
  if (Math.max(image.width, image.height) <= LARGEST_SIDE) return image;
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) => Math.min(side, LARGEST_SIDE));
  return createImageBitmap(image, { ...AS_STORED, resizeWidth, resizeHeight, resizeQuality: 'medium' });
}
