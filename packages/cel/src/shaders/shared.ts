/** `cel(x)` of the formula, with each step smoothed over the `change` of x across one pixel. */
export const BANDS_GLSL = `
uniform vec4 banding; // x to steps (a factor and a term), how many steps, and 1 over that
float edge(float x, float change) { return clamp(x / max(change, 1e-4) + .5, 0., 1.); }
float cel(float x, float change) {
  float steps = clamp(x * banding.x + banding.y, 0., banding.z);
  float whole = floor(steps);
  return (whole + edge(steps - whole - .5, min(change * banding.x, 1.))) * banding.w;
}`;

export const FOG_GLSL = `
uniform vec3 fogColor;
uniform vec2 fogRamp;
vec3 fogged(vec3 light, vec3 place) {
#ifdef FOG
  light = mix(light, fogColor, clamp(length(place) * fogRamp.x + fogRamp.y, 0., 1.));
#endif
  return light;
}`;
