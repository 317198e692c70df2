import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureProgram } from '../../scripts/install.mjs';
import { samples } from '../support/samples.mjs';

/** `ansilove` draws a sample's `path`, or a file given as `bytes`, and gives the PNG in base 64. */
export default {
  name: 'ansilove',
  executeCommand({ command, payload }) {
    if (command !== 'ansilove') return undefined;
    using folder = mkdtempDisposableSync(join(tmpdir(), 'ansilove-'));
    const input = payload.path ? join(samples, payload.path) : join(folder.path, payload.name);
    const output = join(folder.path, 'out.png');
    if (payload.bytes) writeFileSync(input, Uint8Array.from(payload.bytes));
    execFileSync(ensureProgram('ansilove'), ['-q', ...(payload.args ?? []), '-o', output, input]);
    return { png: readFileSync(output, 'base64') };
  },
};
