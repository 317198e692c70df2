export { checkModelSize, loadModel } from './load-model.js';
export type { LoadOptions } from './resources.js';
