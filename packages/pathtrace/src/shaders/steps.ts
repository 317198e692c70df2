/** What can happen to a path. */
export const STEPS_GLSL = `
layout(location = 0) out vec4 light; // linear and premultiplied
uniform int bounces, bakedTriangles;
uniform float brightestBounce;

struct Path {
  vec3 weight, absorption;
  float density; // of its last bounce
  float blur; // the widest lobe so far
  float limit; // the most that one find may add
  int bounces, glassBounces;
  bool seesBackdrop, inSmoke;
};

void gather(Path path, vec3 found) {
  found *= path.weight;
  light.rgb += found * min(1., path.limit / max(largest(found), 1e-9));
}

// A page that shows through cannot be tinted, so a tint is made up from the ambient light.
void escape(Path path, float clear, vec3 direction, vec4 backdrop) {
  path.weight *= clear;
  if (path.seesBackdrop) {
    float untinted = smallest(path.weight), open = 1. - backdrop.a;
    light += vec4(path.weight * backdrop.rgb + (path.weight - untinted) * open * ambient, -untinted * open);
  } else gather(path, surroundings(direction, path.blur));
}

void arrive(inout Path path, Ray ray, Hit hit, Surface s, bool isFirst, float clear) {
#ifdef GLASS
  path.weight *= exp(-path.absorption * hit.distance);
#endif
  float haze = isFirst ? hazeAt(hit.distance) : 0.;
  gather(path, fogColor * haze);
  path.weight *= 1. - haze;
#ifdef EMITTERS
  float rival = emitterDensity(s.brightness, hit.distance, -dot(ray.direction, s.face));
  if (path.density > 0. && hit.spot.triangle < bakedTriangles) s.emission *= shareOf(path.density, rival);
#endif
  // Light that the picture would clip would only make a lamp's outline jagged.
  gather(path, isFirst ? min(s.emission, brightest / max(clear * (1. - haze), 1e-9)) : s.emission);
}

// What a lamp would send back along the path if nothing stood in its way.
vec3 lightFrom(Lamp lamp, Path path, bool inSmoke, Lobes lobes, mat3 frame) {
  // No bounce can find the key or a pool. Their highlights are as wide as they are, and as the path has been blurred.
  float isPoint = float(lamp.density == 0.);
  vec4 share = reflection(lobes, lamp.direction * frame, isPoint * max(lamp.spread / 2., path.blur), isPoint * lobes.glint);
  if (inSmoke) share = vec4(smokeColor, 1) / (4. * PI);
  return share.rgb * lamp.light * (isPoint > 0. ? 1. : shareOf(lamp.density, share.a));
}

vec3 seenOf(Lamp lamp, vec3 place, vec2 luck, vec2 smokeLuck) {
  Ray ray = rayTo(lamp, place, luck);
  vec3 seen = visibility(ray, lamp.ignored, lamp.density == 0.);
#ifdef VOLUME
  if (total(seen) > 0.) seen *= march(ray, 3., smokeLuck).clear;
#endif
  return seen;
}

// The ray leaves on the side that its lobe meant, whatever the smooth normal made of it.
void turn(inout Path path, inout Ray ray, Surface s, Bounce b) {
  vec3 outward = b.crosses ? -s.face : s.face, direction = frameAround(s.normal) * b.direction;
  ray = Ray(s.place + outward * s.margin, direction - 2. * min(dot(direction, outward), 0.) * outward, 0., FAR);
  path.weight *= b.weight;
  path.density = b.density;
  path.blur = max(path.blur, b.alpha);
  path.inSmoke = false;
#ifdef GLASS
  if (b.crosses && !s.thin) path.absorption = s.front ? s.absorption : vec3(0);
  path.seesBackdrop = path.seesBackdrop && b.onGlass && (b.crosses || !(s.front || s.thin));
#else
  path.seesBackdrop = false;
#endif
  if (b.onGlass) path.glassBounces++;
  else path.bounces++;
}

void turnInSmoke(inout Path path, inout Ray ray, vec3 place, vec2 luck) {
  ray = Ray(place, onSphere(onCircle(luck.x), 1. - 2. * luck.y), 0., FAR);
  path.weight *= smokeColor;
  path.density = 1. / (4. * PI);
  path.blur = 1.;
  path.bounces++;
  path.seesBackdrop = false;
  path.inSmoke = true;
}

// Dim paths end at random, and the rest make up for them.
bool survives(inout Path path, float luck) {
  float chance = path.density > 0. && path.bounces > 1 ? min(2. * largest(path.weight), 1.) : 1.;
  path.weight /= max(chance, 1e-9);
  return luck < chance && path.bounces <= bounces && total(path.weight) > 0.;
}
`;
