import { COLOR_GLSL, type ShaderSource } from '../../../core/src/index.js';
import { CEL_BANDS_GLSL, CEL_MARCH_GLSL } from './cel.glsl.js';
import { MARCH_GLSL, MEDIUM_GLSL, RAY_GLSL, WALK_GLSL } from './medium.glsl.js';

export type Features = Record<'CEL' | 'COARSE' | 'SHADOW', boolean>;

const defines = (features: Features) =>
  Object.entries(features)
    .map(([name, on]) => (on ? `#define ${name}\n` : ''))
    .join('');

const marching = ({ CEL }: Features) => MEDIUM_GLSL + RAY_GLSL + WALK_GLSL + (CEL ? CEL_MARCH_GLSL : MARCH_GLSL);

/** Marches one ray for each block of `coarseness` pixels a side. */
export const marchShader = (features: Features): ShaderSource => ({
  name: 'The volume shader',
  fragment: `${marching(features)}
uniform float coarseness;
out vec4 fragment;
void main() {
  vec2 pixel = gl_FragCoord.xy * coarseness;
  fragment = march(rayAt(pixel, depthAt(pixel)));
}`,
});

/** Lays the marched light over the picture. */
export const compositeShader = (features: Features): ShaderSource => ({
  name: 'The volume compositing shader',
  fragment: `${defines(features)}${COLOR_GLSL}${marching(features)}${features.CEL ? CEL_BANDS_GLSL : ''}
uniform sampler2D picture, layer;
uniform float coarseness;
uniform vec4 depthTerms, fog;
uniform vec2 slab;
uniform vec3 keyShare;
out vec4 fragment;

vec4 distancesOf(vec4 depths) {
  vec4 z = depths * 2. - 1.;
  return clamp((z * depthTerms.w - depthTerms.z) / (z * depthTerms.y - depthTerms.x), slab.x, slab.y);
}

void main() {
  vec2 pixel = gl_FragCoord.xy;
  vec4 smoke = textureLod(layer, pixel / coarseness / vec2(textureSize(layer, 0)), 0.);
  float depth = depthAt(pixel);
  Ray ray = rayAt(pixel, depth);
#ifdef COARSE
  // Where the rays around it stopped at another surface, a pixel marches its own.
  vec2 first = (floor(pixel / coarseness - .5) + .5) * coarseness, side = vec2(coarseness, 0);
  vec4 around = vec4(depthAt(first), depthAt(first + side), depthAt(first + side.yx), depthAt(first + side.xx));
  bool edge = any(greaterThan(abs(distancesOf(around) - distancesOf(vec4(depth))), vec4(cellSize)));
  if (edge) smoke = march(ray);
#endif
#ifdef CEL
  smoke = banded(smoke);
#endif
  smoke.rgb = mix(smoke.rgb, fog.rgb * smoke.a, fog.a);

  vec4 behind = texelFetch(picture, ivec2(pixel), 0);
  behind.rgb = toLinear(behind.rgb / max(behind.a, 1e-6)) * behind.a;
#ifdef SHADOW
  vec3 surface = ray.origin + ray.direction * ray.end;
  vec2 span = crossing(surface, toKey, low, high);
  float shaded = 1. - textureLod(lights, surface + toKey * span.x, 0.).a;
  behind.rgb *= 1. - keyShare * (span.x < span.y && depth < 1. ? shaded : 0.);
#endif
  vec4 color = smoke + (1. - smoke.a) * behind;
  // A page cannot add light to what is behind the picture, so a glow covers as much as it is bright.
  color.a = min(max(color.a, max(color.r, max(color.g, color.b))), 1.);
  fragment = vec4(toEncoded(min(color.rgb / max(color.a, 1e-6), 6e4)), 1) * color.a;
}`,
});
