export * from '../../video/src/index.js';
