import {
  choiceParser,
  invalidValue,
  numberParser,
  parseBoolean,
  vectorParser,
  type Parser,
} from '../../../core/src/index.js';
import { parseNumber, watched, Watched, type Vector } from '../watched.js';

/** RGBA bytes, such as an `ImageData`. */
export interface TextureBytes {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/** Top row first, with straight alpha: decode a bitmap with `premultiplyAlpha: 'none'`. */
export type TextureImage = TextureBytes | ImageBitmap | HTMLCanvasElement | OffscreenCanvas | HTMLImageElement;

const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
const FILTERS = ['linear', 'nearest'] as const;
export type Wrap = (typeof WRAPS)[number];
export type Filter = (typeof FILTERS)[number];

export type TextureOptions = Pick<Texture, 'image'> & Partial<Omit<Texture, keyof Watched | 'update' | 'imageVersion'>>;

const parseImage: Parser<TextureImage> = (value, name) => {
  const image = value as TextureImage | undefined;
  const whole =
    image?.width && image.height && (!('data' in image) || image.data.length === image.width * image.height * 4);
  if (whole) return image;
  throw invalidValue(name, value, 'a loaded image, a canvas, or { data, width, height } with four bytes a pixel');
};

/** An image, and how it is laid on a surface. Textures that share an image share its copy on the GPU. */
export class Texture extends Watched {
  name = '';
  @watched(parseImage) image!: TextureImage;
  @watched(choiceParser(WRAPS)) wrapU: Wrap = 'repeat';
  @watched(choiceParser(WRAPS)) wrapV: Wrap = 'repeat';
  @watched(choiceParser(FILTERS)) magFilter: Filter = 'linear';
  @watched(choiceParser(FILTERS)) minFilter: Filter = 'linear';
  @watched(parseBoolean) mipmaps = true;
  /** Which of the geometry's `uvs` it follows. */
  @watched(numberParser({ min: 0, whole: true })) uvSet = 0;
  /** With `rotation` (in radians) and `scale`, as in `KHR_texture_transform`. */
  @watched(vectorParser(2)) offset: Vector = [0, 0];
  @watched(parseNumber) rotation = 0;
  @watched(vectorParser(2)) scale: Vector = [1, 1];

  constructor({ image, ...options }: TextureOptions) {
    super();
    this.image = image;
    this.configure(options);
  }

  /** How often the image's pixels have been rewritten. */
  get imageVersion(): number {
    return imageVersions.get(this.image) ?? 0;
  }

  /** Says that the image's pixels were rewritten. */
  update(): void {
    imageVersions.set(this.image, this.imageVersion + 1);
    this.changed();
  }
}

const imageVersions = /* @__PURE__ */ new WeakMap<TextureImage, number>();
