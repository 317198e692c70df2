import { createPass } from '../../../core/src/index.js';
import { reduced } from '../blur.js';

/** Has everything before it drawn at a low resolution, and scales that up with crisp, even pixels. */
export const pixelate = /* @__PURE__ */ createPass({
  name: 'pixelate',
  premultiplied: true,
  params: {
    size: { type: 'float', default: 4, min: 1, max: 256, description: 'The side of one large pixel.' },
  },
  inputSize: (size, { params, pixelScale }) => reduced(size, params.size * pixelScale),
  glsl: `
vec4 shade(vec4 color, vec2 uv) {
  // Flat inside a large pixel, and blended only in the one small pixel that its edge runs through.
  vec2 at = uv * inputResolution;
  vec2 edge = round(at);
  return sampleInput((edge + clamp((at - edge) * resolution / inputResolution, -.5, .5)) / inputResolution);
}`,
});
