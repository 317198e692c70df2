import { choiceParser, numberParser, type Params } from '../../../core/src/index.js';
import type { Volume } from '../../../scene/src/index.js';

const SHADINGS = ['smooth', 'cel', 'voxel'] as const;
export type Shading = (typeof SHADINGS)[number];

export const PARAMS = {
  shading: {
    type: 'choice',
    options: SHADINGS,
    default: 'smooth',
    description: 'Soft, in flat bands, or as ellipsoids.',
  },
  steps: { type: 'int', default: 64, min: 4, max: 512, description: "A ray's steps along the longest side." },
  voxels: { type: 'int', default: 28, min: 4, max: 64, description: 'Ellipsoids along the longest side.' },
} as const satisfies Params;

/** The same, as `<rw-smoke>` takes them. */
export const LOOK = {
  shading: [choiceParser(SHADINGS), PARAMS.shading.default],
  steps: [numberParser({ ...PARAMS.steps, whole: true }), PARAMS.steps.default],
  voxels: [numberParser({ ...PARAMS.voxels, whole: true }), PARAMS.voxels.default],
} as const;

export interface VolumeLook {
  readonly shading: Shading;
  readonly steps: number;
  readonly voxels: number;
}

/** The volumes that have a look of their own, in place of the pass's. */
export const looks = /* @__PURE__ */ new WeakMap<Volume, VolumeLook>();
