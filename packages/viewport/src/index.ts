export { definePass, RenderwrightError, setWorkerFolder } from '../../core/src/index.js';
export { PassElement, PoolElement } from '../../element/src/index.js';
export * from '../../scene/src/public.js';
export type { Hit } from './pick.js';
export type { Quality } from './quality/pacer.js';
export { ViewportElement, type ViewportEventMap } from './viewport-element.js';
