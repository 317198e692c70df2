import { VOLUME_GLOW_GLSL } from '../../../scene/src/index.js';

/** What a volume is made of. Places are in its texture, and distances in the scene's units. */
export const MEDIUM_GLSL = `
uniform highp sampler3D cells, lights;
uniform vec3 albedo;
uniform float extinction, emission;
${VOLUME_GLOW_GLSL}
// The light that a unit of length gives towards the eye, and how much it stops.
vec4 mediumAt(vec3 place) {
  vec2 cell = textureLod(cells, place, 0.).rg;
  float stops = max(cell.r, 0.) * extinction;
  return vec4(albedo * textureLod(lights, place, 0.).rgb * stops + emission * volumeGlow(cell.g), stops);
}

// The light and the opacity of a stretch of even medium. Light born in it is dimmed only by the part in front of it.
vec4 across(vec4 medium, float span) {
  float depth = medium.a * span, opacity = 1. - exp(-depth);
  return vec4(medium.rgb * span * (depth < .01 ? 1. - depth * .5 : opacity / depth), opacity);
}`;

/** A pixel's ray, from the near plane to the scene's surface. */
export const RAY_GLSL = `
uniform sampler2D sceneDepth;
uniform mat4 fromClip;
uniform mat3 toScene;
uniform vec2 resolution;
uniform vec3 toKey;
struct Ray { vec3 origin, direction; float end; };

float depthAt(vec2 pixel) { return texelFetch(sceneDepth, ivec2(clamp(pixel, vec2(0), resolution - 1.)), 0).r; }

Ray rayAt(vec2 pixel, float depth) {
  vec4 near = fromClip * vec4(pixel / resolution * 2. - 1., -1, 1), far = near + fromClip[2] * (depth * 2.);
  vec3 origin = near.xyz / near.w, way = far.xyz / far.w - origin;
  float end = max(length(toScene * way), 1e-20);
  return Ray(origin, way / end, end);
}

// The distances at which a line enters a box and leaves it.
vec2 crossing(vec3 origin, vec3 direction, vec3 low, vec3 high) {
  vec3 inverse = 1. / mix(direction, vec3(1e-12), equal(direction, vec3(0)));
  vec3 a = (low - origin) * inverse, b = (high - origin) * inverse, enters = min(a, b), leaves = max(a, b);
  return vec2(max(max(enters.x, enters.y), max(enters.z, 0.)), min(min(leaves.x, leaves.y), leaves.z));
}`;

/** Steps lie at whole multiples of their length from the near plane, so that they hold still as the smoke moves. */
export const WALK_GLSL = `
uniform vec3 low, high;
uniform float stride, cellSize;
struct Walk { float at, next, end; int left; };

Walk walkOf(Ray ray) {
  vec2 span = crossing(ray.origin, ray.direction, low, high);
  return Walk(span.x, floor(span.x / stride) * stride, min(span.y, ray.end), 1024);
}

// The middle of the next step, and its length.
vec2 advance(inout Walk walk) {
  float from = walk.at;
  walk.next += stride;
  walk.left--;
  walk.at = max(min(walk.next, walk.end), from);
  return vec2((from + walk.at) * .5, walk.at - from);
}

bool goesOn(Walk walk) { return walk.at < walk.end && walk.left > 0; }`;

/** Gives linear, premultiplied light. */
export const MARCH_GLSL = `
vec4 march(Ray ray) {
  Walk walk = walkOf(ray);
  vec4 sum = vec4(0);
  do {
    vec2 stretch = advance(walk);
    sum += (1. - sum.a) * across(mediumAt(ray.origin + ray.direction * stretch.x), stretch.y);
  } while (goesOn(walk) && sum.a < .998);
  return sum;
}`;
