import { FIRST_MAP_TEXEL, MAPS, MATERIAL_TEXELS } from '../scene/materials.js';

/** A map that no material has is white, at no cost. */
const mapReaders = MAPS.map(
  ({ name, atlas }, index) => `
const int ${name} = ${FIRST_MAP_TEXEL + 3 * index};
vec4 read_${name}(int material, vec4 uv) {
#ifdef HAS_${name}
  return readMap(${atlas}Atlas, mapOf(material, ${name}), uv);
#else
  return vec4(1);
#endif
}`,
);

/** What a material is like at a spot. */
export const MATERIAL_GLSL = `
uniform sampler2D materials, colorsAtlas, dataAtlas;
vec4 factors(int material, int texel) { return entry(materials, material * ${MATERIAL_TEXELS} + texel); }
mat3x4 mapOf(int material, int map) { return threeAt(materials, material * ${MATERIAL_TEXELS} + map); }
vec2 uvFor(mat3x4 map, vec4 sets) { return mat2(map[1]) * (map[2].z > 0. ? sets.zw : sets.xy) + map[2].xy; }

vec4 readMap(sampler2D atlas, mat3x4 map, vec4 sets) {
  vec2 uv = uvFor(map, sets);
  int mode = int(map[2].w);
  bvec4 wraps = bvec4(ivec4(mode) & ivec4(1, 2, 4, 8));
  vec2 texel = mix(mix(clamp(uv, 0., 1.), fract(uv), wraps.xy), 1. - abs(mod(uv, 2.) - 1.), wraps.zw) * map[0].zw;
  if (mode >= 16) texel = floor(texel) + .5;
  vec4 value = textureLod(atlas, (map[0].xy + texel) / vec2(textureSize(atlas, 0)), 0.);
  return map[0].z > 0. ? value : vec4(1);
}
${mapReaders.join('')}

vec4 uvAt(Spot spot) {
#ifdef MAPS
  return blended(uvs, spot);
#else
  return vec4(0);
#endif
}

vec4 colorAt(int material, Spot spot, vec4 uv) {
  vec4 color = factors(material, 0) * read_COLOR_MAP(material, uv);
#ifdef TINTS
  color *= blended(tints, spot);
#ifdef PLACEMENTS
  color *= placementTexel(spot.placement, 6);
#endif
#endif
  return clamp(color, 0., 1.);
}

float opacityAt(int material, Spot spot) {
  float alpha = colorAt(material, spot, uvAt(spot)).a, cutoff = factors(material, 1).w;
  return cutoff < 0. ? alpha : step(cutoff, alpha);
}

// The key and the pools are too small for a bent ray to find, so their light goes straight through glass.
vec3 clearnessAt(int material, Spot spot, vec3 direction, vec3 face) {
  vec4 uv = uvAt(spot), finish = factors(material, 2);
  vec3 normal = blended(normals, spot).xyz, color = colorAt(material, spot, uv).rgb;
  float cosine = abs(dot(normalize(direction), normalize(dot(normal, normal) > 0. ? normal : face / largest(abs(face)))));
  float clear = finish.z * read_TRANSMISSION_MAP(material, uv).r * (1. - finish.y * read_FINISH_MAP(material, uv).b);
  // A solid is crossed twice, and turns more light aside the more slanting it falls.
  return clear * (1. - fresnel(cosine, finish.w)) * (factors(material, 4).w > 0. ? color : sqrt(color * cosine));
}
`;

/** Both normals face the ray. */
export const SURFACE_GLSL = `
struct Surface {
  vec3 place, face, normal;
  vec3 lift; // to the curved surface that a flat triangle stands for, which would otherwise shade itself in facets
  float margin; // how far off it a ray must start
  bool front, unlit, thin;
  vec3 color, emission, absorption;
  float brightness; // what its triangle's chance of being picked as a light goes by
  float roughness, metallic, transmission, ior, coat, coatRoughness;
};

vec3 bumped(vec3 normal, int material, Spot spot, mat3 points, vec4 uv) {
  mat3x4 map = mapOf(material, NORMAL_MAP), sets = threeAt(uvs, spot.triangle * 3);
  vec2 first = uvFor(map, sets[0]), a = uvFor(map, sets[1]) - first, b = uvFor(map, sets[2]) - first;
  vec3 side = points[1] - points[0], other = points[2] - points[0];
  float turn = sign(a.x * b.y - a.y * b.x);
  // The ways in which u grows and v falls, within the surface.
  vec3 right = (side * b.y - other * a.y) * turn, falling = (side * b.x - other * a.x) * turn;
  right = normalize(right - normal * dot(normal, right));
  vec3 top = cross(normal, right), bump = readMap(dataAtlas, map, uv).xyz * 2. - 1.;
  bump.xy *= factors(material, 3).z;
  vec3 result = normalize(right * bump.x + top * sign(dot(top, falling)) * bump.y + normal * bump.z);
  return map[0].z > 0. && dot(result, normal) > 0. ? result : normal;
}

Surface surfaceAt(Spot spot, vec3 direction) {
  spot = Spot(max(spot.triangle, 0), max(spot.placement, 0), spot.shares);
  Surface s;
  mat3x4 texels = threeAt(corners, spot.triangle * 3);
  int material = int(texels[0].w), flags = int(texels[1].w);
  mat3 points = mat3(texels), ups = mat3(threeAt(normals, spot.triangle * 3));
  vec3 face = cross(points[1] - points[0], points[2] - points[0]);
  vec3 reach = max(abs(points[0]), max(abs(points[1]), abs(points[2])));
#ifdef PLACEMENTS
  mat3x4 outward = outOfPlacement(placements, spot.placement);
  mat3 turn = mat3(intoPlacement(spot.placement));
  face = turn * face;
  for (int corner = 0; corner < 3; corner++) {
    points[corner] = vec4(points[corner], 1) * outward;
    ups[corner] = turn * ups[corner] / max(length(turn * ups[corner]), 1e-18);
  }
  reach = vec4(reach, 1) * mat3x4(abs(outward[0]), abs(outward[1]), abs(outward[2]));
#endif
  face = normalize(face / largest(abs(face)));
  s.place = points * spot.shares;
  s.margin = 4e-6 * dot(reach, abs(face)) + 1e-6 * largest(reach);
  s.front = dot(face, direction) < 0.;
  s.face = s.front ? face : -face;

  vec4 uv = uvAt(spot);
  vec3 normal = ups * spot.shares;
  normal = dot(normal, normal) > 1e-8 ? normalize(normal) : face;
  float side = dot(normal, s.face) < 0. ? -1. : 1.;
  vec3 sunk = vec3(dot(points[0] - s.place, ups[0]), dot(points[1] - s.place, ups[1]), dot(points[2] - s.place, ups[2]));
  s.lift = ups * (max(sunk * side, 0.) * spot.shares) * side;
#ifdef HAS_NORMAL_MAP
  normal = bumped(normal, material, spot, points, uv);
#endif
  normal *= side;
  s.normal = normalize(normal - direction * max(.02 + dot(normal, direction), 0.));

  vec4 glow = factors(material, 1), finish = factors(material, 2), coat = factors(material, 3);
  finish.xy *= read_FINISH_MAP(material, uv).gb;
  s.color = colorAt(material, spot, uv).rgb;
  s.unlit = coat.w > 0.;
  s.emission = glow.rgb * read_EMISSIVE_MAP(material, uv).rgb * float(s.front || (flags & TWO_SIDED) != 0);
  if (s.unlit) s.emission = s.color;
  s.brightness = total(glow.rgb);
  s.roughness = finish.x;
  s.metallic = finish.y;
  s.ior = finish.w;
  s.transmission = s.coat = s.coatRoughness = 0.;
#ifdef GLASS
  vec4 body = factors(material, 4);
  s.transmission = finish.z * read_TRANSMISSION_MAP(material, uv).r;
  s.absorption = body.rgb;
  s.thin = body.w > 0.;
#endif
#ifdef COAT
  s.coat = coat.x * read_COAT_MAP(material, uv).r;
  s.coatRoughness = coat.y * read_COAT_ROUGHNESS_MAP(material, uv).g;
#endif
  return s;
}
`;
