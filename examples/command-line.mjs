import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** In a project that has installed the package, this is `node_modules/.bin/renderwright`. */
export const COMMAND_LINE = fileURLToPath(new URL('../dist/cli/src/main.js', import.meta.url));

/**
 * Runs `renderwright <command> <files> --flag value …`, and resolves with what it says of the finished file.
 * On a cancel it rejects only once the command has tidied up and gone.
 */
export async function renderwright(command, files, flags, { signal, onProgress } = {}) {
  signal?.throwIfAborted();
  const options = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
  const child = spawn(process.execPath, [COMMAND_LINE, command, '--json', ...options, '--', ...files], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = () => child.kill();
  signal?.addEventListener('abort', stop);
  let last;
  createInterface(child.stdout).on('line', (line) => {
    last = JSON.parse(line);
    if (last.type === 'progress') onProgress?.(last);
    if (last.type === 'warning') console.warn(last.message);
  });
  const [status, killedBy] = await once(child, 'close');
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  if (status === 0) return last;
  throw new Error(last?.type === 'error' ? last.message : `renderwright ${command} ended with ${killedBy ?? status}.`);
}
