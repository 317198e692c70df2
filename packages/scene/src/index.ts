// What sibling packages get: the public entry, and more.
export * from './public.js';

export { MODES } from './data/geometry.js';
export { Eye } from './detail/eye.js';
export { SceneLevels } from './detail/levels.js';
export { isCutOff, SPHERE_SIZE, spheresOf } from './detail/spheres.js';
export { checkModelSize } from './gltf/load-model.js';
export { DEFAULT_LOOK, LOOK_PARSERS } from './look.js';
export { DEFAULT_KEY, MAX_POOLS } from './view.js';
