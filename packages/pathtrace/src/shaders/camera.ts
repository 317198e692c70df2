export const CAMERA_GLSL = `
uniform mat4 fromView, toViewBefore;
uniform vec3 lens, lensBefore; // half the picture's width and height one unit away, and 1 if the rays are parallel
uniform vec2 resolution, depthRange;
uniform float jitter;
uniform sampler2D cornersBefore, placementsBefore;

Ray rayThrough(vec2 pixel) {
  vec2 across = (2. * pixel / resolution - 1.) * lens.xy;
  vec3 way = vec3(across * (1. - lens.z), -1);
  vec2 range = depthRange * length(way);
  return Ray((fromView * vec4(across * lens.z, 0, 1)).xyz, mat3(fromView) * normalize(way), range.x, range.y);
}

// An orthographic camera has only one direction, so its sky is that of a camera with a lens.
vec3 skywardThrough(vec2 pixel) {
  vec2 across = (2. * pixel / resolution - 1.) * lens.xy * mix(1., ${Math.tan(0.5)} / lens.y, lens.z);
  return mat3(fromView) * normalize(vec3(across, -1));
}

float depthAlong(Ray ray, float distance) { return -dot(ray.direction, fromView[2].xyz) * distance; }

vec4 placeBefore(Spot spot) {
  vec4 place = vec4(blended(cornersBefore, spot).xyz, 1);
#ifdef PLACEMENTS
  place.xyz = place * outOfPlacement(placementsBefore, spot.placement);
#endif
  return place;
}

// The pixel and the depth at which the last frame had a point or a direction.
vec3 seenBefore(vec4 place) {
  vec3 seen = (toViewBefore * place).xyz;
  return vec3((seen.xy / (lensBefore.xy * mix(max(-seen.z, 1e-18), 1., lensBefore.z)) + 1.) * resolution / 2., -seen.z);
}
`;
