import type { Target } from '../../../core/src/index.js';

const ATTACHMENTS = 4;

/** A framebuffer for drawing into several textures at once. */
export class Canvas {
  readonly #gl: WebGL2RenderingContext;
  readonly #framebuffer: WebGLFramebuffer;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
  }

  bind(textures: readonly (WebGLTexture | null)[]): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    for (let at = 0; at < ATTACHMENTS; at++) {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, textures[at] ?? null, 0);
    }
    gl.drawBuffers(textures.map((_, at) => gl.COLOR_ATTACHMENT0 + at));
  }

  /** Binds targets of one size, with their whole viewport. */
  bindTargets(targets: readonly Target[]): void {
    this.bind(targets.map(({ texture }) => texture));
    this.#gl.viewport(0, 0, targets[0].width, targets[0].height);
  }

  dispose(): void {
    this.#gl.deleteFramebuffer(this.#framebuffer);
  }
}
