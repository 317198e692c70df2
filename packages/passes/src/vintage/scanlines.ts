import { createPass } from '../../../core/src/index.js';
import { reduced } from '../blur.js';

/** Darkens the gaps between the lines of a cathode-ray tube. */
export const scanlines = /* @__PURE__ */ createPass({
  name: 'scanlines',
  premultiplied: true,
  bounded: true,
  params: {
    strength: { type: 'float', default: 0.3, min: 0, max: 1, description: 'How dark the gaps are.' },
    spacing: { type: 'float', default: 3, min: 1, max: 256, description: 'From one line to the next.' },
  },
  uniforms({ frame, params, pixelScale }) {
    // A whole number of lines, which are the rows of a pixelate pass of the same size.
    const lines = reduced(frame, params.spacing * pixelScale).height;
    // A pixel shows the wave's mean over its height. Lines too fine to draw fade to an even shade, without moiré.
    const angle = (Math.PI * lines) / frame.height;
    const drawable = Math.min(1, Math.max(0, 2 * (frame.height / lines) - 3));
    const mean = params.strength / 2;
    return { frequency: lines / frame.height, level: 1 - mean, swing: (mean * drawable * Math.sin(angle)) / angle };
  },
  glsl: `
uniform float frequency, level, swing;
vec4 shade(vec4 color, vec2 uv) {
  // The gap is centred on a row of pixels, so that it shows even when a line is only two high.
  float turn = abs(fract((gl_FragCoord.y - .5) * frequency) - .5) - .25;
  // A sine to one part in 5,000, at half the cost.
  float wave = turn * (6.28128 + turn * turn * (-41.0953 + turn * turn * 73.5856));
  return vec4(color.rgb * (level - swing * wave), color.a);
}`,
});
