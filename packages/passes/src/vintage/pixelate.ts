import { createPass } from '../../../core/src/index.js';
import { reduced } from '../blur.js';

/** Has everything before it drawn at a low resolution, and scales that up with crisp, even pixels. */
export const pixelate = /* @__PURE__ */ createPass({
  name: 'pixelate',
  premultiplied: true,
  bounded: true,
  params: {
    size: { type: 'float', default: 4, min: 1, max: 256, description: 'The side of one large pixel.' },
  },
  inputSize: (size, { params, pixelScale }) => reduced(size, params.size * pixelScale),
  uniforms: ({ frame, input }) => ({
    zoom: [frame.width / input.width, frame.height / input.height],
    texel: [1 / input.width, 1 / input.height],
  }),
  glsl: `
uniform vec2 zoom, texel;
vec4 shade(vec4 color, vec2 uv) {
  // Flat inside a large pixel, and blended only in the one small pixel that its edge runs through.
  vec2 at = uv * inputResolution;
  vec2 edge = round(at);
  return sampleInput((edge + clamp((at - edge) * zoom, -.5, .5)) * texel);
}`,
});
