import { definePass } from '../../core/src/index.js';
import { defineElement } from '../../element/src/index.js';
import { ClothElement, EmitterElement, ObstacleElement, SmokeElement, volumePass } from './index.js';

export * from './index.js';

definePass(volumePass);
defineElement('rw-emitter', EmitterElement);
defineElement('rw-obstacle', ObstacleElement);
defineElement('rw-cloth', ClothElement);
defineElement('rw-smoke', SmokeElement);
