import { createPass } from '../../../core/src/index.js';
import { RANDOM_GLSL } from '../noise.js';

/** Film grain. It is a function of time, so it rests while the picture is paused. */
export const grain = /* @__PURE__ */ createPass({
  name: 'grain',
  params: {
    strength: { type: 'float', default: 0.08, min: 0, max: 1, description: 'The most that it moves a mid-tone.' },
    size: { type: 'float', default: 1, min: 0.1, max: 64, description: 'The side of one grain.' },
    rate: { type: 'float', default: 24, min: 0, max: 240, description: 'New patterns a second.' },
  },
  // Counted here in double precision, with a nudge so that a frame exactly on a change gets the new pattern.
  uniforms: ({ frame, params, pixelScale }) => ({
    pattern: Math.floor(frame.time * params.rate + 1e-6),
    density: 1 / (params.size * pixelScale),
  }),
  glsl: `${RANDOM_GLSL}
uniform int pattern;
uniform float density;
vec4 shade(vec4 color, vec2 uv) {
  ivec2 cell = ivec2(gl_FragCoord.xy * density);
  float noise = random(uvec3(cell, pattern)) * 2. - 1.;
  // Strongest in the mid-tones, so that black stays black and nothing clips.
  vec3 tones = min(color.rgb, 1.);
  return vec4(color.rgb + noise * strength * 2. * sqrt(tones * (1. - tones)), color.a);
}`,
});
