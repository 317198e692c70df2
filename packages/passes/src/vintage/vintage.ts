import { createPass, type AnyPass, type PassUse } from '../../../core/src/index.js';
import { bloom } from './bloom.js';
import { chromaticAberration } from './chromatic-aberration.js';
import { curvature } from './curvature.js';
import { dither } from './dither.js';
import { grain } from './grain.js';
import { pixelate } from './pixelate.js';
import { scanlines } from './scanlines.js';
import { tone } from './tone.js';
import { vignette } from './vignette.js';

const dial = (part: string) =>
  ({ type: 'float', default: 1, min: 0, max: 3, description: `How much ${part}. 0 or "off" leaves it out.` }) as const;

const part = (amount: number, pass: AnyPass, params: PassUse['params']): PassUse[] =>
  amount > 0 ? [{ pass, params }] : [];

/** An old monitor: every part of the vintage chain, each with one dial. */
export const vintage = /* @__PURE__ */ createPass({
  name: 'vintage',
  params: {
    bloom: dial('glow'),
    tone: dial('of the tone curve'),
    chromaticAberration: dial('colour fringe'),
    dither: dial('dither'),
    pixelate: dial('pixel size'),
    scanlines: dial('scanline'),
    vignette: dial('corner shade'),
    grain: dial('grain'),
    curvature: dial('bulge'),
  },
  parts(dials) {
    const pixelSize = 1 + dials.pixelate;
    const exposure = 1 + 0.35 * dials.tone;
    return [
      ...part(dials.bloom, bloom, { strength: 0.55 * dials.bloom }),
      ...part(dials.tone, tone, { exposure, white: exposure * (0.9 + 0.1 * dials.tone) }),
      ...part(dials.chromaticAberration, chromaticAberration, { offset: 1.2 * dials.chromaticAberration }),
      ...part(dials.dither, dither, { levels: Math.min(256, Math.round(24 / dials.dither)) }),
      ...part(dials.pixelate, pixelate, { size: pixelSize }),
      ...part(dials.scanlines, scanlines, { strength: 0.22 * dials.scanlines, spacing: Math.max(2, pixelSize) * 2 }),
      ...part(dials.vignette, vignette, { strength: Math.min(1, 0.4 * dials.vignette) }),
      ...part(dials.grain, grain, { strength: 0.02 * dials.grain }),
      ...part(dials.curvature, curvature, { amount: 0.04 * dials.curvature }),
    ];
  },
});
