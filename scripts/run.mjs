import { spawnSync } from 'node:child_process';
import { root } from './entries.mjs';

/** Runs a command in view of the user, and ends this script if it fails. */
export function run(command, args, options = {}) {
  const shell = process.platform === 'win32'; // npm and npx are batch files there.
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}
