import { readdirSync } from 'node:fs';
import { samples } from '../support/samples.mjs';

/** `list-samples` gives the `paths` served under `/samples/`, which are null when `RW_SAMPLES` is not set. */
export default {
  name: 'samples',
  executeCommand({ command }) {
    if (command !== 'list-samples') return undefined;
    return { paths: samples ? readdirSync(samples, { recursive: true }) : null };
  },
};
