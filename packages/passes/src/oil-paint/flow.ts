import type { Frame, Target } from '../../../core/src/index.js';
import { blur, drawInto, preciseFormat, reduced, shrink } from '../blur.js';

/** The structure tensor (Di Zenzo 1986) as a vector at twice the gradient's angle, so that opposite edges add up. */
const TENSOR = `
uniform sampler2D picture;
uniform vec2 texel;
vec4 at(float x, float y) { return textureLod(picture, uv + texel * vec2(x, y), 0.); }
void main() {
  vec4 rising = at(.5, .5) - at(-.5, -.5), falling = at(.5, -.5) - at(-.5, .5);
  vec4 dx = rising + falling, dy = rising - falling;
  vec2 doubled = vec2(dot(dx, dx) - dot(dy, dy), 2. * dot(dx, dy));
  // Weighted by the gradient and not its square, or one hard edge would drown its neighbours.
  result = vec4(doubled * inversesqrt(length(doubled) + 1e-8) / 8. + .5, 0, 1);
}`;

/** Where a picture's edges run: close by, and over a wider area for the places that have none. */
export function drawFlow(frame: Frame, picture: Target): { near: Target; wide: Target } {
  const { width, height } = picture;
  const format = preciseFormat(frame);
  const uniforms = { picture: picture.texture, texel: [1 / width, 1 / height] };
  const near = blur(frame, drawInto(frame, frame.borrow({ width, height, format }), TENSOR, uniforms));
  return { near, wide: blur(frame, shrink(frame, near, frame.borrow({ ...reduced(near, 6), format }))) };
}

/** `flowAt(uv)` is a unit vector along the edges there. Which of its two ways it points is arbitrary. */
export const FLOW_GLSL = `
uniform sampler2D nearFlow, wideFlow;
vec2 flowAt(vec2 at) {
  vec2 near = textureLod(nearFlow, at, 0.).xy - .5, wide = textureLod(wideFlow, at, 0.).xy - .5;
  // Where the picture is flat, the hand sweeps in slow diagonal waves.
  float sweep = 4.2 + sin(at.x * 7. + sin(at.y * 5.) * 1.5) * .9;
  vec2 doubled = near + wide * .6 + vec2(cos(sweep), sin(sweep)) * .0012;
  float angle = atan(doubled.y, doubled.x) / 2.;
  return vec2(-sin(angle), cos(angle));
}`;
