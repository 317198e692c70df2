import type { Params, ParamValues, Target, Uniforms } from '../../core/src/index.js';

export const PARAMS = {
  samples: {
    type: 'int',
    default: 64,
    min: 1,
    max: 16_384,
    description: 'Paths a pixel, in a snapshot or a recorded frame.',
  },
  screenSamples: {
    type: 'int',
    default: 1024,
    min: 1,
    max: 65_536,
    description: 'Paths a pixel, after which a still screen rests.',
  },
  bounces: {
    type: 'int',
    default: 4,
    min: 1,
    max: 32,
    description: 'How often light may bounce. 1 is direct light alone.',
  },
  denoise: { type: 'bool', default: true, description: 'Filters noise away, and keeps edges and textures.' },
  softness: {
    type: 'float',
    default: 3,
    min: 0,
    max: 45,
    description: "The key's radius in degrees. A pool has half.",
  },
  clamp: {
    type: 'float',
    default: 8,
    min: 0,
    description: 'The most that bounced light adds to one path. 0 is no limit.',
  },
  history: { type: 'bool', default: true, description: "Whether a moving screen reuses the last frame's light." },
  show: {
    type: 'choice',
    options: ['picture', 'history'],
    default: 'picture',
    description: 'The picture, or where history was accepted.',
  },
} as const satisfies Params;

/** The checked parameters of the `pathtrace` pass. */
export type PathtraceParams = ParamValues<typeof PARAMS>;

/** The most that a half float holds. */
const BRIGHTEST = 65_504;

export const settingUniforms = ({ bounces, softness, clamp }: PathtraceParams, { format }: Target): Uniforms => ({
  bounces,
  spread: Math.tan((softness * Math.PI) / 180),
  brightestBounce: clamp || BRIGHTEST,
  brightest: format === 'rgba8' ? 1 : BRIGHTEST,
});
