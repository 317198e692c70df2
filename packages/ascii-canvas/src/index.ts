export { definePass, RenderwrightError, setWorkerFolder } from '../../core/src/index.js';
export type { PictureColors } from './asciify/asciifier.js';
export type { CellRenderer } from './draw/cell-source.js';
export { AsciiCanvasElement, type AsciiCanvasEventMap, type CellEvent } from './element/ascii-canvas.js';
export type { CellPosition } from './element/box.js';
export type { GridPool } from './light/pools.js';
export * from './without-dom.js';
