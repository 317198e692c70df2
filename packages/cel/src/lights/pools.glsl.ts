import { MAX_POOLS, POOL_FALLOFF_GLSL } from '../../../scene/src/index.js';

export const POOL_VECTORS = 3;

/** Sums the pools that the grid lists for a place. See `PoolGrid` for how a cell holds them. */
export const POOLS_GLSL = `
// For each pool: its place and 1 / range², its light and attenuation, and its cone.
layout(std140) uniform Pools { vec4 pools[${MAX_POOLS * POOL_VECTORS}]; };
uniform highp usampler3D poolGrid;
uniform vec4 toPoolGrid;
uniform vec3 lastPoolCell;
uniform int poolPages;
${POOL_FALLOFF_GLSL}
vec3 pooled(vec3 place, vec3 n) {
  // Neighbouring pixels may loop over other pools, so the loop cannot take derivatives of its own.
  vec3 nX = dFdx(n), nY = dFdy(n), placeX = dFdx(place), placeY = dFdy(place);
  ivec3 cell = ivec3(clamp(place * toPoolGrid.w + toPoolGrid.xyz, vec3(0), lastPoolCell));
  vec3 sum = vec3(0);
#ifdef POOL_PAGES
  for (int page = 0; page < poolPages; page++, cell.z += int(lastPoolCell.z) + 1)
#endif
  for (uvec4 list = texelFetch(poolGrid, cell, 0); list.x != 0u; list = uvec4(list.yzw, list.x >> 10)) {
    int at = int(list.x & 1023u) - 1;
    vec4 sphere = pools[at], glow = pools[at + 1];
    vec3 toPool = sphere.xyz - place;
    float squared = max(dot(toPool, toPool), 1e-20), inverse = inversesqrt(squared);
    toPool *= inverse;
#ifdef ATTENUATION
    float share = poolFalloff(squared * inverse, inversesqrt(sphere.w), glow.w);
#else
    float share = poolWindow(squared * sphere.w);
#endif
#ifdef SPOTS
    vec4 cone = pools[at + 2];
    float within = clamp(cone.w - dot(cone.xyz, toPool), 0., 1.);
    share *= within * within;
#endif
    float facing = dot(n, toPool), swing = facing * inverse;
    float change = abs(dot(toPool, nX + placeX * swing)) + abs(dot(toPool, nY + placeY * swing));
    sum += glow.rgb * (share * cel(facing, change));
  }
  return sum;
}`;
