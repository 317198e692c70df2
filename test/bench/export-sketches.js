// Moving pictures for the export and formats benchmarks. Each gives its context, and `draw(time)`.

const canvasOf = (size) => Object.assign(document.createElement('canvas'), size);

const VERTEX = `#version 300 es
uniform float time, aspect;
out vec3 tint;
void main() {
  float id = float(gl_VertexID / 3), corner = float(gl_VertexID % 3) * 2.094 + time + id;
  vec2 centre = vec2(sin(id * 1.7 + time * .6), cos(id * 2.3 + time * .4)) * .85;
  tint = .55 + .45 * cos(id + float(gl_VertexID % 3) * .5 + vec3(0, 2, 4));
  gl_Position = vec4(centre + vec2(cos(corner) / aspect, sin(corner)) * .16, 0, 1);
}`;

const FRAGMENT = `#version 300 es
precision mediump float;
in vec3 tint;
out vec4 color;
void main() { color = vec4(tint, 1); }`;

/** Sixty shaded triangles. */
export function triangles(size, { clear = false, antialias = false } = {}) {
  const gl = canvasOf(size).getContext('webgl2', { antialias });
  const program = gl.createProgram();
  for (const [type, code] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1f(gl.getUniformLocation(program, 'aspect'), size.width / size.height);
  if (!clear) gl.clearColor(0.06, 0.08, 0.14, 1);
  const clock = gl.getUniformLocation(program, 'time');
  return {
    context: gl,
    draw(time) {
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.uniform1f(clock, time);
      gl.drawArrays(gl.TRIANGLES, 0, 180);
    },
    dispose: () => gl.getExtension('WEBGL_lose_context').loseContext(),
  };
}

/** Forty discs and a line of text. */
export function discs(size, settings) {
  const { width, height } = size;
  const context = canvasOf(size).getContext('2d', settings);
  context.font = `${height / 10}px sans-serif`;
  return {
    context,
    draw(time) {
      context.fillStyle = '#101424';
      context.fillRect(0, 0, width, height);
      for (let id = 0; id < 40; id++) {
        const [x, y] = [Math.sin(id * 1.7 + time * 0.6), Math.cos(id * 2.3 + time * 0.4)];
        context.fillStyle = `hsl(${id * 37} 70% 60%)`;
        context.beginPath();
        context.arc(width * (0.5 + x * 0.42), height * (0.5 + y * 0.42), height / 16, 0, 2 * Math.PI);
        context.fill();
      }
      context.fillStyle = '#fff';
      context.fillText(`${time.toFixed(2)} s`, height / 20, height / 8);
    },
  };
}
