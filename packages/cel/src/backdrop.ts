import { mat4 } from 'gl-matrix';
import { COLOR_GLSL, linearRgb, type Frame, type Rgba, type Uniforms } from '../../core/src/index.js';
import { identity, type Bounds, type Eye, type Sky } from '../../scene/src/index.js';
import { SHADOW_GLSL } from './lights/shadow.glsl.js';

export const SKY_SHADER = {
  name: 'The sky shader',
  vertex: `
uniform mat4 fromClip;
out vec3 ray;
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1., 1, 1);
  vec4 near = fromClip * vec4(gl_Position.xy, -1, 1);
  ray = near.xyz / near.w;
}`,
  fragment: `
in vec3 ray;
out vec4 fragment;
uniform vec3 top, horizon, bottom;
${COLOR_GLSL}
void main() {
  float height = normalize(ray).y, low = 1. - abs(height);
  fragment = vec4(toEncoded(mix(height > 0. ? top : bottom, horizon, low * low * low * low)), 1);
}`,
};

export const GROUND_SHADER = {
  name: 'The ground shadow shader',
  vertex: `
uniform mat4 toClip;
uniform vec3 corner, size;
out vec3 place;
out vec2 across;
void main() {
  across = vec2(gl_VertexID >> 1, gl_VertexID & 1);
  place = corner + size * vec3(across.x, 0, across.y);
  gl_Position = toClip * vec4(place, 1);
}`,
  fragment: `
in vec3 place;
in vec2 across;
out vec4 fragment;
uniform float darkness;
${SHADOW_GLSL}
void main() {
  float fade = 1. - smoothstep(.3, .5, length(across - .5));
  fragment = vec4(0, 0, 0, darkness * fade * (1. - unshadowed(place, vec3(0, 1, 0), 0.)));
}`,
};

/** Fills what the scenery has left empty, so that no pixel of sky is shaded and then covered. */
export function drawSky(frame: Frame, { top, horizon, bottom = horizon }: Sky<Rgba>, eye: Eye): void {
  // An orthographic camera has only one direction, so its sky is that of a camera with a lens.
  const lens = mat4.perspective(identity(), 1, frame.width / frame.height, 1, 2);
  const toClip = eye.orthographic ? mat4.multiply(lens, lens, eye.turn) : eye.toClip;
  const colors = { top: linearRgb(top), horizon: linearRgb(horizon), bottom: linearRgb(bottom) };
  frame.drawShader(SKY_SHADER, { ...colors, fromClip: mat4.invert(identity(), toClip) });
}

/** Darkens an unseen floor where the key does not reach it. Blending must be on. */
export function drawGroundShadow(frame: Frame, { min, size }: Bounds, eye: Eye, uniforms: Uniforms): void {
  const { gl } = frame;
  // It lies a little low, so that a floor of the scene's own covers it.
  const corner = min.map((part, axis) => part - eye.origin[axis] - (axis === 1 ? size[0] / 5000 : 0));
  frame.gpu.program(GROUND_SHADER).use({ ...uniforms, corner, size });
  gl.frontFace(gl.CCW);
  gl.enable(gl.CULL_FACE);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
