/** Below this temperature, nothing glows. */
const KINDLING = 0.15;

/** The linear light of a temperature. As from a black body, red comes first, and each colder colour rises more steeply. */
export function volumeGlow(temperature: number): [number, number, number] {
  const heat = Math.max(temperature - KINDLING, 0) / (1 - KINDLING);
  return [heat ** 2, 0.04 * heat ** 2 + 0.34 * heat ** 3, 0.06 * heat ** 5];
}

/** `volumeGlow` in GLSL. */
export const VOLUME_GLOW_GLSL = `
vec3 volumeGlow(float temperature) {
  float heat = max(temperature - ${KINDLING}, 0.) / (1. - ${KINDLING}), squared = heat * heat;
  return squared * vec3(1, .04 + .34 * heat, .06 * squared * heat);
}
`;
