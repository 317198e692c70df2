import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Each public import, such as `renderwright/core`, with its source file. The `exports` map is the only list. */
export const entries = Object.entries(manifest.exports)
  .filter(([, built]) => built.endsWith('.js'))
  .map(([subpath, built]) => ({
    name: manifest.name + subpath.slice(1),
    source: join(root, built.replace('./dist/', 'packages/').replace(/\.js$/, '.ts')),
  }));
