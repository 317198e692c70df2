/** A flame's edge: nothing glows below the first temperature, and from the second it glows fully. */
const [KINDLING, ALIGHT] = [0.26, 0.42];

/** The linear light of a temperature. As from a black body, red comes first, and green and blue rise more steeply. */
export function volumeGlow(temperature: number): [number, number, number] {
  const edge = Math.min(Math.max((temperature - KINDLING) / (ALIGHT - KINDLING), 0), 1);
  const squared = temperature * temperature;
  const red = edge * edge * (0.25 + 0.75 * squared);
  return [red, red * (0.04 + 0.27 * squared), red * 0.035 * squared * squared];
}

/** `volumeGlow` in GLSL. */
export const VOLUME_GLOW_GLSL = `
vec3 volumeGlow(float temperature) {
  float edge = clamp((temperature - ${KINDLING}) / (${ALIGHT} - ${KINDLING}), 0., 1.), squared = temperature * temperature;
  return edge * edge * (.25 + .75 * squared) * vec3(1, .04 + .27 * squared, .035 * squared * squared);
}
`;
