const TIERS = 6;
const BARK = [0.16, 0.09, 0.05];
const NEEDLES = [0.03, 0.17, 0.12];
const SNOW = [0.92, 0.95, 1];

/** Numbers from 0 to 1 that are the same for the same seed. */
export function randomNumbers(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * The arrays of a snowy fir, about 9 units high, with 30 triangles for each of its `sides`. Every tier is a drooping
 * skirt with a ragged hem, and snow on its upper half.
 */
export function fir({ sides = 30, seed = 1 } = {}) {
  const random = randomNumbers(seed);
  const [positions, normals, colors, indices] = [[], [], [], []];

  /** Joins rings of `[radius, height, slope of the normal]` from the top down. A radius of 0 is a tip. */
  function skirt(color, rings, ripple = () => 0) {
    for (const [ring, [radius, height, slope]] of rings.entries()) {
      const first = positions.length / 3;
      for (let side = 0; side < sides; side++) {
        const angle = (side / sides) * 2 * Math.PI;
        const [x, z, swell] = [Math.sin(angle), Math.cos(angle), radius * ripple(angle)];
        positions.push(x * (radius + swell), height - swell, z * (radius + swell));
        normals.push(...[x, slope, z].map((part) => part / Math.hypot(1, slope)));
        colors.push(...color);
        if (ring === 0) continue;
        const [here, next] = [first + side, first + ((side + 1) % sides)];
        if (radius > 0) indices.push(here - sides, here, next);
        if (rings[ring - 1][0] > 0) indices.push(here - sides, next, next - sides);
      }
    }
  }

  skirt(BARK, [
    [0, 6, 0],
    [0.3, -0.5, 0],
  ]);
  for (let tier = 0; tier < TIERS; tier++) {
    const radius = 2.5 - tier * 0.36;
    const hem = 1.5 + tier * 1.15;
    const rise = 2.3 - tier * 0.1;
    const phases = [random() * 7, random() * 7];
    const ripple = (angle) => 0.07 * Math.sin(angle * 5 + phases[0]) + 0.04 * Math.sin(angle * 3 + phases[1]);
    const snowLine = [radius * 0.72, hem + rise * 0.2, 1];
    const edge = [radius, hem, 0.8];
    skirt(
      SNOW,
      tier % 2
        ? [[0, hem + rise, 0.7], snowLine]
        : [[0, hem + rise, 0.7], [radius * 0.35, hem + rise * 0.55, 0.8], snowLine],
      ripple,
    );
    skirt(NEEDLES, [snowLine, edge], ripple);
    if (tier < TIERS - 1)
      skirt(
        NEEDLES,
        [
          [radius, hem, -3],
          [0, hem + 0.4, -3],
        ],
        ripple,
      );
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    colors: new Float32Array(colors),
    indices: new Uint16Array(indices),
  };
}
