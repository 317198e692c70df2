// `import code from './name.worker.js?source'` gives the worker as one minified script: see `WorkerScript` in core.
import { basename, dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const WORKER_IMPORT = /\.worker\.js\?source$/;

async function scriptOf(id) {
  const entryPoints = [id.replace(WORKER_IMPORT, '.worker.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false, target: 'es2022' });
  return { file: basename(id, '?source'), text: outputFiles[0].text };
}

let isForBundlers;

export const workersForRollup = {
  name: 'workers',
  resolveId: (id, importer) => (WORKER_IMPORT.test(id) ? resolve(dirname(importer), id) : null),
  async load(id) {
    if (!WORKER_IMPORT.test(id)) return null;
    const script = await scriptOf(id);
    const asset = this.emitFile({ type: 'asset', fileName: script.file, source: script.text });
    return `export default { ...${JSON.stringify(script)}, url: import.meta.ROLLUP_FILE_URL_${asset} };`;
  },
  // A bundler moves the modules away from their files, and some choke on import.meta.url.
  renderStart: ({ preserveModules }) => void (isForBundlers = preserveModules),
  resolveFileUrl: () => (isForBundlers ? 'undefined' : null),
};

export const workersForEsbuild = {
  name: 'workers',
  setup({ onResolve, onLoad }) {
    const namespace = 'worker';
    onResolve({ filter: WORKER_IMPORT }, ({ path, resolveDir }) => ({ path: resolve(resolveDir, path), namespace }));
    onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: JSON.stringify(await scriptOf(path)),
      loader: 'json',
    }));
  },
};
