import type { ShaderSource } from '../../../core/src/index.js';
import { SAMPLING_GLSL } from '../sampling.js';
import { TABLE_GLSL } from '../scene/table.js';
import { BACKDROP_GLSL } from './backdrop.js';
import { CAMERA_GLSL } from './camera.js';
import { GEOMETRY_GLSL } from './geometry.js';
import { LIGHTS_GLSL } from './lights.js';
import { OPTICS_GLSL, SCATTERING_GLSL } from './scattering.js';
import { SMOKE_GLSL } from './smoke.js';
import { MATERIAL_GLSL, SURFACE_GLSL } from './surface.js';
import { TRAVERSAL_GLSL } from './traversal.js';

/** Glass does not count against `bounces`: a path that stopped inside it would show black. */
const MOST_GLASS_BOUNCES = 24;

const PATH_GLSL = `
layout(location = 0) out vec4 light; // linear and premultiplied
layout(location = 1) out vec4 albedo; // with the alpha that the pixel has before shadows, glass and smoke
layout(location = 2) out vec4 shape; // the normal in the view, and how soon history goes stale
layout(location = 3) out vec4 motion; // the pixel and depth in the last frame, and the depth now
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

// What the page shows through has no tint, so the tint is made up from the ambient light.
void escape(Path path, vec3 direction, vec4 backdrop) {
  float hole = path.seesBackdrop ? (1. - backdrop.a) * smallest(path.weight) : 0.;
  gather(path, path.seesBackdrop ? backdrop.rgb + (1. - backdrop.a) * ambient : surroundings(direction, path.blur));
  light -= vec4(ambient, 1) * hole;
}

void describe(Surface s, Lobes l, Spot spot, Ray ray) {
  albedo = vec4(s.emission + (s.unlit ? vec3(0) : l.diffuse + l.specular + l.coat + l.glass * s.color), 1);
  shape = vec4(s.normal * mat3(fromView), (1. - l.alpha) * (1. - l.alpha) * max(s.metallic, s.transmission) * .7);
  motion = vec4(seenBefore(placeBefore(spot)), depthAlong(ray, ray.far) * (s.blends ? -1. : 1.));
}

void veil(vec3 color, float clear) {
  albedo = albedo * clear + vec4(color, 1. - clear);
  shape.xyz *= clear;
}

// Turns the ray at a surface. It leaves on the side that its lobe meant, whatever the smooth normal made of it.
void turn(inout Path path, inout Ray ray, Surface s, Bounce b) {
  vec3 outward = b.crosses ? -s.face : s.face, direction = frameAround(s.normal) * b.direction;
  ray = Ray(s.place + outward * s.margin, direction - 2. * min(dot(direction, outward), 0.) * outward, 0., FAR);
  path.weight *= b.weight;
  path.density = b.density;
  path.blur = max(path.blur, b.alpha);
  path.seesBackdrop = path.seesBackdrop && b.onGlass && (b.crosses || !(s.front || s.thin));
  if (b.crosses && !s.thin) path.absorption = s.front ? s.absorption : vec3(0);
  if (b.onGlass) path.glassBounces++;
  else path.bounces++;
}

void main() {
  vec2 pixel = gl_FragCoord.xy + (randoms(0).xy - .5) * jitter;
  Ray ray = rayThrough(pixel);
  Path path = Path(vec3(1), vec3(0), 0., 0., FAR, 0, 0, true, false);
  light = vec4(0, 0, 0, 1);
  int set = 1;
  bool goesOn;
  do {
    bool isFirst = set == 1;
    vec4 bounceLuck = randoms(set++), lampLuck = randoms(set++);
    Spot spot = nearest(ray, isFirst, bounceLuck.x);
    bool hits = spot.triangle >= 0;
    spot = Spot(max(spot.triangle, 0), max(spot.placement, 0), spot.shares);
    Surface s = surfaceAt(spot, ray.direction);
    mat3 frame = frameAround(s.normal);
    Lobes lobes = lobesOf(s, -ray.direction * frame);
    vec4 backdrop = backdropAlong(isFirst ? skywardThrough(pixel) : ray.direction);
    vec4 ground = groundAlong(ray, path.seesBackdrop && !hits);
    bool onGround = ground.w > 0.;

    if (isFirst) {
      albedo = backdrop;
      shape = vec4(0);
      motion = vec4(seenBefore(vec4(ray.direction, 0)).xy, 0, 0);
      if (onGround) motion = vec4(seenBefore(vec4(ground.xyz, 1)), -depthAlong(ray, distance(ray.origin, ground.xyz)));
      if (hits) describe(s, lobes, spot, ray);
    }
#ifdef GLASS
    if (hits) path.weight *= exp(-path.absorption * ray.far);
#endif

    float clear = 1.;
    bool scatters = false;
    vec3 place = s.place;
#ifdef VOLUME
    vec4 smokeLuck = randoms(set++);
    Passage passage = march(ray, isFirst ? 1. : 3., smokeLuck.xy);
    clear = passage.clear;
    // A fire that has a pool lights its surroundings with that, and not twice.
    if (path.blur < .5 || !fireHasPool) gather(path, passage.glow);
    if (isFirst) {
      veil(smokeColor * (1. - clear) + passage.glow, clear);
      shape.w = max(shape.w, min(3. * (1. - clear + total(passage.glow)), 1.));
    }
    scatters = hits || onGround ? smokeLuck.z >= clear : clear < 1.;
#endif
    if (!hits) {
      Path leaving = path;
      leaving.weight *= clear;
      escape(leaving, ray.direction, backdrop);
      if (!onGround) path.weight *= 1. - clear;
    }
#ifdef VOLUME
    if (scatters) {
      place = ray.origin + ray.direction * passage.scattersAt;
      hits = onGround = false;
    }
#endif
#ifdef FOG
    if (isFirst && spot.shares != vec3(0)) {
      float haze = clamp(ray.far * fogRamp.x + fogRamp.y, 0., 1.);
      veil(fogColor * haze, 1. - haze);
      if (hits) {
        gather(path, fogColor * haze);
        path.weight *= 1. - haze;
      }
    }
#endif
    if (hits) {
      bool wasSampled = path.density > 0. && s.brightness > 0. && spot.triangle < bakedTriangles;
      float rival = emitterDensity(s.brightness, ray.far, -dot(ray.direction, s.face));
      gather(path, s.emission * (wasSampled ? shareOf(path.density, rival) : 1.));
    }

    bool hasBounces = path.bounces < bounces;
    goesOn = scatters ? hasBounces : hits && !s.unlit && (hasBounces || s.transmission > 0.);
    if (goesOn || onGround) {
      if (path.blur > .05) path.limit = brightestBounce;
      // Smoke takes the key and the pools once, as brightly as under cel, which stands for their later bounces in it.
      Lamp lamp = pickLamp(place, scatters ? vec3(0) : s.normal, scatters ? (path.inSmoke ? 0. : 4.) : 1., lampLuck);
      bool isPoint = lamp.density == 0.;
      vec4 share = reflection(lobes, lamp.direction * frame, isPoint ? max(lamp.spread / 2., path.blur) : 0., isPoint ? lobes.glint : 0.);
      if (scatters) share = vec4(smokeColor, 1) / (4. * PI);
      else place += s.face * s.margin + (isPoint ? s.lift : vec3(0));
      vec3 found = share.rgb * lamp.light * (isPoint ? 1. : shareOf(lamp.density, share.a));
      if (onGround) {
        lamp = groundLamp(lampLuck);
        place = ground.xyz;
      }
      if (onGround || total(found) > 0.) {
        Ray shadow = rayTo(lamp, place, lampLuck.xy);
        if (lamp.density > 0.) shadow.far -= 4. * s.margin;
        vec3 seen = visibility(shadow, lamp.ignored, lamp.density == 0.);
#ifdef VOLUME
        if (total(seen) > 0.) seen *= march(shadow, 3., smokeLuck.wy).clear;
#endif
        if (onGround) light += shadeOver(backdrop, path.weight, ground.w * (1. - seen));
        else gather(path, found * seen);
      }

      path.inSmoke = scatters;
      if (scatters) {
        ray = Ray(place, onSphere(onCircle(bounceLuck.x), 1. - 2. * bounceLuck.y), 0., FAR);
        path = Path(path.weight * smokeColor, path.absorption, 1. / (4. * PI), 1., path.limit, path.bounces + 1, path.glassBounces, false, true);
      } else turn(path, ray, s, bounceOff(s, lobes, bounceLuck));

      // Dim paths end at random, and the rest make up for them.
      float survival = path.density > 0. && path.bounces > 1 ? min(2. * largest(path.weight), 1.) : 1.;
      goesOn = goesOn && path.bounces <= bounces && bounceLuck.w < survival && total(path.weight) > 0.;
      path.weight /= max(survival, 1e-9);
      if (goesOn && path.glassBounces > ${MOST_GLASS_BOUNCES}) {
        gather(path, ambient);
        goesOn = false;
      }
    }
  } while (goesOn);
}`;

const PARTS = [
  TABLE_GLSL,
  SAMPLING_GLSL,
  GEOMETRY_GLSL,
  OPTICS_GLSL,
  MATERIAL_GLSL,
  TRAVERSAL_GLSL,
  SURFACE_GLSL,
  SCATTERING_GLSL,
  LIGHTS_GLSL,
  SMOKE_GLSL,
  CAMERA_GLSL,
  BACKDROP_GLSL,
  PATH_GLSL,
];

/** Follows one path for each pixel. What a scene does not use is left out, since software renderers pay for it all. */
export function pathShader(features: Record<string, boolean>): ShaderSource {
  const defines = Object.keys(features).flatMap((name) => (features[name] ? `#define ${name}\n` : []));
  return { name: "The path tracer's shader", fragment: [...defines, ...PARTS].join('') };
}
