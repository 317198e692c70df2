import { definePictureElement } from '../../element/src/index.js';
import { ViewportElement } from './viewport-element.js';

export * from './index.js';

definePictureElement('rw-viewport', ViewportElement);
