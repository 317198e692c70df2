import { definePass } from '/dist/cdn/renderwright.js';

definePass({
  name: 'ripple',
  params: {
    sway: { type: 'float', default: 4, min: 0, max: 40 },
    horizon: { type: 'float', default: 0.36, min: 0, max: 1 },
  },
  glsl: `vec4 shade(vec4 color, vec2 uv) {
    float wave = sin(uv.y * 120. + time * 3.) * step(uv.y, horizon);
    return sampleInput(uv + vec2(wave * sway * pixelScale / resolution.x, 0));
  }`,
});
