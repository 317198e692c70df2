export { i420Size, unpadI420 } from './layout.js';
export { i420 } from './pass.js';
export { flatten } from './flatten.js';
export { toI420 } from './to-i420.js';
