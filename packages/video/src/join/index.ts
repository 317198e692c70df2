export { join, type JoinOptions } from './join.js';
