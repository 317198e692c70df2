export * from '../../ascii-canvas/src/register.js';
export * from '../../recorder/src/register.js';
export * from '../../viewport/src/register.js';
