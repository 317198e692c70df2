import { createPass } from '../../../core/src/index.js';

/** Shades the picture towards its corners. */
export const vignette = /* @__PURE__ */ createPass({
  name: 'vignette',
  params: {
    strength: { type: 'float', default: 0.5, min: 0, max: 1, description: 'How dark the corners are.' },
    radius: {
      type: 'float',
      default: 0.4,
      min: 0,
      max: 0.99,
      description: 'Where it starts: 0 is the centre, 1 a corner.',
    },
    color: { type: 'color', default: '#000000', description: 'What the corners fade to.' },
  },
  glsl: `
vec4 shade(vec4 picture, vec2 uv) {
  float outwards = length(uv - .5) * sqrt(2.);
  return vec4(mix(picture.rgb, color, strength * smoothstep(radius, 1., outwards)), picture.a);
}`,
});
