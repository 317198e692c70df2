import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { root } from '../../scripts/entries.mjs';

/** Runs a command in the folder `cwd`, and gives what it printed. */
export const runIn = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 })).stdout;

/** A folder outside the checkout, until the test file ends. */
export function folderOutside() {
  const folder = mkdtempSync(join(tmpdir(), 'renderwright-'));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Packs the package into `folder`, and gives the tarball's path. */
export async function pack(folder) {
  const printed = await runIn(root, 'npm', 'pack', '--silent', '--pack-destination', folder);
  return join(folder, printed.trim().split('\n').at(-1));
}

/** Installs the package with the dependencies of our lock file, so that no new release elsewhere changes a test. */
export function install(app, specifier) {
  const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
  const locked = Object.entries(readJson(root, 'package-lock.json').packages)
    .filter(([path, { dev, link }]) => path.startsWith('node_modules/') && !dev && !link)
    .map(([path, { version }]) => [path.split('node_modules/').at(-1), version]);
  const overrides = { renderwright: Object.fromEntries(locked) };
  writeFileSync(join(app, 'package.json'), JSON.stringify({ ...readJson(app, 'package.json'), overrides }));
  return runIn(app, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', specifier);
}
