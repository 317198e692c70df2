/**
 * Marches for flat shapes. It gives four smooth fields, which are cut into bands only at the picture's own resolution:
 * the key's light and the pools' where the ray meets smoke, the hottest that it sees, and the thickest.
 */
export const CEL_MARCH_GLSL = `
uniform vec3 keyLight, ambient, warmth;
uniform float firmness;

float smokeAt(vec2 cell) {
  // Soot inside a flame would hide it.
  return cell.r * firmness * (1. - smoothstep(.1, .4, cell.g) * step(1e-6, emission));
}

float fall(vec3 place, vec3 by) { return textureLod(cells, place - by, 0.).r - textureLod(cells, place + by, 0.).r; }

vec4 march(Ray ray) {
  Walk walk = walkOf(ray);
  float opacity = 0., surface = 0., hottest = 0., thickest = 0.;
  do {
    vec2 stretch = advance(walk), cell = textureLod(cells, ray.origin + ray.direction * stretch.x, 0.).rg * step(1e-9, stretch.y);
    float smoke = smokeAt(cell), met = (1. - opacity) * (1. - exp(-smoke * smoke * smoke * 4. * stretch.y / cellSize));
    hottest = max(hottest, cell.g * (1. - opacity * .7));
    thickest = max(thickest, smoke);
    surface += met * stretch.x;
    opacity += met;
  } while (goesOn(walk));

  vec3 place = ray.origin + ray.direction * surface / max(opacity, 1e-9), grid = vec3(textureSize(cells, 0));
  vec3 normal = vec3(fall(place, vec3(1.5, 0, 0) / grid), fall(place, vec3(0, 1.5, 0) / grid), fall(place, vec3(0, 0, 1.5) / grid));
  vec4 light = textureLod(lights, place, 0.);
  vec3 pooled = max(light.rgb - keyLight * light.a - ambient, 0.);
  float facing = dot(normal, normalize(toKey * grid)) / (length(normal) + 1e-4) * .5 + .5;
  return vec4(facing * (.45 + .55 * sqrt(light.a)), dot(pooled, warmth) * .5 + .5, hottest, thickest);
}`;

/** Turns those fields into linear, premultiplied light. */
export const CEL_BANDS_GLSL = `
uniform vec3 ink, warmTint, coolTint;
uniform float bands, outline;

// How many pixels inside the line where a field has a value.
float inside(float field, float value) { return (field - value) / max(length(vec2(dFdx(field), dFdy(field))), 1e-5); }

// Rounds to a whole number, smoothed over a pixel.
float stepped(float value) { return floor(value) + clamp(inside(value, floor(value) + .5) + .5, 0., 1.); }

vec4 banded(vec4 fields) {
  float key = min(stepped(fields.r * 1.1 * (bands - 1.)) / (bands - 1.), 1.);
  float pooled = min(stepped(abs(fields.g * 2. - 1.) * (bands - 1.)) / (bands - 1.), 1.);
  vec3 light = ambient + keyLight * key * (1. - pooled * .7) + (fields.g > .5 ? warmTint : coolTint) * pooled;
  float depth = inside(fields.a, .5), inked = clamp(outline + .5 - depth, 0., min(outline, 1.));
  vec4 puff = vec4(mix(albedo * light, ink, inked), 1) * clamp(depth + .5, 0., 1.);
  float heat = min(stepped(max(fields.b - .42, .02) * 3.4 - .3), 3.);
  vec3 flame = volumeGlow(.62 + heat * .3);
  flame *= (.8 + heat * .45) / flame.r;
  return mix(puff, vec4(flame, 1), clamp(inside(fields.b, .42) + .5, 0., 1.) * step(1e-6, emission));
}`;
