// mediabunny's writers use the byte helpers in its reader.js, which imports three small things from the two modules that
// lead to every demuxer. A bundler keeps a module whole, so a recording would fetch them all. This gives those things a
// module of their own.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const MOVED = {
  'input.js': /^export class (InputDisposedError) [^]*?^}/gm,
  'source.js': /^export const (DEFAULT_M(?:IN|AX)_READ_POSITION) = .*/gm,
};
const PREFIX = '\0moved:';

/** The name of a module within mediabunny, such as `input.js`. */
const nameOf = (id = '') =>
  /node_modules\/mediabunny\/dist\/modules\/(?:src\/)?(.*)/.exec(id.replaceAll('\\', '/'))?.[1];

export const mediabunnyInParts = {
  name: 'mediabunny-in-parts',
  resolveId(id, importer) {
    if (id.startsWith(PREFIX)) return id;
    return nameOf(importer) === 'reader.js' && basename(id) in MOVED ? PREFIX + join(dirname(importer), id) : null;
  },
  load(id) {
    if (!id.startsWith(PREFIX)) return null;
    const declarations = readFileSync(id.slice(PREFIX.length), 'utf8').match(MOVED[basename(id)]);
    return declarations?.join('\n') ?? this.error(`${basename(id)} has changed. Mend scripts/mediabunny.mjs.`);
  },
  transform(code, id) {
    if (id.startsWith(PREFIX) || !nameOf(id)) return null;
    const from = JSON.stringify(PREFIX + id);
    const link = (_, name) => `import { ${name} } from ${from};\nexport { ${name} };`;
    const moved = MOVED[nameOf(id)];
    return { code: moved ? code.replace(moved, link) : code, moduleSideEffects: false };
  },
};
