import { definePass } from '/dist/cdn/renderwright.js';

definePass({
  name: 'duotone',
  params: {
    dark: { type: 'color', default: '#10204a' },
    light: { type: 'color', default: '#ffd88a' },
  },
  glsl: `vec4 shade(vec4 color, vec2 uv) {
    return vec4(mix(dark, light, dot(color.rgb, vec3(.2126, .7152, .0722))), color.a);
  }`,
});
