/** Each instance has a cost of its own, so one holds many strips. */
const STRIPS_AN_INSTANCE = 256;

/** Which strip a vertex belongs to, at which of its joints, and on which side. It needs `uniform int segments`. */
export const STRIP_GLSL = `
#define STRIP (gl_InstanceID * ${STRIPS_AN_INSTANCE} + gl_VertexID / (2 * segments + 2))
#define JOINT (gl_VertexID / 2 % (segments + 1))
#define SIDE (gl_VertexID % 2 * 2 - 1)`;

/** Draws strips of quads that have no attributes. */
export class Strips {
  readonly #gl: WebGL2RenderingContext;
  /** By the number of segments. */
  readonly #indices = new Map<number, WebGLBuffer>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** It rounds `count` up, and the shader must drop the strips past it. */
  draw(count: number, segments: number): void {
    const gl = this.#gl;
    const length = STRIPS_AN_INSTANCE * segments * 6;
    const known = this.#indices.get(segments);
    const buffer = known ?? gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    if (!known) {
      const indices = new Uint16Array(length).map((_, at) => {
        const quad = Math.floor(at / 6);
        return (quad + Math.floor(quad / segments)) * 2 + [0, 1, 2, 2, 1, 3][at % 6];
      });
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
      this.#indices.set(segments, buffer);
    }
    gl.drawElementsInstanced(gl.TRIANGLES, length, gl.UNSIGNED_SHORT, 0, Math.ceil(count / STRIPS_AN_INSTANCE));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, null);
    gl.flush(); // A software renderer fills these in while it sets up the next.
  }

  dispose(): void {
    for (const buffer of this.#indices.values()) this.#gl.deleteBuffer(buffer);
  }
}
