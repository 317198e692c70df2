import { VOLUME_GLOW_GLSL } from '../../../scene/src/index.js';

export const SMOKE_GLSL = `
struct Passage {
  float clear; // the share of the light from beyond that gets through
  vec3 glow;
  float scattersAt; // a distance, picked by how much light is stopped there
};

#ifdef VOLUME
uniform highp sampler3D volume;
uniform mat4 toVolume;
uniform vec3 volumeLow, volumeHigh, volumeCells, smokeColor;
uniform float extinction, emission;
uniform bool fireHasPool;
${VOLUME_GLOW_GLSL}
// Steps through the volume, so many cells at a time. Each step's light is integrated exactly.
Passage march(Ray ray, float cellsAStep, vec2 luck) {
  vec3 origin = (toVolume * vec4(ray.origin, 1)).xyz, direction = mat3(toVolume) * ray.direction;
  vec3 inverse = courseOf(origin, direction).inverse, a = (volumeLow - origin) * inverse, b = (volumeHigh - origin) * inverse;
  float enters = max(largest(min(a, b)), ray.near), span = max(min(smallest(max(a, b)), ray.far) - enters, 0.);
  float steps = min(ceil(span * length(direction * volumeCells) / cellsAStep), 96.), stride = span / max(steps, 1.);
  Passage passage = Passage(1., vec3(0), 0.);
  Lottery lottery = Lottery(luck.y, 0., 1.);
  for (float index = luck.x; index < steps && passage.clear > .002; index++) {
    float distance = enters + index * stride;
    vec2 cell = textureLod(volume, origin + direction * distance, 0.).rg;
    float depth = max(cell.r, 0.) * extinction * stride, stopped = 1. - exp(-depth);
    passage.glow += volumeGlow(cell.g) * (passage.clear * emission * stride * (depth > .001 ? stopped / depth : 1.));
    if (wins(lottery, passage.clear * stopped)) passage.scattersAt = distance;
    passage.clear *= 1. - stopped;
  }
  if (passage.clear <= .002) passage.clear = 0.;
  return passage;
}
#else
const vec3 smokeColor = vec3(0);
#endif
`;
