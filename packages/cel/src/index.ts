export { warmUp } from './gpu/warm-up.js';
export { cel } from './pass.js';
