import type { Fit, Frame } from '../frame/frame.js';
import type { Pixels } from '../frame/source.js';
import { GpuResource, type Gpu } from '../gpu/gpu.js';
import { createTexture, type Size, type Target } from '../gpu/targets.js';

/** A bitmap must be premultiplied with its bottom row first, as `decodeImage` makes it: GL cannot turn one. */
export type RasterContent = Pixels | ImageBitmap | HTMLVideoElement;

export const sameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;

const sizeOf = (content: RasterContent): Size =>
  'videoWidth' in content ? { width: content.videoWidth, height: content.videoHeight } : content;

/** The size, in whole pixels, at which a picture is shown in the middle of a frame. */
export function fittedSize(picture: Size, frame: Size, fit: Fit): Size {
  if (fit === 'fill') return frame;
  const scale = Math[fit === 'cover' ? 'max' : 'min'](frame.width / picture.width, frame.height / picture.height);
  return {
    width: Math.max(1, Math.round(picture.width * scale)),
    height: Math.max(1, Math.round(picture.height * scale)),
  };
}

const STRETCH = {
  name: 'The picture shader',
  fragment: `
in vec2 uv;
out vec4 color;
uniform sampler2D picture;
uniform vec4 crop;
void main() { color = texture(picture, uv * crop.zw + crop.xy); }`,
};

function upload(gl: WebGL2RenderingContext, content: RasterContent): void {
  const bytes = 'bottomUp' in content ? content : undefined;
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, !bytes?.bottomUp);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !bytes?.premultiplied);
  const layout = [gl.RGBA, gl.UNSIGNED_BYTE] as const;
  if (bytes) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, bytes.width, bytes.height, ...layout, bytes.data);
  else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...layout, content as TexImageSource);
}

/** A picture with a size of its own, which it uploads once and fits into any frame. */
export class Raster {
  #content: RasterContent | undefined;
  #size: Size = { width: 0, height: 0 };
  #stale = { pixels: true, mipmaps: true };
  #scaler: OffscreenCanvasRenderingContext2D | undefined;
  readonly #copy = new GpuResource(
    ({ gl }) => {
      this.#stale = { pixels: true, mipmaps: true };
      const levels = 1 + Math.floor(Math.log2(Math.max(this.#size.width, this.#size.height)));
      const texture = createTexture(gl, this.#size, { levels });
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      return { texture, framebuffer };
    },
    ({ texture, framebuffer }, gl) => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    },
  );

  /** Replaces the picture. The content is kept, to be uploaded again after a lost context. */
  show(content: RasterContent | undefined): void {
    const { width, height } = content ? sizeOf(content) : this.#size;
    if (!sameSize({ width, height }, this.#size)) this.#copy.free();
    this.#content = content;
    this.#size = { width, height };
    this.#stale = { pixels: true, mipmaps: true };
  }

  /** Its own texture, if the picture has just this size. */
  asTarget(gpu: Gpu, size: Size): Target | undefined {
    const copy = sameSize(size, this.#size) ? this.#uploaded(gpu) : undefined;
    return copy && { ...copy, ...this.#size, format: 'rgba8', samples: 0, depth: false, depthTexture: null };
  }

  draw(frame: Frame): void {
    const { gl, gpu, target } = frame;
    const size = this.#size;
    const own = this.asTarget(gpu, size);
    if (!own) return;
    if (sameSize(size, frame) && target.texture && target.format === 'rgba8') return frame.blit(own);

    const shown = fittedSize(size, frame, frame.fit);
    const shrinks = shown.width * 1.5 < size.width || shown.height * 1.5 < size.height;
    if (shrinks && this.#stale.mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    this.#stale.mipmaps &&= !shrinks;
    if (shrinks) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);

    const width = Math.min(shown.width, frame.width);
    const height = Math.min(shown.height, frame.height);
    const seen = [width / shown.width, height / shown.height];
    frame.bind();
    gl.viewport((frame.width - width) >> 1, (frame.height - height) >> 1, width, height);
    frame.drawShader(STRETCH, { picture: own.texture, crop: [...seen.map((share) => (1 - share) / 2), ...seen] });
  }

  /** The picture in memory: as it is if it already was, and otherwise scaled to `size`. */
  sample({ width, height }: Size): Pixels | undefined {
    const content = this.#content;
    if (!content || 'bottomUp' in content) return content;
    const context = (this.#scaler ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
    Object.assign(context.canvas, { width, height });
    context.imageSmoothingQuality = 'medium';
    context.drawImage(content, 0, 0, width, height);
    const { data } = context.getImageData(0, 0, width, height);
    return { data, width, height, bottomUp: content instanceof ImageBitmap, premultiplied: false };
  }

  /** Frees its copy on the GPU. */
  release(): void {
    this.#copy.free();
  }

  /** Leaves the texture bound, and filtered without mipmaps. */
  #uploaded(gpu: Gpu): { texture: WebGLTexture; framebuffer: WebGLFramebuffer } | undefined {
    if (!this.#content || this.#size.width === 0 || this.#size.height === 0) return undefined;
    const { gl } = gpu;
    gpu.checkSize(this.#size, 'The picture');
    const copy = this.#copy.get(gpu);
    gl.bindTexture(gl.TEXTURE_2D, copy.texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    if (this.#stale.pixels) upload(gl, this.#content);
    this.#stale.pixels = false;
    return copy;
  }
}
