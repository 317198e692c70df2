import { createTexture, type Gpu, type Uniforms } from '../../../core/src/index.js';

const WIDTH = 2048;

/** Reads a texture that `uploadTexels` filled, such as the stream, as one long list. */
export const TEXELS_GLSL = `
ivec2 placeOf(int at) { return ivec2(at & ${WIDTH - 1}, at >> ${Math.log2(WIDTH)}); }
uniform sampler2D stream;
uniform vec2 streamTexel;
// Software renderers do this in half the time of a texelFetch.
vec2 streamUv(int at) { return (vec2(placeOf(at)) + .5) * streamTexel; }
vec4 streamAt(int at) { return textureLod(stream, streamUv(at), 0.); }`;

/** Room for `count` texels of four floats, in whole rows. */
export const allocateTexels = (count: number) => new Float32Array(Math.ceil(count / WIDTH) * WIDTH * 4);

export function createTexelTexture(gpu: Gpu, floats: Float32Array): WebGLTexture {
  const size = { width: WIDTH, height: floats.length / 4 / WIDTH };
  gpu.checkSize(size, "The texture that holds the scene's instances or morphs");
  return createTexture(gpu.gl, size, { storage: gpu.gl.RGBA32F, filter: gpu.gl.NEAREST });
}

export function uploadTexels(gl: WebGL2RenderingContext, floats: Float32Array, count: number): void {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, Math.min(count, WIDTH), Math.ceil(count / WIDTH), gl.RGBA, gl.FLOAT, floats);
}

/**
 * All that vertex shaders read anew in each frame: placements, joints, morph weights and outlines. One texture holds any
 * number of them, where a uniform block ends at 16 KB, and costs one upload.
 */
export class TexelStream {
  /** It is replaced when it grows, so read it after `reserve`. */
  floats = allocateTexels(1);
  /** In texels. */
  length = 0;
  #copy: { texture: WebGLTexture; floats: Float32Array } | undefined;

  constructor(readonly gpu: Gpu) {}

  /** Makes room for `count` more texels, and gives the place of the first. */
  reserve(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length * 4 > this.floats.length) {
      const larger = allocateTexels(this.length * 1.5);
      larger.set(this.floats);
      this.floats = larger;
    }
    return first;
  }

  /** Gives the uniforms of `TEXELS_GLSL`. */
  upload(): Uniforms {
    const { floats, gpu } = this;
    if (this.#copy?.floats !== floats) {
      this.dispose();
      this.#copy = { texture: createTexelTexture(gpu, floats), floats };
    }
    gpu.gl.bindTexture(gpu.gl.TEXTURE_2D, this.#copy.texture);
    uploadTexels(gpu.gl, floats, this.length);
    return { stream: this.#copy.texture, streamTexel: [1 / WIDTH, (WIDTH * 4) / floats.length] };
  }

  dispose(): void {
    this.gpu.gl.deleteTexture(this.#copy?.texture ?? null);
    this.#copy = undefined;
  }
}
