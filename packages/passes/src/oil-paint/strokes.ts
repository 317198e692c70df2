import type { ShaderSource } from '../../../core/src/index.js';
import { RANDOM_GLSL } from '../noise.js';
import { FLOW_GLSL } from './flow.js';
import { STRIP_GLSL } from './strips.js';

const vertex = `${RANDOM_GLSL}${FLOW_GLSL}${STRIP_GLSL}
uniform sampler2D picture, coarse;
uniform vec2 resolution;
uniform ivec2 grid;
uniform int layer, shuffle, segments;
uniform float brush, stretch, need;
out vec2 place;
flat out vec4 paint;
flat out vec3 character;

void main() {
  int count = grid.x * grid.y;
  // Taken out of order, or the strokes would overlap like roof tiles.
  int index = int(uint(STRIP) * uint(shuffle) % uint(count));
  vec2 cell = vec2(index % grid.x, index / grid.x);
  #define DICE(n) fract(random(uvec3(cell, layer * 2 + n)) * vec4(1, 32, 1024, 32768))
  vec4 shape = DICE(0), manner = DICE(1);
  vec2 seed = (cell + shape.xy) / vec2(grid);
  paint = textureLod(picture, seed, 0.);

  // A finer brush touches only what the coarser one got wrong. It grows in, so that nothing pops in a moving picture.
  float weight = need == 0. ? 1. : smoothstep(need, 2. * need, distance(paint, textureLod(coarse, seed, 0.)));
  if (weight == 0. || STRIP >= count) { gl_Position = vec4(2, 2, 2, 1); return; }
  float halfWidth = brush * mix(.42, .62, shape.z) * weight;
  float halfSegment = brush * stretch * mix(.7, 1.3, shape.w) * weight / float(2 * segments);

  int fromSeed = 2 * JOINT - segments; // In half segments.
  float way = fromSeed < 0 ? -1. : 1.;
  vec2 heading = flowAt(seed) * way, at = seed;
  vec2 waver = vec2(-heading.y, heading.x) * (manner.x - .5) * .35;
  heading = normalize(heading + waver);
  int left = abs(fromSeed);
  do {
    int pace = min(left, 2 - (left & 1));
    vec2 ahead = heading * halfSegment * float(pace) / resolution;
    // The brush stops short of another colour.
    at += ahead * mix(1., .15, smoothstep(.06, .25, distance(paint, textureLod(picture, at + ahead, 0.))));
    vec2 flow = flowAt(at);
    if (pace > 0) heading = normalize(heading + flow * dot(flow, heading) + waver);
    left -= pace;
  } while (left > 0);

  vec2 across = vec2(-heading.y, heading.x) * way;
  place = vec2(float(fromSeed) / float(segments), SIDE);
  character = vec3(manner.y * 8., manner.z - .5, dot(across, vec2(-.6, .8)));
  gl_Position = vec4((at + across * place.y * halfWidth / resolution) * 2. - 1., 0, 1);
}`;

const fragment = `
uniform float relief, bristles;
in vec2 place;
flat in vec4 paint;
flat in vec3 character;
// Two targets, since blending spends the first one's alpha on coverage.
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 opacity;

// Two parabolas a turn, which look like a sine and cost a software renderer far less.
vec2 waves(vec2 turns) {
  vec2 phase = 1. - fract(turns) * 2.;
  return phase * (4. - 4. * abs(phase));
}

void main() {
  float hair = place.y * bristles + character.x;
  float groove = dot(waves(vec2(hair, hair * 2.3 + place.x * .32)), vec2(.6, .4));
  // Each hair runs dry at its own length.
  float along = abs(place.x) + (groove + 1.) * .09;
  float body = 1. - place.y * place.y - along * along * along * along;
  float cover = clamp(body / (fwidth(body) + .08), 0., 1.);

  // Light from the top left catches one bank of the stroke, and of each groove.
  float slope = (place.y * place.y * place.y * .9 + groove * .55) * character.z;
  float light = 1. + relief * (slope * .17 + character.y * .16);
  color = vec4(paint.rgb * light + paint.a * relief * max(slope, 0.) * .025, cover);
  opacity = vec4(paint.aaa, cover);
}`;

/** Curved strokes in layers from coarse to fine, after Hertzmann (1998), each of which finds its own way. */
export const STROKES: ShaderSource = { name: 'The "oil-paint" pass', vertex, fragment };
