/** `stepsOf` is `cel(x)` of the formula times `bands − 1`, with each step smoothed over the `change` of x in a pixel. */
export const BANDS_GLSL = `
uniform vec4 banding; // from x to steps (a factor and a term), how many steps there are, and 1 over that
float edge(float x, float change) { return clamp(x / (change + 1e-5) + .5, 0., 1.); }
float stepsOf(float x, float change, vec3 bands) {
  float steps = clamp(x * bands.x + bands.y, 0., bands.z), whole = floor(steps);
  return whole + edge(steps - whole - .5, min(change * bands.x, .99));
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
