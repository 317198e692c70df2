import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';

test('Ten simulated minutes of smoke and cloth stay finite, on a small grid', () => {
  const said = execFileSync(process.execPath, [join(root, 'test/slow/soak.mjs'), '10', '16'], {
    encoding: 'utf8',
  });
  assert.match(said, /^600 s: .*\n10 simulated minutes stayed finite/m);
});
