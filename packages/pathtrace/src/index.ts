export type { PathtraceParams } from './params.js';
export { pathtrace } from './pass.js';
