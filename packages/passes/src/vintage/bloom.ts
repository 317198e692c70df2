import { COLOR_GLSL, createPass, type Frame, type Target } from '../../../core/src/index.js';
import { blur, BLUR_SIGMA, blurAlong, BLURRED_GLSL, drawInto, preciseFormat, reduced, shrink } from '../blur.js';

/** The glow is a tight core and a halo this many times as wide. */
const HALO_SPREAD = 3;
/** `radius` is where the halo has all but faded, at this many standard deviations. */
const RADIUS_IN_SIGMAS = 1.5;
/** The glow is kept encoded in 8 bits, which are the quickest to sample, as a share of this. */
const MAX_GLOW = '1.5';

const BRIGHT_PARTS = `${COLOR_GLSL}
uniform float threshold;
vec4 sift(vec4 stored) {
  vec3 light = toLinear(stored.rgb);
  float peak = max(light.r, max(light.g, light.b));
  return vec4(light * max(peak - threshold, 0.) / max(peak, 1e-4), 0);
}`;

const GATHER = `${COLOR_GLSL}${BLURRED_GLSL}
uniform sampler2D core, halo;
uniform vec2 texel;
uniform float strength;
void main() {
  vec3 light = (blurred(core, uv, texel) + texture(halo, uv)).rgb * strength;
  result = vec4(toEncoded(light) / ${MAX_GLOW}, 1);
}`;

function drawGlow(frame: Frame, input: Target, radius: number, threshold: number, strength: number): Target {
  const format = preciseFormat(frame);
  // The blur is fixed and the buffer's size follows the radius, so the glow is the same at any size.
  const coreSize = reduced(input, radius / RADIUS_IN_SIGMAS / HALO_SPREAD / BLUR_SIGMA);
  const sieve = { glsl: BRIGHT_PARTS, uniforms: { threshold } };
  const bright = shrink(frame, input, frame.borrow({ ...coreSize, format }), sieve);
  const halo = blur(frame, shrink(frame, bright, frame.borrow({ ...reduced(coreSize, HALO_SPREAD), format })));
  const core = blurAlong(frame, bright, 'x');
  const uniforms = { core: core.texture, halo: halo.texture, texel: [0, 1 / core.height], strength };
  return drawInto(frame, frame.borrow(coreSize), GATHER, uniforms);
}

/** Spreads the light above a threshold into a glow. On a transparent page, the glow has alpha of its own. */
export const bloom = /* @__PURE__ */ createPass({
  name: 'bloom',
  premultiplied: true,
  hdr: true,
  readsInput: true,
  params: {
    strength: { type: 'float', default: 0.7, min: 0, max: 10, description: 'How much light the glow adds.' },
    threshold: {
      type: 'float',
      default: 0.7,
      min: 0,
      max: 10,
      description: 'The linear light above which things glow.',
    },
    radius: { type: 'float', default: 48, min: 1, max: 400, description: 'How far the glow reaches.' },
  },
  uniforms: ({ frame, input, pixelScale, params: { radius, threshold, strength } }) => ({
    glow: drawGlow(frame, input, radius * pixelScale, threshold, strength).texture,
  }),
  glsl: `
uniform sampler2D glow;

// The sum in linear light of two encoded colours, within 3 levels and exact if either is black, for one root a channel.
vec3 addLight(vec3 a, vec3 b) { return sqrt(a * a + b * (b + a * max(.48 - .78 * (a + b), -.12))); }

vec4 shade(vec4 color, vec2 uv) {
  vec3 lit = addLight(color.rgb, texture(glow, uv).rgb * ${MAX_GLOW});
  // Light with less alpha than brightness cannot be shown, and with more it darkens the page behind.
  return vec4(lit, max(max(color.a, lit.r), max(lit.g, lit.b)));
}`,
});
