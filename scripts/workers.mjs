// `import code from './name.worker.js?source'` gives the worker as one minified script, to start from a Blob.
import { basename, dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const WORKER_IMPORT = /\.worker\.js\?source$/;

async function scriptOf(id) {
  const entryPoints = [id.replace(WORKER_IMPORT, '.worker.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false, target: 'es2022' });
  return outputFiles[0].text;
}

export const workersForRollup = {
  name: 'workers',
  resolveId: (id, importer) => (WORKER_IMPORT.test(id) ? resolve(dirname(importer), id) : null),
  async load(id) {
    if (!WORKER_IMPORT.test(id)) return null;
    const source = await scriptOf(id);
    // Also as a file, for pages whose policy refuses a worker from a Blob.
    this.emitFile({ type: 'asset', fileName: basename(id, '?source'), source });
    return `export default ${JSON.stringify(source)};`;
  },
};

export const workersForEsbuild = {
  name: 'workers',
  setup({ onResolve, onLoad }) {
    const namespace = 'worker';
    onResolve({ filter: WORKER_IMPORT }, ({ path, resolveDir }) => ({ path: resolve(resolveDir, path), namespace }));
    onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await scriptOf(path), loader: 'text' }));
  },
};
