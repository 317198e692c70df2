import type { Moment } from '../frame/source.js';
import { GpuResource, type Gpu } from '../gpu/gpu.js';
import { createTexture } from '../gpu/targets.js';
import { decodeImage } from '../sources/decode-image.js';
import { videoSource } from '../sources/video-source.js';
import type { TextureInput } from './params.js';

const ONE_PIXEL = { width: 1, height: 1 };

const canChange = (input: TextureInput | undefined) =>
  input instanceof Object && ('getContext' in input || 'videoWidth' in input);

/** A video gives its picture for the moment, as it does when it is the source. */
async function decodeAt(input: TextureInput, moment: Moment): Promise<ImageBitmap> {
  const video = input instanceof Object && 'videoWidth' in input ? videoSource(input) : undefined;
  await video?.prepare?.(moment);
  return decodeImage(input, 'none').finally(() => video?.release?.());
}

/** A `texture` parameter on the GPU: straight alpha, bottom row first, repeating. Transparent when not given. */
export class TextureParam {
  #input: TextureInput | undefined;
  #decoding: Promise<ImageBitmap> | undefined;
  #bitmap: ImageBitmap | undefined;
  readonly #texture = new GpuResource(
    (gpu) => this.#upload(gpu),
    (texture, gl) => gl.deleteTexture(texture),
  );

  async prepare(input: TextureInput | undefined, moment: Moment): Promise<void> {
    if (input !== this.#input || canChange(input)) {
      this.release();
      this.#input = input;
      this.#decoding = input ? decodeAt(input, moment) : undefined;
    }
    const decoding = this.#decoding;
    const bitmap = await decoding;
    if (decoding === this.#decoding) this.#bitmap = bitmap;
  }

  get(gpu: Gpu): WebGLTexture {
    return this.#texture.get(gpu);
  }

  release(): void {
    this.#texture.free();
    this.#bitmap?.close();
    this.#input = this.#decoding = this.#bitmap = undefined;
  }

  #upload(gpu: Gpu): WebGLTexture {
    const { gl } = gpu;
    const bitmap = this.#bitmap;
    gpu.checkSize(bitmap ?? ONE_PIXEL, 'The texture');
    const texture = createTexture(gl, bitmap ?? ONE_PIXEL);
    if (bitmap) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.REPEAT);
    return texture;
  }
}
