import { createPass } from '../../../core/src/index.js';

/** Parts red and blue towards the edges, as a cheap lens does. */
export const chromaticAberration = /* @__PURE__ */ createPass({
  name: 'chromatic-aberration',
  premultiplied: true,
  bounded: true,
  params: {
    offset: {
      type: 'float',
      default: 2,
      min: -100,
      max: 100,
      description: 'How far red moves outwards, and blue inwards, at the left and right edges.',
    },
  },
  uniforms: ({ params, pixelScale, frame }) => ({ spread: (2 * params.offset * pixelScale) / frame.width }),
  glsl: `
uniform float spread;
vec4 shade(vec4 color, vec2 uv) {
  vec2 shift = (uv - .5) * spread;
  vec4 red = sampleInput(uv - shift), blue = sampleInput(uv + shift);
  return vec4(red.r, color.g, blue.b, max(color.a, max(red.a, blue.a)));
}`,
});
