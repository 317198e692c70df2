import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Each public import that has a source file, such as `renderwright/core`. The `exports` map is the only list. */
export const entries = Object.entries(manifest.exports)
  .filter(([, built]) => /\/src\/.*\.js$/.test(built))
  .map(([subpath, built]) => ({
    name: manifest.name + subpath.slice(1),
    source: join(root, built.replace('./dist/', 'packages/').replace(/\.js$/, '.ts')),
  }));
