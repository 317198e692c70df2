import { createPass } from '../../../core/src/index.js';

/** Shades the picture towards its corners. */
export const vignette = /* @__PURE__ */ createPass({
  name: 'vignette',
  premultiplied: true,
  bounded: true,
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
  // A software renderer would divide anew for every pixel.
  uniforms: ({ params: { radius } }) => ({ ramp: [Math.SQRT2 / (1 - radius), -radius / (1 - radius)] }),
  glsl: `
uniform vec2 ramp;
vec4 shade(vec4 picture, vec2 uv) {
  float outwards = max(length(uv - .5) * ramp.x + ramp.y, 0.);
  float shadow = strength * outwards * outwards * (3. - 2. * outwards);
  return vec4(mix(picture.rgb, color * picture.a, shadow), picture.a);
}`,
});
