import { join } from 'node:path';
import { root } from './entries.mjs';
import { ensurePackages } from './install.mjs';
import { run } from './run.mjs';

const cwd = join(root, 'storybook');
ensurePackages();
ensurePackages(cwd);
run('npm', ['run', '--silent', 'build']);
run('npm', ['run', 'dev'], { cwd });
