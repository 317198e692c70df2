// What sibling packages get: the public entry, and more.
export * from './public.js';

export { parseAmbient } from './ambient.js';
export { placePool } from './parts/pool-values.js';
export { problemStyles } from './problems.js';
export { Reference } from './reference.js';
export { sheetFor } from './settings-element.js';
