import type { ShaderSource } from '../../../core/src/index.js';
import { SAMPLING_GLSL } from '../sampling.js';
import { TABLE_GLSL } from '../scene/table.js';
import { BACKDROP_GLSL } from './backdrop.js';
import { CAMERA_GLSL } from './camera.js';
import { GEOMETRY_GLSL } from './geometry.js';
import { GUIDES_GLSL } from './guides.js';
import { LIGHTS_GLSL } from './lights.js';
import { OPTICS_GLSL, SCATTERING_GLSL } from './scattering.js';
import { SMOKE_GLSL } from './smoke.js';
import { STEPS_GLSL } from './steps.js';
import { MATERIAL_GLSL, SURFACE_GLSL } from './surface.js';
import { TRAVERSAL_GLSL } from './traversal.js';

/** Glass does not count against `bounces`: a path that stopped inside it would show black. */
const MOST_GLASS_BOUNCES = 24;

const PATH_GLSL = `
void main() {
  vec2 pixel = gl_FragCoord.xy + (randoms(0).xy - .5) * jitter;
  Ray ray = rayThrough(pixel);
  Path path = Path(vec3(1), vec3(0), 0., 0., FAR, 0, 0, true, false);
  light = vec4(0, 0, 0, 1);
  int set = 1;
  bool goesOn;
  do {
    bool isFirst = set == 1;
    vec4 bounceLuck = randoms(set++), lampLuck = randoms(set++), smokeLuck = vec4(0);
    Hit solid, hit = nearest(ray, isFirst, set, solid);
    ray.far = hit.distance;
    Surface s = surfaceAt(hit.spot, ray.direction);
    mat3 frame = frameAround(s.normal);
    Lobes lobes = lobesOf(s, -ray.direction * frame);
    vec4 backdrop = backdropAlong(isFirst ? skywardThrough(pixel) : ray.direction);
    vec4 ground = groundAlong(ray, path.seesBackdrop);
    if (isFirst) describe(ray, solid, s, lobes, backdrop, ground);

    Passage passage = Passage(1., vec3(0), 0.);
#ifdef VOLUME
    smokeLuck = randoms(set++);
    passage = march(ray, isFirst ? 1. : 3., smokeLuck.xy);
    // A fire that has a pool lights its surroundings with that, and not twice.
    if (path.blur < .5 || !fireHasPool) gather(path, passage.glow);
    if (isFirst) describeSmoke(passage);
#endif
    // The ray ends in smoke, on a surface or on the unseen floor, or else it leaves the scene.
    bool hits = hit.spot.triangle >= 0, onGround = !hits && ground.w > 0.;
    bool scatters = passage.clear < 1. && (!(hits || onGround) || smokeLuck.z >= passage.clear);
    if (!hits) escape(path, passage.clear, ray.direction, backdrop);
    if (!hits && !onGround) path.weight *= 1. - passage.clear;
    hits = hits && !scatters;
    onGround = onGround && !scatters;
    if (hits) arrive(path, ray, hit, s, isFirst, passage.clear);

    bool hasBounces = path.bounces < bounces;
    goesOn = scatters ? hasBounces : hits && !s.unlit && (hasBounces || s.transmission > 0.);
    if (goesOn || onGround) {
      if (path.blur > .05) path.limit = brightestBounce;
      vec3 place = scatters ? ray.origin + ray.direction * passage.scattersAt : s.place;
      // Smoke takes the key and the pools once, as brightly as under cel, which stands for their later bounces in it.
      Lamp lamp = pickLamp(place, scatters ? vec3(0) : s.normal, scatters ? (path.inSmoke ? 0. : 4.) : 1., lampLuck);
      vec3 found = lightFrom(lamp, path, scatters, lobes, frame);
      if (!scatters) place += s.face * s.margin + (lamp.density == 0. ? s.lift : vec3(0));
      if (onGround) {
        lamp = groundLamp(lampLuck);
        place = ground.xyz;
      }
      if (onGround || total(found) > 0.) {
        vec3 seen = seenOf(lamp, place, lampLuck.xy, smokeLuck.wy);
        if (onGround) light += shadeOver(backdrop, path.weight, ground.w * (1. - seen));
        else gather(path, found * seen);
      }

      if (scatters) turnInSmoke(path, ray, place, bounceLuck.xy);
      else turn(path, ray, s, bounceOff(s, lobes, bounceLuck));
      bool isAlive = survives(path, bounceLuck.w);
      goesOn = goesOn && isAlive;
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
  GUIDES_GLSL,
  STEPS_GLSL,
  PATH_GLSL,
];

/** Follows one path for each pixel. What a scene does not use is left out, since software renderers pay for it all. */
export function pathShader(features: Record<string, boolean>): ShaderSource {
  const defines = Object.keys(features).flatMap((name) => (features[name] ? `#define ${name}\n` : []));
  return { name: "The path tracer's shader", fragment: [...defines, ...PARTS].join('') };
}
