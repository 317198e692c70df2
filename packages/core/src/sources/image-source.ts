import type { FrameSource } from '../frame/source.js';
import { decodeImage } from './decode-image.js';
import { Raster } from './raster.js';

/** A still image as a source: its URL or Blob, or one that the browser has. An `<img>` is followed to its next `src`. */
export function imageSource(image: string | URL | Blob | HTMLImageElement | ImageBitmap | ImageData): FrameSource {
  const element = typeof image === 'object' && 'naturalWidth' in image ? image : undefined;
  const raster = new Raster();
  let loading: { address: string; done: Promise<void> } | undefined;
  let bitmap: ImageBitmap | undefined;

  function ready(): Promise<void> {
    const address = element ? `${element.src} ${element.complete && element.currentSrc}` : '';
    if (loading?.address === address) return loading.done;
    const done = decodeImage(image, 'premultiply').then((decoded) => {
      if (loading?.done !== done) return ready();
      bitmap?.close();
      return raster.show((bitmap = decoded));
    });
    loading = { address, done };
    return done;
  }

  return {
    get size() {
      return bitmap && { width: bitmap.width, height: bitmap.height };
    },
    ready,
    prepare: ready,
    draw: (frame) => raster.draw(frame),
    asTarget: (gpu, size) => raster.asTarget(gpu, size),
    sample: (size) => raster.sample(size),
    subscribe(changed) {
      const listening = new AbortController();
      for (const type of ['load', 'error']) element?.addEventListener(type, changed, listening);
      return () => listening.abort();
    },
    release: () => raster.release(),
  };
}
