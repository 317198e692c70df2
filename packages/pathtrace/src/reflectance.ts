/** The table's side. Its rows run over roughness, and its columns over the root of the view's cosine. */
export const REFLECTANCE_SIDE = 32;
const DIRECTIONS = 256;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Samples the facets that are seen, as the shader does, and finds how much of what they reflect gets away. */
function reflectance(cosine: number, alpha: number): number {
  const sine = Math.sqrt(1 - cosine * cosine);
  const stretch = Math.hypot(sine * alpha, cosine);
  const [seenX, seenZ] = [(sine * alpha) / stretch, cosine / stretch];
  let sum = 0;
  for (let index = 0; index < DIRECTIONS; index++) {
    const height = ((index + 0.5) / DIRECTIONS) * (1 + seenZ) - seenZ;
    const radius = Math.sqrt(1 - height * height);
    const x = (radius * Math.cos(index * GOLDEN_ANGLE) + seenX) * alpha;
    const y = radius * Math.sin(index * GOLDEN_ANGLE) * alpha;
    const z = height + seenZ;
    const out = (2 * (x * sine + z * cosine) * z) / (x * x + y * y + z * z) - cosine;
    if (out > 0) sum += (2 * out) / (out + Math.sqrt(alpha * alpha * (1 - out * out) + out * out));
  }
  return sum / DIRECTIONS;
}

/** The share of light that a white GGX surface reflects in one bounce. Dividing by it puts back the other bounces. */
export const reflectanceTable = (): Float32Array =>
  Float32Array.from({ length: REFLECTANCE_SIDE ** 2 }, (_, at) => {
    const [column, row] = [at % REFLECTANCE_SIDE, Math.floor(at / REFLECTANCE_SIDE)];
    const [cosine, alpha] = [column, row].map((place) => Math.max((place / (REFLECTANCE_SIDE - 1)) ** 2, 1e-4));
    return reflectance(cosine, alpha);
  });
