// The two bundles that scripts/build/ writes. Run `npm run build`.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { transform } from 'esbuild';
import license from 'rollup-plugin-license';
import { aacEncoderUnescaped } from './scripts/aac-encoder.mjs';
import { decodersForRollup } from './scripts/decoders.mjs';
import { entries, manifest } from './scripts/entries.mjs';
import { listLicences } from './scripts/licences.mjs';
import { mediabunnyInParts } from './scripts/mediabunny.mjs';
import { workersForRollup } from './scripts/workers.mjs';

const tsconfigRaw = readFileSync('tsconfig.json', 'utf8');

const withoutTypes = {
  name: 'without-types',
  transform: {
    filter: { id: /\.ts$/ },
    handler: async (source, sourcefile) =>
      (await transform(source, { sourcefile, loader: 'ts', target: 'es2022', tsconfigRaw })).code,
  },
};

const plugins = [
  workersForRollup,
  decodersForRollup,
  withoutTypes,
  nodeResolve({ browser: true, extensions: ['.mjs', '.js', '.ts'] }),
  commonjs(),
];
const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
const forScriptTags = entries.filter(
  ({ name, source }) => source.endsWith('/register.ts') || /\/(grid|passes|video)$/.test(name),
);

const DOM_SHIM = '@lit-labs/ssr-dom-shim';

/**
 * Lit's build for servers runs in browsers too, and lets the CDN's entries be imported in a worker and in Node. They
 * make no elements there, so of its stand-in for the DOM they need only a class to extend.
 */
const litWithoutDom = {
  name: 'lit-without-dom',
  resolveId: (id) => (id === DOM_SHIM ? id : /^@?lit/.test(id) ? fileURLToPath(import.meta.resolve(id)) : null),
  load: (id) => (id === DOM_SHIM ? 'export class HTMLElement {} export const customElements = undefined;' : null),
};

/** An import of anything outside the CDN build would only fail later, in the browser. */
const selfContained = {
  name: 'self-contained',
  generateBundle(_, files) {
    const imported = Object.values(files).flatMap(({ imports = [] }) => imports);
    const outside = imported.filter((name) => !(name in files));
    if (outside.length > 0) this.error(`The CDN build imports ${outside.join(', ')}.`);
  },
};

/** Of our own modules, only those that register elements do anything when they are imported. */
const treeshake = { moduleSideEffects: (id, isExternal) => !isExternal && /node_modules|register\.ts$/.test(id) };

/** For bundlers and Node: a file for each module, with the dependencies left as imports. */
export const modules = {
  input: [...entries.map(({ source }) => source), 'packages/cli/src/main.ts', 'packages/react/src/index.ts'],
  external: (id) => id.startsWith('node:') || dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins,
  treeshake,
  logLevel: 'silent',
  output: { dir: 'dist', preserveModules: true, preserveModulesRoot: 'packages' },
};

/** For a script tag: minified, with the dependencies inside and whatever loads on demand in chunks. */
export const cdn = {
  input: Object.fromEntries(forScriptTags.map(({ name, source }) => [name.split('/').at(-1), source])),
  plugins: [
    litWithoutDom,
    mediabunnyInParts,
    aacEncoderUnescaped,
    ...plugins,
    selfContained,
    license({ thirdParty: { output: { file: 'dist/cdn/LICENSES.txt', template: listLicences } } }),
  ],
  treeshake,
  logLevel: 'silent',
  output: {
    dir: 'dist/cdn',
    chunkFileNames: 'chunks/[name]-[hash].js',
    plugins: [terser({ module: true, maxWorkers: 1 })],
  },
};
