import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './entries.mjs';
import { run } from './run.mjs';

rmSync(join(root, 'dist'), { recursive: true, force: true });
run('npx', ['rollup', '--config', '--silent']);
run('npx', ['tsc', '--declaration', '--emitDeclarationOnly']);
