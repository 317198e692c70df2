import { createProgramInfoFromProgram, setUniforms } from 'twgl.js';
import { RenderwrightError } from '../errors.js';

/** GLSL ES 3.00 without the version and precision lines. */
export interface ShaderSource {
  /** What an error calls it, such as `The "bloom" pass`. */
  name: string;
  /** By default, one triangle over the whole target, which hands `in vec2 uv` to the fragment shader. */
  vertex?: string;
  fragment: string;
  /** The lines that error numbers refer to, where the shader restarts them with `#line 1`. */
  authored?: string;
}

export type Uniforms = Record<string, unknown>;

/** A linked shader. */
export interface Program {
  /** Makes it the one that draws, and sets these uniforms. */
  use(uniforms: Uniforms): void;
  /** Sets more uniforms while it is in use. Names that it lacks are ignored. */
  set(uniforms: Uniforms): void;
  /** @internal */
  dispose(): void;
}

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
#line 1
`;

const COVER_TARGET = `
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(uv * 2. - 1., 0, 1);
}`;

function describeFault(name: string, log: string, code: string): string {
  const [, line, fault] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
  const text = code.split('\n')[Number(line) - 1]?.trim();
  if (text) return `${name} does not compile. Line ${line}: ${fault}\n  ${line} | ${text}`;
  return `${name} does not compile: ${fault ?? log.replaceAll('\0', '').trim()}`;
}

function wrap(gl: WebGL2RenderingContext, program: WebGLProgram): Program {
  const info = createProgramInfoFromProgram(gl, program);
  return {
    use(uniforms) {
      gl.useProgram(program);
      setUniforms(info, uniforms);
    },
    set: (uniforms) => setUniforms(info, uniforms),
    dispose: () => gl.deleteProgram(program),
  };
}

/** Starts to link. Its result waits for the driver, and asks it only the link status unless that fails. */
export function startLinking(gl: WebGL2RenderingContext, source: ShaderSource): () => Program | RenderwrightError {
  const { name, vertex = COVER_TARGET, fragment, authored } = source;
  const program = gl.createProgram();
  const stages = [vertex, fragment].map((code, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, HEADER + code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return { shader, code };
  });
  gl.linkProgram(program);
  return () => {
    try {
      if (gl.getProgramParameter(program, gl.LINK_STATUS)) return wrap(gl, program);
      const failed = stages.find(({ shader }) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
      const log = failed ? gl.getShaderInfoLog(failed.shader) : gl.getProgramInfoLog(program);
      gl.deleteProgram(program);
      return new RenderwrightError('shader-error', describeFault(name, log ?? '', authored ?? failed?.code ?? ''));
    } finally {
      for (const { shader } of stages) gl.deleteShader(shader);
    }
  };
}
