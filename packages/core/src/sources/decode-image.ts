import { RenderwrightError } from '../errors.js';
import { fetchFile, nameOfFile } from '../fetching.js';
import { nextEvent } from '../waiting.js';

/** Refuses a picture that the browser will show but not let a page read. `what` starts the sentence. */
export function checkReadable(image: CanvasImageSource, what: string): void {
  const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  try {
    probe.drawImage(image, 0, 0, 1, 1);
    probe.getImageData(0, 0, 1, 1);
  } catch (cause) {
    throw explainTaint(cause, what);
  }
}

/** Puts the browser's refusal to read a cross-origin picture into words, and leaves other errors alone. */
export function explainTaint(cause: unknown, what: string): unknown {
  if (!(cause instanceof DOMException && cause.name === 'SecurityError')) return cause;
  const remedy = 'Serve it with an Access-Control-Allow-Origin header, and load it with crossorigin="anonymous".';
  const message = `${what} holds pixels from another origin, without CORS, so they cannot be read. ${remedy}`;
  return new RenderwrightError('cross-origin', message, { cause });
}

/** SVG decodes only through an `<img>`. */
async function decodeVector(blob: Blob, options: ImageBitmapOptions): Promise<ImageBitmap> {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await nextEvent(image, 'load').finally(() => URL.revokeObjectURL(image.src));
  return createImageBitmap(image, { ...options, resizeWidth: image.width, resizeHeight: image.height });
}

/** Decodes an image the right way up for GL: bottom row first. */
export async function decodeImage(
  input: string | URL | ImageBitmapSource,
  premultiplyAlpha: 'none' | 'premultiply',
): Promise<ImageBitmap> {
  const options = { imageOrientation: 'flipY', premultiplyAlpha } as const;
  const isFile = typeof input === 'string' || input instanceof URL || input instanceof Blob;
  const name = isFile ? nameOfFile(input) : 'the image';
  const image = isFile ? (await fetchFile(input)).blob : input;
  const isVector = image instanceof Blob && image.type.startsWith('image/svg');
  let bitmap;
  try {
    if ('decode' in image) await image.decode();
    bitmap = await (isVector ? decodeVector(image, options) : createImageBitmap(image, options));
  } catch (cause) {
    const causes = isVector
      ? "it is no well-formed SVG with a size, or the page's content security policy lacks img-src blob:"
      : 'it is missing, cut off, or not a picture in a format that this browser reads';
    throw new RenderwrightError('invalid-image', `Could not decode ${name}: ${causes}.`, { cause });
  }
  if (!isFile) checkReadable(bitmap, 'The image');
  return bitmap;
}
