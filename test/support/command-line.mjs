import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { manifest, root } from '../../scripts/entries.mjs';
import { until } from './numbered-page.mjs';

/** Runs a Node script. The promise has the `child`, `said()` gives its text so far, and `says()` awaits a match. */
export function runScript(script, args, { env, ...options } = {}) {
  const child = spawn(process.execPath, [join(root, script), ...args], { ...options, env: { ...process.env, ...env } });
  let [said, stderr] = ['', ''];
  child.stdout.on('data', (text) => (said += text));
  child.stderr.on('data', (text) => ([said, stderr] = [said + text, stderr + text]));
  const ended = Promise.all([once(child, 'close'), buffer(child.stdout)]);
  const result = ended.then(([[status], stdout]) => ({ status, stdout, stderr }));
  const says = (words) =>
    until(() => words.exec(said) ?? (child.exitCode !== null && assert.fail(`It never said ${words}, but:\n${said}`)));
  return Object.assign(result, { child, says, said: () => said });
}

/** Runs the built command line in the folder `cwd`. `line` is its arguments, as a list or split at spaces. */
export const renderwright = (cwd, line, env) =>
  runScript(manifest.bin.renderwright, Array.isArray(line) ? line : line.split(' '), { cwd, env });

/** The ids of the processes whose command line has `text` in it. Linux only. */
export function processesWith(text) {
  return readdirSync('/proc').filter((id) => {
    try {
      return /^\d+$/.test(id) && readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(text);
    } catch {
      return false; // It has just ended.
    }
  });
}
