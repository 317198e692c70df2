export const MAX_CASCADES = 3;

/** How much of the key reaches a place. `slant` is 0 where the surface faces the key, and 1 where it is edge on. */
export const SHADOW_GLSL = `
uniform highp sampler2DArrayShadow shadowMaps;
uniform mat4 toShadow; // x and y in the scene's units, and z as the maps hold it
uniform vec4 cascades[${MAX_CASCADES}]; // from coarse to fine: the middle, the width and the layer
uniform float shadowTexel; // as a share of a map's width

float unshadowed(vec3 place, vec3 surface, float slant) {
  vec3 point = (toShadow * vec4(place, 1)).xyz;
  vec4 cascade = cascades[0];
  for (int finer = 1; finer < ${MAX_CASCADES}; finer++) {
    vec2 away = abs(point.xy - cascades[finer].xy);
    if (max(away.x, away.y) < cascades[finer].z * .49) cascade = cascades[finer];
  }
  // Stepping off the surface clears the filter's width, and the errors of both eyes' levels of detail.
  vec2 pixel = vec2(length(dFdx(place)), length(dFdy(place)));
  point += mat3(toShadow) * surface * (cascade.z * shadowTexel * (1. + 2. * slant) + min(pixel.x, pixel.y) * .5);
  vec2 uv = (point.xy - cascade.xy) / cascade.z + .5;
  float sum = 0.;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = (vec2(tap & 1, tap >> 1) - .5) * shadowTexel * 1.25;
    sum += texture(shadowMaps, vec4(uv + offset, cascade.w, min(point.z, .9999)));
  }
  if (any(greaterThan(abs(uv - .5), vec2(.5)))) return 1.;
  // The filter's soft edge is cut back to a pixel, which leaves a smooth line where texels would show as stairs.
  return clamp((sum * .25 - .5) / clamp(max(pixel.x, pixel.y) * .6 / (cascade.z * shadowTexel), .1, 1.) + .5, 0., 1.);
}`;
