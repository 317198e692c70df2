import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureProgram } from '../../scripts/install.mjs';
import { samples } from '../support/samples.mjs';

/** `ansilove` draws a sample's `path`, or a file given as `bytes`, and gives the PNG in base 64. */
export default {
  name: 'ansilove',
  executeCommand({ command, payload }) {
    if (command !== 'ansilove') return undefined;
    const folder = mkdtempSync(join(tmpdir(), 'ansilove-'));
    try {
      const input = payload.path ? join(samples, payload.path) : join(folder, payload.name);
      if (payload.bytes) writeFileSync(input, Uint8Array.from(payload.bytes));
      execFileSync(ensureProgram('ansilove'), ['-q', ...(payload.args ?? []), '-o', join(folder, 'out.png'), input]);
      return { png: readFileSync(join(folder, 'out.png'), 'base64') };
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
