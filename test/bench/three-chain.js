import {
  BlendFunction,
  BloomEffect,
  ChromaticAberrationEffect,
  Effect,
  ScanlineEffect,
  VignetteEffect,
} from 'postprocessing';
import { Vector2 } from 'three';

/** postprocessing has no ordered dither, so this is ours as one of its effects. */
const orderedDither = (levels) =>
  new Effect(
    'OrderedDither',
    `void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
      ivec2 at = ivec2(gl_FragCoord.xy);
      int odd = at.x ^ at.y;
      int rank = (odd & 1) << 5 | (at.y & 1) << 4 | (odd & 2) << 2 | (at.y & 2) << 1 | (odd & 4) >> 1 | (at.y & 4) >> 2;
      vec3 root = floor(sqrt(inputColor.rgb) * ${levels - 1}. + (float(rank) + .5) / 64.) / ${levels - 1}.;
      outputColor = vec4(root * root, inputColor.a);
    }`,
  );

/** postprocessing's effects, set to look like ours. Its docs advise merging them in one EffectPass. */
export function peerEffects({ width, offset, spacing, scanlines, levels }) {
  const lines = new ScanlineEffect({ blendFunction: BlendFunction.MULTIPLY, density: (2 * Math.PI) / spacing });
  lines.blendMode.opacity.value = scanlines;
  return {
    // Five levels reach about as far as our glow, where its default of eight would cost it more.
    bloom: new BloomEffect({ mipmapBlur: true, levels: 5, luminanceThreshold: 0.55, intensity: 1.2 }),
    aberration: new ChromaticAberrationEffect({ offset: new Vector2(offset / width, 0), radialModulation: false }),
    scanlines: lines,
    vignette: new VignetteEffect({ offset: 0.35, darkness: 0.45 }),
    dither: orderedDither(levels),
  };
}

export const canvasPicture = (canvas) => new Promise((resolve) => canvas.toBlob(resolve));
