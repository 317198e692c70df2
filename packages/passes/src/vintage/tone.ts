import { createPass } from '../../../core/src/index.js';

/** Reinhard's tone curve, which rolls bright light off where the screen would clip it. */
export const tone = /* @__PURE__ */ createPass({
  name: 'tone',
  linear: true,
  params: {
    exposure: { type: 'float', default: 1, min: 0, max: 64, description: 'Multiplies the light before the curve.' },
    white: { type: 'float', default: 100, min: 0.1, max: 100, description: 'The exposed light that becomes white.' },
  },
  amplifies: ({ exposure }) => exposure > 2,
  uniforms: ({ params: { white } }) => ({ shoulder: white ** -2 }),
  glsl: `
uniform float shoulder;
vec4 shade(vec4 color, vec2 uv) {
  vec3 light = color.rgb * exposure;
  return vec4(light * (1. + light * shoulder) / (1. + light), color.a);
}`,
});
