import { definePictureElement } from '../../element/src/index.js';
import { AsciiCanvasElement } from './element/ascii-canvas.js';

export * from './index.js';

definePictureElement('rw-ascii-canvas', AsciiCanvasElement);
