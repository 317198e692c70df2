import { createPass, invalidValue, parseColor, type Parser, type Rgba } from '../../../core/src/index.js';

const MAX_COLORS = 64;

const parsePalette: Parser<Rgba[]> = (value, name) => {
  // Colours part at spaces and commas, but not at those inside rgb(…).
  const items: unknown = typeof value === 'string' ? value.match(/[^\s,;()]+(\([^]*?\)+)?/g) : value;
  if (Array.isArray(items) && items.length >= 2 && items.length <= MAX_COLORS) {
    return items.map((item) => parseColor(item, `Each colour in ${name.replace('The', 'the')}`));
  }
  throw invalidValue(name, value, `from 2 to ${MAX_COLORS} colours, such as "#102018 #e0f0c0"`);
};

const params = {
  levels: { type: 'int', default: 8, min: 2, max: 256, description: 'Levels of each of red, green and blue.' },
  palette: { type: 'custom', parse: parsePalette, description: 'Up to 64 colours, in place of levels.' },
  size: { type: 'float', default: 1, min: 0, max: 64, description: 'The side of one dot, rounded to whole pixels.' },
} as const;

/** Bayer's 8×8 matrix, which nests the 2×2 one three times. */
const THRESHOLD = `
uniform float density;
float threshold() {
  ivec2 dot = ivec2(gl_FragCoord.xy * density);
  int odd = dot.x ^ dot.y;
  int rank = (odd & 1) << 5 | (dot.y & 1) << 4 | (odd & 2) << 2 | (dot.y & 2) << 1 | (odd & 4) >> 1 | (dot.y & 4) >> 2;
  return (float(rank) + .5) * (1. / 64.);
}`;

const densityOf = (size: number, pixelScale: number) => 1 / Math.max(1, Math.round(size * pixelScale));

const toLevels = /* @__PURE__ */ createPass({
  name: 'dither',
  params,
  uniforms: ({ params: { size, levels }, pixelScale }) => ({
    density: densityOf(size, pixelScale),
    steps: levels - 1,
    stepSize: 1 / (levels - 1),
  }),
  glsl: `${THRESHOLD}
uniform float steps, stepSize;
vec4 shade(vec4 color, vec2 uv) {
  return vec4(floor(color.rgb * steps + threshold()) * stepSize, color.a);
}`,
});

const toPalette = /* @__PURE__ */ createPass({
  name: 'dither',
  params,
  uniforms({ params: { size, palette = [] }, pixelScale }) {
    const colors = new Float32Array(MAX_COLORS * 3);
    colors.set(palette.flatMap((color) => color.slice(0, 3)));
    return { density: densityOf(size, pixelScale), colors, count: palette.length };
  },
  glsl: `${THRESHOLD}
uniform vec3 colors[${MAX_COLORS}];
uniform int count;
float squared(vec3 difference) { return dot(difference, difference); }

// Mixes the nearest colour with the one other that brings the mean closest.
vec4 shade(vec4 color, vec2 uv) {
  vec3 nearest = colors[0];
  for (int i = 1; i < count; i++) {
    if (squared(color.rgb - colors[i]) < squared(color.rgb - nearest)) nearest = colors[i];
  }
  vec3 miss = color.rgb - nearest, other = nearest;
  float least = 1e9, share = 0.;
  for (int i = 0; i < count; i++) {
    vec3 span = colors[i] - nearest;
    float along = clamp(dot(miss, span) / max(squared(span), 1e-9), 0., 1.);
    // The second term prefers near colours, whose dots stand out less.
    float error = squared(miss - span * along) + .03 * squared(span);
    if (along > 0. && error < least) { least = error; other = colors[i]; share = along; }
  }
  // The lighter of the two takes the same dots on both sides of their midpoint, or a seam would show there.
  float rank = dot(other - nearest, vec3(1)) > 0. ? 1. - threshold() : threshold();
  return vec4(rank < share ? other : nearest, color.a);
}`,
});

/** Ordered dither, to a few levels of each channel or to a palette. */
export const dither = /* @__PURE__ */ createPass({
  name: 'dither',
  params,
  parts: (values) => [{ pass: values.palette ? toPalette : toLevels, params: values }],
});
