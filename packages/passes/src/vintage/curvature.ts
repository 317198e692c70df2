import { createPass } from '../../../core/src/index.js';

/** Bulges the picture like the glass of a tube. Outside the glass it is transparent. */
export const curvature = /* @__PURE__ */ createPass({
  name: 'curvature',
  premultiplied: true,
  bounded: true,
  params: {
    amount: { type: 'float', default: 0.06, min: 0, max: 1, description: 'How far the corners are drawn in.' },
    corner: { type: 'float', default: 12, min: 0, max: 400, description: "The radius of the glass's corners." },
  },
  uniforms({ frame: { width, height }, params, pixelScale }) {
    const halfSize = [width / 2, height / 2];
    return { halfSize, radius: Math.min(params.corner * pixelScale, ...halfSize) };
  },
  glsl: `
uniform vec2 halfSize;
uniform float radius;
vec4 shade(vec4 color, vec2 uv) {
  vec2 centred = uv * 2. - 1.;
  vec2 bent = centred * (1. + amount * centred.yx * centred.yx);
  vec2 pastStraight = (abs(bent) - 1.) * halfSize + radius;
  float outside = length(max(pastStraight, 0.)) + min(max(pastStraight.x, pastStraight.y), 0.) - radius;
  return sampleInput(bent * .5 + .5) * clamp(.5 - outside, 0., 1.);
}`,
});
