import { REFLECTANCE_SIDE } from '../reflectance.js';

/** Directions here are in a surface's own frame, where its normal is z. */
export const OPTICS_GLSL = `
uniform sampler2D reflectances;

mat3 frameAround(vec3 n) {
  float side = n.z < 0. ? -1. : 1., a = -1. / (side + n.z), b = n.x * n.y * a;
  return mat3(1. + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}
vec2 onCircle(float turns) { return vec2(cos(2. * PI * turns), sin(2. * PI * turns)); }
vec3 onSphere(vec2 circle, float height) { return vec3(circle * sqrt(max(1. - height * height, 0.)), height); }

float fresnel(float cosine, float ior) {
  float inside = sqrt(max(1. - (1. - cosine * cosine) / (ior * ior), 0.));
  vec2 a = vec2(cosine, inside), b = ior * a.yx, waves = (a - b) / max(a + b, 1e-9);
  return inside > 0. ? dot(waves, waves) / 2. : 1.;
}

float alphaOf(float roughness) { return max(roughness * roughness, .002); }
float shadowing(float cosine, float alpha) { return 1. / (cosine + sqrt(mix(alpha * alpha, 1., cosine * cosine))); }

// A white GGX lobe that reflects all light: its value times the cosine, and the density with which it is sampled.
vec2 ggx(vec3 view, vec3 light, float alpha) {
  vec3 facet = normalize(view + light);
  float spread = dot(facet.xy, facet.xy) / alpha + facet.z * facet.z * alpha;
  float density = shadowing(view.z, alpha) / (2. * PI * spread * spread);
  vec2 cell = (sqrt(vec2(view.z, alpha)) * ${REFLECTANCE_SIDE - 1}. + .5) / ${REFLECTANCE_SIDE}.;
  return density * vec2(2. * light.z * shadowing(light.z, alpha) / textureLod(reflectances, cell, 0.).r, 1);
}

// Picks among the facets that the view sees, as a point on a cap of the sphere.
vec3 seenFacet(vec3 view, float alpha, vec2 circle, float luck) {
  vec3 stretched = normalize(vec3(view.xy * alpha, view.z));
  vec3 middle = onSphere(circle, 1. - luck * (1. + stretched.z)) + stretched;
  return normalize(vec3(middle.xy * alpha, middle.z + 1e-9));
}
`;

/** Each layer takes its share of what the layers over it let through, so the shares never add up to more than 1. */
export const SCATTERING_GLSL = `
struct Lobes {
  vec3 view, diffuse, specular;
  float coat, glass, glint, alpha, coatAlpha;
  vec4 chances; // of sampling diffuse, specular, coat and glass
};

Lobes lobesOf(Surface s, vec3 view) {
  Lobes l = Lobes(view, s.color, vec3(0), 0., 0., 0., alphaOf(s.roughness), alphaOf(s.coatRoughness), vec4(1, 0, 0, 0));
#ifdef GLOSS
#ifdef COAT
  l.coat = s.coat * fresnel(mix(view.z, 1., l.coatAlpha), 1.5);
#endif
  float metal = (1. - l.coat) * s.metallic, rest = 1. - l.coat - metal;
  l.glass = rest * s.transmission;
  rest -= l.glass;
  float cosine = mix(view.z, 1., l.alpha), grazing = 1. - cosine, reflected = fresnel(cosine, s.ior);
  l.glint = l.glass * reflected * float(s.front);
  // It fades to nothing at full roughness, where the surface is as matte as under cel.
  float sheen = reflected * (1. - l.alpha * l.alpha);
  l.specular = metal * mix(s.color, vec3(1), grazing * grazing * grazing * grazing * grazing) + rest * sheen;
  l.diffuse = rest * (1. - sheen) * s.color;
  l.chances = vec4(total(l.diffuse), 2. * total(l.specular), 6. * l.coat, 3. * l.glass);
  l.chances /= max(dot(l.chances, vec4(1)), 1e-12);
#endif
  return l;
}

// The share of a light that goes to the view, and the density with which a bounce would go to that light.
vec4 reflection(Lobes l, vec3 light, float blur, float glint) {
  vec4 sum = vec4(l.diffuse, l.chances.x) * light.z / PI;
#ifdef GLOSS
  sum += vec4(l.specular + glint, l.chances.y) * ggx(l.view, light, max(l.alpha, blur)).xxxy;
#endif
#ifdef COAT
  sum += vec4(vec3(l.coat), l.chances.z) * ggx(l.view, light, max(l.coatAlpha, blur)).xxxy;
#endif
  return light.z > 0. ? sum : vec4(0);
}

struct Bounce {
  vec3 direction, weight;
  float density; // 0 where no light was sampled that it could find too
  float alpha; // how widely it spreads
  bool onGlass, crosses;
};

Bounce bounceOff(Surface s, Lobes l, vec4 luck) {
  vec2 circle = onCircle(luck.x);
  Bounce b = Bounce(onSphere(circle, sqrt(1. - luck.y)), vec3(0), 0., 1., false, false);
#ifdef GLOSS
  float choice = luck.z - l.chances.x;
  float alpha = choice >= l.chances.y && choice < l.chances.y + l.chances.z ? l.coatAlpha : l.alpha;
  vec3 facet = seenFacet(l.view, alpha, circle, luck.y);
  if (choice >= 0.) {
    b.direction = reflect(-l.view, facet);
    b.alpha = alpha;
  }
#endif
  vec4 found = reflection(l, b.direction, 0., 0.);
  b.weight = found.rgb / max(found.a, 1e-20);
  b.density = found.a;
#ifdef GLASS
  if (l.glass > 0. && choice >= l.chances.y + l.chances.z) {
    float ior = s.front || s.thin ? s.ior : 1. / s.ior;
    b.onGlass = true;
    b.crosses = luck.w >= fresnel(dot(l.view, facet), ior);
    if (b.crosses && !s.thin) b.direction = refract(-l.view, facet, 1. / ior);
    // What would meet a second facet goes on, on the side that it was bound for.
    b.direction.z = abs(b.direction.z) * (b.crosses ? -1. : 1.);
    b.weight = l.glass / l.chances.w * (b.crosses ? (s.thin ? s.color : sqrt(s.color)) : vec3(1));
    b.density = 0.;
  }
#endif
  return b;
}
`;
