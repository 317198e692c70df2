/** Beyond these, the points are used again under other shifts. */
const POINTS = 1024;
const SETS = 16;
/** The degree, inner coefficients and first direction numbers of Sobol's second to fourth dimensions. */
const POLYNOMIALS = [
  { degree: 1, inner: 0, first: [1] },
  { degree: 2, inner: 1, first: [1, 3] },
  { degree: 3, inner: 1, first: [1, 3, 1] },
];
const BITS = Math.log2(POINTS);

function directionsOf({ degree, inner, first }: (typeof POLYNOMIALS)[number]): number[] {
  const numbers = first.map((number, bit) => number << (BITS - 1 - bit));
  for (let bit = degree; bit < BITS; bit++) {
    numbers[bit] = numbers[bit - degree] ^ (numbers[bit - degree] >> degree);
    for (let term = 1; term < degree; term++)
      if ((inner >> (degree - 1 - term)) & 1) numbers[bit] ^= numbers[bit - term];
  }
  return numbers;
}

function hash(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  return Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b) >>> 8;
}

/** Owen's scrambling: whether a bit flips depends on the bits above it, so points that were spread evenly stay so. */
function scramble(value: number, seed: number): number {
  let flips = 0;
  for (let bit = 0; bit < BITS; bit++)
    flips |= (hash(seed * 2 * POINTS + ((value + POINTS) >> (bit + 1))) >> 23) << bit;
  return value ^ flips;
}

/** Sets of four-dimensional Sobol points, as 24-bit whole numbers. Each set has an order and a scrambling of its own. */
export function sobolPoints(): Float32Array {
  const directions = [
    Array.from({ length: BITS }, (_, bit) => 1 << (BITS - 1 - bit)),
    ...POLYNOMIALS.map(directionsOf),
  ];
  const points = new Float32Array(SETS * POINTS * 4);
  for (let at = 0; at < SETS * POINTS; at++) {
    const seed = 5 * (1 + Math.floor(at / POINTS));
    const index = scramble(at % POINTS, seed);
    for (let dimension = 0; dimension < 4; dimension++) {
      let value = 0;
      for (let bit = 0; bit < BITS; bit++) if ((index >> bit) & 1) value ^= directions[dimension][bit];
      const fine = hash(-1 - at * 4 - dimension) >> BITS;
      points[at * 4 + dimension] = (scramble(value, seed + 1 + dimension) << (24 - BITS)) | fine;
    }
  }
  return points;
}

/** Every pixel takes the same points, with bits of its own flipped, which keeps them evenly spread. */
export const SAMPLING_GLSL = `
uniform sampler2D points;
uniform int sampleIndex;
uvec4 hashed(uvec4 v) {
  v = v * 1664525u + 1013904223u;
  v += v.yzxy * v.wxyz;
  v ^= v >> 16;
  v += v.yzxy * v.wxyz;
  v ^= v >> 16;
  return (v + v.yzxy * v.wxyz) >> 8;
}
vec4 randoms(int set) {
  int at = (set & ${SETS - 1}) * ${POINTS} + ((sampleIndex ^ (set >> ${Math.log2(SETS)}) * 421) & ${POINTS - 1});
  uvec4 flips = hashed(uvec4(gl_FragCoord.xy, set, sampleIndex >> ${BITS}));
  return vec4(uvec4(entry(points, at)) ^ flips) * ${2 ** -24};
}
// One number for each of any number of things. Every 16 samples fall into the sixteenths in an order of their own.
float shuffled(int thing, int set) {
  uvec4 keys = hashed(uvec4(gl_FragCoord.xy, thing, (sampleIndex >> 4) * 256 + set));
  uint place = (uint(sampleIndex) * (keys.x | 1u) + keys.y) & 15u;
  place = ((place ^ place >> 2) * (keys.z | 1u) + (keys.y >> 4)) & 15u;
  return (float(place ^ place >> 1) + float(keys.w) * ${2 ** -24} * .9999) / 16.;
}`;
