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

const STEER = `
uniform sampler2D near, wide;
void main() {
  // Where the picture is flat, the hand sweeps in slow diagonal waves.
  float sweep = 4.2 + sin(uv.x * 7. + sin(uv.y * 5.) * 1.5) * .9;
  vec2 doubled = texture(near, uv).xy - .5 + (texture(wide, uv).xy - .5) * .6 + vec2(cos(sweep), sin(sweep)) * .0012;
  result = vec4(doubled * inversesqrt(dot(doubled, doubled) + 1e-16) * .5 + .5, 0, 1);
}`;

/** Where a picture's edges run: those close by, and those of a wider area for the places that have none. */
export function drawFlow(frame: Frame, picture: Target): Target {
  const { width, height } = picture;
  const format = preciseFormat(frame);
  const uniforms = { picture: picture.texture, texel: [1 / width, 1 / height] };
  const near = blur(frame, drawInto(frame, frame.borrow({ width, height, format }), TENSOR, uniforms));
  const wide = blur(frame, shrink(frame, near, frame.borrow({ ...reduced(near, 6), format })));
  return drawInto(frame, frame.borrow({ width, height }), STEER, { near: near.texture, wide: wide.texture });
}

/** `flowAt(uv)` is a unit vector along the edges there. Which of its two ways it points is arbitrary. */
export const FLOW_GLSL = `
uniform sampler2D flow;
vec2 flowAt(vec2 at) {
  vec2 doubled = normalize(textureLod(flow, at, 0.).xy - .499);
  vec2 halved = sqrt(max(.5 + vec2(-.5, .5) * doubled.x, 0.));
  return vec2(doubled.y < 0. ? halved.x : -halved.x, halved.y);
}`;
