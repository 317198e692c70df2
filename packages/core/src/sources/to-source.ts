import type { FrameSource } from '../frame/source.js';
import { invalidValue } from '../values/parsers.js';
import { canvasSource } from './canvas-source.js';
import { imageSource } from './image-source.js';
import type { AnyCanvas } from './read-canvas.js';
import { videoSource } from './video-source.js';

/** Whatever can be shown or recorded. The SDK's picture elements are `FrameSource`s. */
export type SourceInput = FrameSource | AnyCanvas | HTMLImageElement | HTMLVideoElement | ImageBitmap | ImageData;

/** Takes a source as it is, and wraps a canvas, image or video. `name` is what an error calls it. */
export function toSource(input: SourceInput, name = 'source'): FrameSource {
  // By shape, since an element from an iframe is no instance of this window's classes.
  if (typeof input === 'object' && input !== null) {
    if ('draw' in input) return input;
    if ('getContext' in input) return canvasSource(input);
    if ('videoWidth' in input) return videoSource(input);
    if ('naturalWidth' in input || input instanceof ImageBitmap || input instanceof ImageData)
      return imageSource(input);
  }
  throw invalidValue(name, input, 'a picture element, canvasSource(), or an img, video or canvas');
}
