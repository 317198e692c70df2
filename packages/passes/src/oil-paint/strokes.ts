import type { ShaderSource } from '../../../core/src/index.js';
import { RANDOM_GLSL } from '../noise.js';
import { FLOW_GLSL } from './flow.js';

/** A stroke is a strip of this many segments each way from its seed. */
const SEGMENTS = 3;
export const STROKE_VERTICES = (2 * SEGMENTS + 1) * 2;

const vertex = `${RANDOM_GLSL}${FLOW_GLSL}
uniform sampler2D picture, coarse;
uniform vec2 resolution;
uniform ivec2 grid;
uniform int layer, shuffle;
uniform float brush, stretch, need;
out vec2 place;
flat out vec4 paint;
flat out vec3 character;

void main() {
  // Taken out of order, or the strokes would overlap like roof tiles.
  int index = int(uint(gl_InstanceID) * uint(shuffle) % uint(grid.x * grid.y));
  ivec2 cell = ivec2(index % grid.x, index / grid.x);
  #define DICE(n) random(uvec3(cell, layer * 8 + n))
  vec2 seed = (vec2(cell) + vec2(DICE(0), DICE(1))) / vec2(grid);
  paint = textureLod(picture, seed, 0.);

  // A finer brush touches only what the coarser one got wrong. It grows in, so that nothing pops in a moving picture.
  float weight = need == 0. ? 1. : smoothstep(need, 2. * need, distance(paint, textureLod(coarse, seed, 0.)));
  if (weight == 0.) { gl_Position = vec4(2, 2, 2, 1); return; }
  float halfWidth = brush * mix(.42, .62, DICE(2)) * weight;
  float pace = brush * stretch * mix(.7, 1.3, DICE(3)) * weight / ${2 * SEGMENTS}.;

  int joint = gl_VertexID / 2 - ${SEGMENTS};
  float way = joint < 0 ? -1. : 1.;
  vec2 heading = flowAt(seed) * way, at = seed;
  vec2 waver = vec2(-heading.y, heading.x) * (DICE(4) - .5) * .35;
  heading = normalize(heading + waver);
  for (int step = 0; step < abs(joint); step++) {
    vec2 ahead = heading * pace / resolution;
    // The brush stops short of another colour.
    at += ahead * mix(1., .15, smoothstep(.06, .25, distance(paint, textureLod(picture, at + ahead, 0.))));
    vec2 flow = flowAt(at);
    heading = normalize(heading + flow * dot(flow, heading) + waver);
  }

  vec2 across = vec2(-heading.y, heading.x) * way;
  place = vec2(float(joint) / ${SEGMENTS}., gl_VertexID % 2 * 2 - 1);
  character = vec3(DICE(5) * 50., DICE(6) - .5, dot(across, vec2(-.6, .8)));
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

void main() {
  float hair = place.y * bristles + character.x;
  float groove = sin(hair) * .6 + sin(hair * 2.3 + place.x * 2.) * .4;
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

/** Curved strokes in layers from coarse to fine, after Hertzmann (1998), each one an instance that finds its own way. */
export const STROKES: ShaderSource = { name: 'The "oil-paint" pass', vertex, fragment };
