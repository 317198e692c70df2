import { resolve } from 'node:path';
import { root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';

/** Other people's models and text art, kept outside the project. Undefined when `RW_SAMPLES` is not set. */
export const samples = process.env.RW_SAMPLES ? resolve(root, process.env.RW_SAMPLES) : undefined;

/** Middleware that serves them under `/samples/`. */
export const sampleHandlers = samples ? [mount('/samples', samples)] : [];
