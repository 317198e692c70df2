import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { manifest, root } from './entries.mjs';
import { run } from './run.mjs';

rmSync(join(root, 'dist'), { recursive: true, force: true });
run('npx', ['rollup', '--config', '--silent']);
chmodSync(join(root, manifest.bin.renderwright), 0o755);
run('npx', ['tsc', '--declaration', '--emitDeclarationOnly']);
