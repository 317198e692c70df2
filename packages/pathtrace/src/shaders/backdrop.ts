/** How much of the ground shadow is the key's. The rest is the ambient light's, which darkens where things touch. */
const KEY_SHARE = 0.75;

/** What lies beyond the scene: the background or the sky, the ambient light, the fog and the unseen floor. */
export const BACKDROP_GLSL = `
uniform vec3 ambient, skyTop, skyHorizon, skyBottom, fogColor, groundMiddle;
uniform vec4 background;
uniform vec2 fogRamp, groundSize;
uniform float groundDarkness;

vec4 backdropAlong(vec3 direction) {
#ifdef SKY
  float low = 1. - abs(direction.y);
  return vec4(mix(direction.y > 0. ? skyTop : skyBottom, skyHorizon, low * low * low * low), 1);
#else
  return background;
#endif
}

// Mirrors show the sky. Matte surfaces are lit by the ambient light, so that they are as bright as under cel.
vec3 surroundings(vec3 direction, float blur) {
#ifdef SKY
  return mix(backdropAlong(direction).rgb, ambient, blur);
#else
  // Metal that mirrors an even grey looks like paint. The more of the light is the key's, the more it sees a studio.
  float softbox = smoothstep(.72, .84, dot(direction, toKey)), strip = smoothstep(.88, .95, dot(direction, toKey * vec3(-1, 1, -1)));
  float walls = direction.y > 0. ? .2 + 1.5 * direction.y : -.95 - 1.3 * direction.y;
  float studio = total(keyLight) / max(total(keyLight + ambient), 1e-9) * (1. - blur) * (1. - blur);
  return ambient * (1. + studio * (walls + 6. * softbox + 4. * strip));
#endif
}

float hazeAt(float distance) {
#ifdef FOG
  return clamp(distance * fogRamp.x + fogRamp.y, 0., 1.);
#else
  return 0.;
#endif
}

// Where a ray meets the unseen floor, and how dark a shadow is there.
vec4 groundAlong(Ray ray, bool isOpen) {
#ifdef GROUND
  float height = ray.origin.y - groundMiddle.y;
  vec3 place = ray.origin - ray.direction * height / ray.direction.y;
  float fade = 1. - smoothstep(.3, .5, length((place - groundMiddle).xz / groundSize));
  if (isOpen && height > 0. && ray.direction.y < 0.) return vec4(place, groundDarkness * fade);
#endif
  return vec4(0);
}

Lamp groundLamp(vec4 luck) {
  bool isKey = luck.w < ${KEY_SHARE};
  vec3 upwards = onSphere(onCircle(luck.x), sqrt(1. - luck.y)).xzy;
  return Lamp(isKey ? toKey : upwards, vec3(0), isKey ? FAR : groundSize.x * luck.z / 10., isKey ? spread : 0., 0., CASTS_NO_SHADOW);
}

// What a shadow on the unseen floor adds to a pixel.
vec4 shadeOver(vec4 backdrop, vec3 weight, vec3 shade) {
  return vec4(-backdrop.rgb * weight * shade, (1. - backdrop.a) * smallest(weight) * total(shade) / 3.);
}
`;
