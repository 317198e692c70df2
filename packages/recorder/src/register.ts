import { defineElement } from '../../element/src/index.js';
import { RecorderElement } from './recorder-element.js';

export * from './index.js';

defineElement('rw-recorder', RecorderElement);
