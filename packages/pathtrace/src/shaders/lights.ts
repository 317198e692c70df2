import { POOL_FALLOFF_GLSL } from '../../../scene/src/index.js';

/** With more pools than this, a point weighs a share of them at each sample. */
const MOST_POOLS_WEIGHED = 32;

/** Weighs the key, the pools and one point of the glowing surfaces, and picks one of them for a shadow ray. */
export const LIGHTS_GLSL = `
uniform vec3 toKey, keyLight;
uniform float spread; // the tangent of the key's radius
uniform sampler2D pools, emitters;
uniform int poolCount, emitterCount;
uniform float emitterPower;
${POOL_FALLOFF_GLSL}
struct Lamp {
  vec3 direction, light;
  float distance, spread;
  float density; // with which its direction was picked, or 0 for the key and the pools
  int ignored;
};

// Keeps one of a stream of choices, each in proportion to its weight, on one random number.
struct Lottery { float luck, sum, kept; };
bool wins(inout Lottery lottery, float weight) {
  lottery.sum += weight;
  float share = weight / max(lottery.sum, 1e-30);
  bool won = lottery.luck < share;
  lottery.luck = min(won ? lottery.luck / share : (lottery.luck - share) / (1. - share), .9999999);
  if (won) lottery.kept = weight;
  return won;
}

// The share that goes to one way of finding a light, when another could have found it too.
float shareOf(float density, float rival) { float ratio = rival / density; return 1. / (1. + ratio * ratio); }
float emitterDensity(float brightness, float distance, float cosine) {
  return brightness / emitterPower * distance * distance / max(cosine, 1e-9);
}

// In smoke there is no normal, and light comes from all round.
float facing(vec3 normal, vec3 direction) { return normal == vec3(0) ? 1. : max(dot(normal, direction), 0.); }

Lamp emitterFrom(vec3 place, vec3 luck) {
  int low = 0;
  for (int high = emitterCount - 1; low < high;) {
    int middle = (low + high) >> 1;
    if (entry(emitters, middle).x > luck.z * emitterPower) high = middle;
    else low = middle + 1;
  }
  float root = sqrt(luck.x);
  Spot spot = Spot(int(entry(emitters, low).y), 0, vec3(1. - root, root * luck.y, root - root * luck.y));
  mat3x4 points = threeAt(corners, spot.triangle * 3);
  int material = int(points[0].w), flags = int(points[1].w);
  vec3 way = (points * spot.shares).xyz - place, glow = factors(material, 1).rgb;
  vec3 face = cross(points[1].xyz - points[0].xyz, points[2].xyz - points[0].xyz);
  float distance = max(length(way), 1e-18), cosine = -dot(normalize(face / largest(abs(face))), way) / distance;
  if ((flags & TWO_SIDED) != 0) cosine = abs(cosine);
  float density = max(emitterDensity(total(glow), distance, cosine), 1e-18);
  vec3 light = glow * read_EMISSIVE_MAP(material, uvAt(spot)).rgb * float(cosine > 1e-6) / density;
#ifdef CUTOUTS
  if ((flags & CUTOUT) != 0) light *= opacityAt(material, spot);
#endif
  return Lamp(way / distance, light, distance, 0., density, 0);
}

// A light of 1 makes a white surface that faces it 1, so it brings PI. That can be scaled, for the key and the pools.
Lamp pickLamp(vec3 place, vec3 normal, float scale, vec4 luck) {
  Lottery lottery = Lottery(luck.w, 0., 1.);
  Lamp lamp = Lamp(toKey, keyLight * PI * scale, FAR, spread, 0., CASTS_NO_SHADOW);
  wins(lottery, total(lamp.light) * facing(normal, toKey));
#ifdef POOLS
  int stride = (poolCount + ${MOST_POOLS_WEIGHED - 1}) / ${MOST_POOLS_WEIGHED};
  for (int index = int(luck.z * float(stride)); index < poolCount; index += stride) {
    mat3x4 pool = threeAt(pools, index * 3);
    vec3 way = pool[0].xyz - place;
    float distance = max(length(way), 1e-18);
    way /= distance;
    float within = clamp(pool[2].w - dot(pool[2].xyz, way), 0., 1.);
    vec3 light = pool[1].rgb * (poolFalloff(distance, pool[0].w, pool[1].w) * within * within * PI * scale * float(stride));
    if (wins(lottery, total(light) * facing(normal, way))) lamp = Lamp(way, light, distance, spread / 2., 0., CASTS_NO_SHADOW | LAMP);
  }
#endif
#ifdef EMITTERS
  Lamp emitter = emitterFrom(place, luck.xyz);
  float cosine = facing(normal, emitter.direction);
  if (wins(lottery, total(emitter.light) * cosine * shareOf(emitter.density, cosine / PI))) lamp = emitter;
#endif
  lamp.light *= lottery.sum / lottery.kept;
  return lamp;
}

// Towards a point of the lamp's disc, which softens its shadow.
Ray rayTo(Lamp lamp, vec3 from, vec2 luck) {
  vec3 direction = normalize(frameAround(lamp.direction) * vec3(onCircle(luck.x) * sqrt(luck.y) * lamp.spread, 1));
  return Ray(from, direction, 0., lamp.distance * .999 - 1e-5 * largest(abs(from)));
}
`;
