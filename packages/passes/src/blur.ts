import type { Frame, Size, Target, TargetFormat, Uniforms } from '../../core/src/index.js';

/** For light in linear, which 8 bits would hold only in bands. */
export const preciseFormat = ({ gpu }: Frame): TargetFormat => (gpu.floatTargets ? 'rgba16f' : 'rgba8');

/** A size `factor` times smaller, and never larger. */
export function reduced({ width, height }: Size, factor: number): Size {
  const side = (pixels: number) => Math.max(1, Math.round(pixels / Math.max(1, factor)));
  return { width: side(width), height: side(height) };
}

/** Draws a fragment shader into a borrowed target. */
export function drawInto(frame: Frame, target: Target, fragment: string, uniforms: Uniforms): Target {
  frame.bind(target);
  frame.drawShader(
    { name: 'A built-in shader', fragment: `in vec2 uv;\nlayout(location = 0) out vec4 result;\n${fragment}` },
    uniforms,
  );
  return target;
}

/** The GLSL that `shrink` applies to each sample, with its uniforms. It defines `vec4 sift(vec4 stored)`. */
export interface Sieve {
  glsl: string;
  uniforms?: Uniforms;
}

const KEEP_ALL: Sieve = { glsl: 'vec4 sift(vec4 stored) { return stored; }' };

/** Averages a picture down in one draw. Every pixel counts, so small highlights do not flicker as they move. */
export function shrink(frame: Frame, from: Target, to: Target, { glsl, uniforms }: Sieve = KEEP_ALL): Target {
  // Each filtered sample covers two pixels by two.
  const taps = Math.ceil(from.height / to.height / 2 - 0.05);
  const fragment = `${glsl}
uniform sampler2D picture;
uniform vec2 stride;
uniform float taps;
void main() {
  vec2 corner = uv - stride * (taps - 1.) / 2., tap = vec2(0);
  vec4 sum = vec4(0);
  // One loop, tested at its end: software renderers run a body once more after its test fails.
  do {
    sum += sift(textureLod(picture, corner + stride * tap, 0.));
    tap = tap.x + 1. < taps ? vec2(tap.x + 1., tap.y) : vec2(0, tap.y + 1.);
  } while (tap.y < taps);
  result = sum / (taps * taps);
}`;
  const stride = [1 / to.width / taps, 1 / to.height / taps];
  return drawInto(frame, to, fragment, { ...uniforms, picture: from.texture, stride, taps });
}

/** The standard deviation of `blur`, in texels. */
export const BLUR_SIGMA = Math.SQRT2;

/** The binomial kernel 1 8 28 56 70 56 28 8 1, in five filtered samples. */
export const BLURRED_GLSL = `
vec4 blurred(sampler2D picture, vec2 at, vec2 texel) {
  vec2 near = texel * (112. / 84.), far = texel * (28. / 9.);
  return (70. * texture(picture, at)
    + 84. * (texture(picture, at - near) + texture(picture, at + near))
    + 9. * (texture(picture, at - far) + texture(picture, at + far))) / 256.;
}`;

const BLUR = `${BLURRED_GLSL}
uniform sampler2D picture;
uniform vec2 texel;
void main() { result = blurred(picture, uv, texel); }`;

/** A copy of a target, blurred along one axis. */
export function blurAlong(frame: Frame, from: Target, axis: 'x' | 'y'): Target {
  const { width, height, format } = from;
  const texel = axis === 'x' ? [1 / width, 0] : [0, 1 / height];
  return drawInto(frame, frame.borrow({ width, height, format }), BLUR, { picture: from.texture, texel });
}

export const blur = (frame: Frame, from: Target): Target => blurAlong(frame, blurAlong(frame, from, 'x'), 'y');
