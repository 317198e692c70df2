import { mat4 } from 'gl-matrix';
import type { Uniforms } from '../../../core/src/index.js';
import { identity, type Vector } from '../../../scene/src/index.js';
import { sameItems } from '../plan/same-items.js';
import type { ShadowFit } from './cascades.js';
import { MAX_CASCADES } from './shadow.glsl.js';

/** The key's depth maps at one size. A map is drawn again only when what it shows has changed. */
export class ShadowMaps {
  readonly #gl: WebGL2RenderingContext;
  readonly #texture: WebGLTexture;
  readonly #framebuffer: WebGLFramebuffer;
  /** For each layer, all that its picture depends on. */
  readonly #drawn: (readonly unknown[])[] = [];

  constructor(
    gl: WebGL2RenderingContext,
    readonly texels: number,
  ) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    const kind = gl.TEXTURE_2D_ARRAY;
    gl.bindTexture(kind, (this.#texture = gl.createTexture()));
    gl.texStorage3D(kind, 1, gl.DEPTH_COMPONENT24, texels, texels, MAX_CASCADES);
    gl.texParameteri(kind, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(kind, axis, gl.CLAMP_TO_EDGE);
  }

  holds(layer: number, causes: readonly unknown[]): boolean {
    return sameItems(this.#drawn[layer] ?? [], causes);
  }

  /** Binds and clears a layer for `paint`, which says whether it drew everything. */
  draw(layer: number, causes: readonly unknown[], paint: () => boolean): void {
    const gl = this.#gl;
    this.#drawn[layer] = [];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.#texture, 0, layer);
    gl.viewport(0, 0, this.texels, this.texels);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1.5, 4);
    if (paint()) this.#drawn[layer] = causes;
  }

  /** What `unshadowed` needs, for an eye at `origin`. */
  uniforms({ toKey, top, depth, cascades }: ShadowFit, origin: Vector): Uniforms {
    const [x, y] = cascades[0].middle;
    const toShadow = mat4.fromScaling(identity(), [1, 1, -1 / depth]);
    mat4.translate(toShadow, toShadow, [-x, -y, -top]);
    mat4.translate(toShadow, mat4.multiply(toShadow, toShadow, toKey), [...origin]);
    const squares = Array.from({ length: MAX_CASCADES }, (_, index) => {
      const layer = Math.min(index, cascades.length - 1);
      const { middle, width } = cascades[layer];
      return [middle[0] - x, middle[1] - y, width, layer];
    });
    return { shadowMaps: this.#texture, toShadow, cascades: squares.flat(), shadowTexel: 1 / this.texels };
  }

  dispose(): void {
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#gl.deleteTexture(this.#texture);
  }
}
