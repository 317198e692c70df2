import { COLOR_GLSL } from '../../../core/src/index.js';
import { POOLS_GLSL } from '../lights/pools.glsl.js';
import { SHADOW_GLSL } from '../lights/shadow.glsl.js';
import { mapsIn, type Features } from './features.js';
import { BANDS_GLSL, FOG_GLSL } from './shared.js';

const albedoGlsl = (features: Features) => `
in vec4 tint;
${mapsIn(features)
  .map(({ name }) => `uniform sampler2D ${name}; in vec2 ${name}Uv;`)
  .join('\n')}
uniform float alphaCutoff;
vec4 albedoHere() {
  vec4 albedo = tint;
#ifdef HAS_colorMap
  albedo *= texture(colorMap, colorMapUv);
#endif
  return albedo;
}`;

/** For a shadow map, which needs only to know where a surface has holes. */
export const depthShader = (features: Features): string =>
  features.MASK
    ? `${albedoGlsl(features)}\nvoid main() { if (albedoHere().a < alphaCutoff) discard; }`
    : 'void main() {}';

const NORMAL_MAP_GLSL = `
uniform float normalScale;
in vec4 tangent;
vec3 bumped(vec3 up) {
  vec3 bump = (texture(normalMap, normalMapUv).xyz * 2. - 1.) * vec3(normalScale, normalScale, 1);
#ifdef TANGENTS
  vec3 right = normalize(tangent.xyz), top = cross(up, right) * tangent.w;
#else
  // The ways in which u grows and v falls, within the surface.
  vec3 alongX = cross(dFdy(place), up), alongY = cross(up, dFdx(place));
  vec2 uvX = dFdx(normalMapUv), uvY = dFdy(normalMapUv);
  float side = sign(dot(alongX, dFdx(place)));
  vec3 right = alongX * uvX.x + alongY * uvY.x, top = -alongX * uvX.y - alongY * uvY.y;
  right *= side / max(length(right), 1e-18);
  top *= side / max(length(top), 1e-18);
#endif
  return normalize(right * bump.x + top * bump.y + up * bump.z);
}`;

const LIGHT_GLSL = `
uniform vec3 toKey, keyLight, ambient, shadeColor;
uniform vec4 toCamera; // a direction, or 1 in w where the camera is a point
uniform float occlusionStrength, rim, highlight;
uniform vec2 finish; // roughness, and how metallic

vec3 lit(vec3 albedo) {
#ifdef NORMALS
  vec3 surface = normalize(normal);
#else
  vec3 surface = normalize(cross(dFdx(place), dFdy(place)) * 1e6);
#endif
  vec3 n = surface;
#ifdef HAS_normalMap
  n = bumped(n);
#endif
#if defined TWO_SIDED && defined NORMALS
  if (!gl_FrontFacing) { n = -n; surface = -surface; }
#endif
  float facing = dot(n, toKey);
  float key = stepsOf(facing, fwidth(facing), banding.xyz) * banding.w;
#ifdef SHADOWS
  key *= unshadowed(place, surface, 1. - abs(dot(surface, toKey)));
#endif
  vec3 light = ambient;
#ifdef HAS_occlusionMap
  light *= mix(1., texture(occlusionMap, occlusionMapUv).r, occlusionStrength);
#endif
#ifdef SHADE
  light += keyLight * mix(shadeColor, vec3(1), key);
#else
  light += keyLight * key;
#endif
#ifdef POOLS
  light += pooled(place, n, banding.xyz) * banding.w;
#endif
  vec3 color = albedo * light;

#if defined RIM || defined HIGHLIGHT
  vec3 view = normalize(toCamera.xyz - place * toCamera.w);
#endif
#ifdef RIM
  // It is widest where the key comes from, and thins to nothing on the far side.
  float grazing = (facing * .15 + .27) - dot(n, view);
  float curved = min(length(fwidth(surface)) * 1e4, 1.);
  color += mix(albedo, vec3(1), .35) * light * rim * curved * edge(grazing, fwidth(grazing));
#endif
#ifdef HIGHLIGHT
  vec2 polish = finish;
#ifdef HAS_roughnessMap
  polish *= texture(roughnessMap, roughnessMapUv).gb;
#endif
  float glint = dot(n, normalize(toKey + view)) - (.998 - polish.x * polish.x * .16);
  float gloss = clamp((.5 - polish.x) * 6., 0., 1.);
  color += mix(vec3(1), albedo * 2., polish.y) * keyLight * (highlight * gloss * key * edge(glint, fwidth(glint)));
#endif
  return color;
}`;

/** Sums all light in linear, and encodes it once. */
export const surfaceShader = (features: Features): string => `
in vec3 place, normal;
out vec4 fragment;
uniform vec3 emissive;
uniform float brightest;
${albedoGlsl(features)}
${COLOR_GLSL}
${FOG_GLSL}
${features.LIT ? BANDS_GLSL : ''}
${features.POOLS ? POOLS_GLSL : ''}
${features.SHADOWS ? SHADOW_GLSL : ''}
${features.normalMap === undefined ? '' : NORMAL_MAP_GLSL}
${features.LIT ? LIGHT_GLSL : ''}

void main() {
  vec4 albedo = albedoHere();
  vec3 color = albedo.rgb;
#ifdef LIT
  color = lit(color);
#endif
#ifdef HAS_emissiveMap
  color += emissive * texture(emissiveMap, emissiveMapUv).rgb;
#elif defined EMISSIVE
  color += emissive;
#endif
  fragment = vec4(toEncoded(clamp(fogged(color, place), 0., brightest)), 1);
#ifdef BLEND
  fragment *= clamp(albedo.a, 0., 1.);
#endif
#ifdef MASK
  if (albedo.a < alphaCutoff) discard;
#endif
}`;
