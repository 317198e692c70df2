import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './entries.mjs';

const INPUTS = [
  'packages',
  'scripts',
  'examples/episode/keeper.glb',
  'LICENSE',
  'package.json',
  'package-lock.json',
  'rollup.config.mjs',
  'tsconfig.json',
];

function filesIn(path) {
  if (/\.(test|fixture)\.js$/.test(path) || !existsSync(path)) return [];
  return statSync(path).isFile()
    ? [path]
    : readdirSync(path)
        .sort()
        .flatMap((name) => filesIn(join(path, name)));
}

const hash = createHash('sha256');
for (const file of INPUTS.flatMap((input) => filesIn(join(root, input)))) hash.update(file).update(readFileSync(file));
const fingerprint = hash.digest('hex');
const stamp = join(root, 'dist/.built-from');

// Tests, `npm pack` and `npm start` all build first, and most often nothing has changed.
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== fingerprint) {
  console.error('Building …'); // Not on stdout, where `npm pack --json` answers.
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const halves = ['modules', 'cdn'].map((name) =>
    once(spawn(process.execPath, [`scripts/build/${name}.mjs`], { cwd: root, stdio: 'inherit' }), 'exit'),
  );
  if ((await Promise.all(halves)).some(([code]) => code !== 0)) process.exit(1);
  writeFileSync(stamp, fingerprint);
}
