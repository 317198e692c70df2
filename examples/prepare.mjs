// Runs on a bare clone, so it imports nothing from node_modules.
import { existsSync } from 'node:fs';
import { ensurePackages } from '../scripts/install.mjs';
import { run } from '../scripts/run.mjs';
import { COMMAND_LINE } from './command-line.mjs';

/** Installs and builds whatever an example with a server lacks. */
export function prepare(folder) {
  ensurePackages();
  ensurePackages(folder);
  if (existsSync(COMMAND_LINE)) return;
  console.log('Building …');
  run('npm', ['run', '--silent', 'build']);
}
