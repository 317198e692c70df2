import { definePass } from '../../core/src/index.js';
import { pathtrace } from './pass.js';

export * from './index.js';

definePass(pathtrace);
