import { MAX_POOLS, POOL_FALLOFF_GLSL } from '../../../scene/src/index.js';

/** Each pool is a column of texels: its place and 1 / range², its light and attenuation, and its cone. */
export const POOL_TABLE = { width: MAX_POOLS * 2, height: 4 };

/** Sums the pools that the grid lists for a place. See `PoolGrid` for how a cell holds them. */
export const POOLS_GLSL = `
uniform sampler2D pools;
uniform highp isampler3D poolGrid;
uniform vec3 toPoolGrid, poolGridOrigin;
uniform float poolPageDepth;
${POOL_FALLOFF_GLSL}
// Neighbouring pixels may loop over other pools, so it takes no derivatives: slopes has those of n and place.
vec3 sumList(ivec4 list, vec3 place, vec3 n, mat4x3 slopes, vec3 bands) {
  vec3 sum = vec3(0);
  // With the test at the top, software renderers would run the body once more after it fails.
  do {
    float column = (float(list.x & 1023) + .5) * ${1 / POOL_TABLE.width};
    vec4 sphere = textureLod(pools, vec2(column, .125), 0.), glow = textureLod(pools, vec2(column, .375), 0.);
    vec3 toPool = sphere.xyz - place;
    float squared = dot(toPool, toPool) + 1e-20, inverse = inversesqrt(squared);
#ifdef ATTENUATION
    float share = poolFalloff(squared * inverse, inversesqrt(sphere.w), glow.w);
#else
    float share = poolWindow(squared * sphere.w);
#endif
#ifdef SPOTS
    vec4 cone = textureLod(pools, vec2(column, .625), 0.);
    float within = clamp(cone.w - dot(cone.xyz, toPool) * inverse, 0., 1.);
    share *= within * within;
#endif
    float facing = dot(n, toPool) * inverse, swing = facing * inverse;
    float change = (abs(dot(toPool, slopes[0] + slopes[2] * swing)) + abs(dot(toPool, slopes[1] + slopes[3] * swing))) * inverse;
    sum += glow.rgb * (share * stepsOf(facing, change, bands));
    list = ivec4(list.yzw, list.x >> 10);
  } while (list.x != 0);
  return sum;
}

vec3 pooled(vec3 place, vec3 n, vec3 bands) {
  mat4x3 slopes = mat4x3(dFdx(n), dFdy(n), dFdx(place), dFdy(place));
  vec3 cell = place * toPoolGrid + poolGridOrigin;
#ifdef POOL_PAGES
  vec3 sum = vec3(0);
  cell.z = clamp(cell.z, .001, .999) * poolPageDepth;
  do {
    sum += sumList(textureLod(poolGrid, cell, 0.), place, n, slopes, bands);
    cell.z += poolPageDepth;
  } while (cell.z < 1.);
  return sum;
#else
  return sumList(textureLod(poolGrid, cell, 0.), place, n, slopes, bands);
#endif
}`;
