import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/entries.mjs';

const FENCE = /^```(.*)\n([^]*?)^```$/gm;

export const read = (path) => readFileSync(join(root, path), 'utf8');

const docs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));

/** Each page has its `path`, its `prose`, and its fenced `blocks` with their `info` string, `code` and `line`. */
export const pages = ['README.md', 'CONTRIBUTING.md', ...docs.map((name) => `docs/${name}`)].map((path) => {
  const text = read(path);
  const blocks = [...text.matchAll(FENCE)].map(({ 1: info, 2: code, index }) => ({
    info,
    code,
    line: text.slice(0, index).split('\n').length,
  }));
  return { path, prose: text.replace(FENCE, ''), blocks };
});
