export { definePass } from '../../core/src/index.js';
export * from './built-in.js';
export type { DrawOverlay } from './overlay/overlay.js';
export * from './i420/index.js';
export { findPass, withPasses, type PassInput } from './with-passes.js';
