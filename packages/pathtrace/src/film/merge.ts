import type { ShaderSource } from '../../../core/src/index.js';
import { FILM_GLSL } from './film.js';

/** In a moving picture, history counts for at most this many samples, so each new one keeps an eighth of the weight. */
export const MOST_HISTORY = 7;
/** Half floats cannot hold a longer mean. */
const MOST_GUIDE_SAMPLES = 128;

const merge = (body: string): ShaderSource => ({
  name: "The path tracer's merging shader",
  fragment: `
${FILM_GLSL}
layout(location = 0) out vec4 light;
layout(location = 1) out vec4 albedo;
layout(location = 2) out vec4 shape;
layout(location = 3) out vec4 tally;
uniform sampler2D newLights, newAlbedos, newShapes, motions;
uniform float mostKept, usualDepth, pixelSize, parallel;
uniform mat3 turnBack;

void main() {
  light = texelFetch(newLights, HERE, 0);
  albedo = texelFetch(newAlbedos, HERE, 0);
  shape = texelFetch(newShapes, HERE, 0);
  vec4 motion = texelFetch(motions, HERE, 0);
  // One path through a degenerate triangle would otherwise spoil its pixel for good.
  if (!(dot(abs(light) + abs(albedo) + abs(shape), vec4(1)) < 1e9)) light = albedo = shape = vec4(0, 0, 0, 1);
  vec4 signal = signalOf(light, albedo);
  tally = vec4(dot(signal, signal), 1, motion.w, shape.w);
  shape.w = motion.w == 0. ? 0. : usualDepth / (usualDepth + abs(motion.w));
${body}
}`,
});

/** Each adds one sample to a film: an empty one, one of the same picture, or one of the last frame's. */
export const MERGES = {
  fresh: merge(''),

  still: merge(`
  vec4 before = texelFetch(tallies, HERE, 0);
  float count = min(before.y, mostKept) + 1., share = 1. / count;
  float guideShare = count > ${MOST_GUIDE_SAMPLES}. ? 0. : share;
  light = mix(texelFetch(lights, HERE, 0), light, share);
  albedo = mix(texelFetch(albedos, HERE, 0), albedo, guideShare);
  shape = mix(texelFetch(shapes, HERE, 0), shape, guideShare);
  tally = vec4(mix(before.x, tally.x, share), count, before.zw);`),

  moved: merge(`
  vec2 corner = floor(motion.xy - .5), within = motion.xy - .5 - corner;
  float depth = motion.w == 0. ? 0. : motion.z;
  // The ground and the backdrop have no normal, and the ground may be seen at any slant.
  float tolerance = depth * .01 + 2. * pixelSize * mix(depth, 1., parallel) / max(abs(shape.z), .1);
  vec3 normal = turnBack * shape.xyz;
  vec4 signals = vec4(0), sums = vec4(0);
  float weights = 0.;
  for (int tap = 0; tap < 4; tap++) {
    vec2 side = vec2(tap & 1, tap >> 1), shares = mix(1. - within, within, side);
    ivec2 pixel = ivec2(clamp(corner + side, -1., 65536.));
    vec4 before = texelFetch(tallies, pixel, 0);
    bool isSame = abs(abs(before.z) - depth) <= tolerance && distance(texelFetch(shapes, pixel, 0).xyz, normal) < .5;
    float weight = isSame && isInside(pixel, tallies) ? shares.x * shares.y : 0.;
    signals += weight * signalOf(texelFetch(lights, pixel, 0), texelFetch(albedos, pixel, 0));
    sums += weight * vec4(before.x, min(before.y, ${MOST_HISTORY}.), 0, before.w);
    weights += weight;
  }
  if (weights > .05) {
    sums /= weights;
    // Smoke, mirrors and glass show what does not move with the surface.
    float count = min(sums.y, mix(${MOST_HISTORY}., 1., max(sums.w, tally.w))) + 1.;
    light = lightOf(mix(signals / weights, signal, 1. / count), albedo);
    tally.xy = vec2(mix(sums.x, tally.x, 1. / count), count);
  }`),
};
