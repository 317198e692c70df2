export { cel } from './pass.js';
