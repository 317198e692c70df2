import { createSampler, createTexture, type Gpu, type Size } from '../../../core/src/index.js';
import type { Texture, TextureImage } from '../../../scene/src/index.js';
import { Cache } from './cache.js';

const WRAPS = { repeat: 'REPEAT', clamp: 'CLAMP_TO_EDGE', mirror: 'MIRRORED_REPEAT' } as const;
const FILTERS = { linear: 'LINEAR', nearest: 'NEAREST' } as const;
const ANISOTROPY = 8;

interface ImageCopy extends Size {
  readonly texture: WebGLTexture;
  version: number;
  dispose(): void;
}

const sizeOf = (image: TextureImage): Size =>
  'naturalWidth' in image
    ? { width: image.naturalWidth, height: image.naturalHeight }
    : { width: image.width, height: image.height };

/** The images of a scene's textures on the GPU, and their samplers. */
export class Textures {
  /** How many times an image has been uploaded. */
  uploads = 0;
  readonly #gpu: Gpu;
  /** Colours are decoded before they are filtered, so an image that is also used as data has two copies. */
  readonly #images = { color: new Cache<TextureImage, ImageCopy>(), data: new Cache<TextureImage, ImageCopy>() };
  readonly #samplers = new Cache<string, { sampler: WebGLSampler; dispose(): void }>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** How many bytes `get` would upload for the first time. */
  missingBytes({ image }: Texture, kind: 'color' | 'data'): number {
    return this.#images[kind].has(image) ? 0 : image.width * image.height * 4;
  }

  /** The value of a sampler uniform. It may change the texture that is bound. */
  get(texture: Texture, kind: 'color' | 'data'): { texture: WebGLTexture; sampler: WebGLSampler } {
    const { image, imageVersion, wrapU, wrapV, magFilter, minFilter, mipmaps } = texture;
    const images = this.#images[kind];
    const { width, height } = sizeOf(image);
    const known = images.get(image);
    if (known && (known.width !== width || known.height !== height) && images.delete(image)) known.dispose();
    const copy = images.obtain(image, () => this.#allocate(texture, kind));
    if (copy.version !== imageVersion) this.#upload(copy, image);
    copy.version = imageVersion;
    const { sampler } = this.#samplers.obtain(wrapU + wrapV + magFilter + minFilter + mipmaps, () =>
      this.#createSampler(texture),
    );
    return { texture: copy.texture, sampler };
  }

  keepOnly(textures: readonly Texture[]): void {
    const images = new Set(textures.map(({ image }) => image));
    for (const cache of Object.values(this.#images)) cache.keepOnly(images);
  }

  dispose(): void {
    this.keepOnly([]);
    this.#samplers.dispose();
  }

  #allocate({ image, name }: Texture, kind: 'color' | 'data'): ImageCopy {
    const { gl } = this.#gpu;
    const size = sizeOf(image);
    this.#gpu.checkSize(size, name ? `The texture "${name}"` : 'A texture');
    const levels = 1 + Math.floor(Math.log2(Math.max(size.width, size.height)));
    const texture = createTexture(gl, size, { storage: kind === 'color' ? gl.SRGB8_ALPHA8 : gl.RGBA8, levels });
    return { ...size, texture, version: -1, dispose: () => gl.deleteTexture(texture) };
  }

  #upload({ texture, width, height }: ImageCopy, image: TextureImage): void {
    const { gl } = this.#gpu;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if ('data' in image) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
    else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    this.uploads++;
  }

  #createSampler({ wrapU, wrapV, magFilter, minFilter, mipmaps }: Texture) {
    const { gl, software } = this.#gpu;
    const shrink = FILTERS[minFilter];
    const sampler = createSampler(gl, {
      min: gl[mipmaps ? (`${shrink}_MIPMAP_LINEAR` as const) : shrink],
      mag: gl[FILTERS[magFilter]],
      wrapS: gl[WRAPS[wrapU]],
      wrapT: gl[WRAPS[wrapV]],
    });
    // It is nearly free on a graphics card, and several times the cost of a frame without one.
    const sharpens = !software && mipmaps && magFilter === 'linear' && minFilter === 'linear';
    const extension = sharpens && gl.getExtension('EXT_texture_filter_anisotropic');
    if (extension) gl.samplerParameterf(sampler, extension.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    return { sampler, dispose: () => gl.deleteSampler(sampler) };
  }
}
