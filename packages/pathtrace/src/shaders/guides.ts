/** What the camera's ray meets, which guides the filter and finds a pixel's history. */
export const GUIDES_GLSL = `
layout(location = 1) out vec4 albedo; // with the alpha that the pixel has before shadows, glass and smoke
layout(location = 2) out vec4 shape; // the normal in the view, and how soon history goes stale
layout(location = 3) out vec4 motion; // the pixel and depth in the last frame, and the depth now
uniform float brightest;

void veil(vec3 color, float clear) {
  albedo = albedo * clear + vec4(color, 1. - clear);
  shape.xyz *= clear;
}

void describe(Ray ray, Hit solid, Surface s, Lobes l, vec4 backdrop, vec4 ground) {
  albedo = backdrop;
  shape = vec4(0);
  motion = vec4(seenBefore(vec4(ray.direction, 0)).xy, 0, 0);
  if (ground.w > 0.) motion = vec4(seenBefore(vec4(ground.xyz, 1)), -depthAlong(ray, distance(ray.origin, ground.xyz)));
  if (solid.spot.triangle < 0) return;
#ifdef BLENDS
  s = surfaceAt(solid.spot, ray.direction);
  l = lobesOf(s, -ray.direction * frameAround(s.normal));
#endif
  albedo = vec4(min(s.emission, brightest) + (s.unlit ? vec3(0) : l.diffuse + l.specular + l.coat + l.glass * s.color), 1);
  shape = vec4(s.normal * mat3(fromView), .7 * (1. - l.alpha) * (1. - l.alpha) * max(s.metallic, s.transmission));
  motion = vec4(seenBefore(placeBefore(solid.spot)), depthAlong(ray, solid.distance));
  float haze = hazeAt(solid.distance);
  veil(fogColor * haze, 1. - haze);
}

void describeSmoke(Passage passage) {
  veil(smokeColor * (1. - passage.clear) + passage.glow, passage.clear);
  shape.w = max(shape.w, min(3. * (1. - passage.clear + total(passage.glow)), 1.));
}
`;
