import type { AnyPass } from '../../core/src/index.js';

export const BUILT_IN_PASSES: readonly AnyPass[] = [];
