import { build } from 'esbuild';
import { decodersForEsbuild } from '../../scripts/decoders.mjs';
import { entries } from '../../scripts/entries.mjs';
import { workersForEsbuild } from '../../scripts/workers.mjs';

const publicEntries = {
  name: 'public-entries',
  setup({ onResolve }) {
    onResolve({ filter: /^renderwright(\/|$)/ }, ({ path }) => ({
      path: entries.find(({ name }) => name === path)?.source,
    }));
  },
};

/** One browser module as one script, from the source: `renderwright/…` needs no build. */
export async function bundle(file) {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    format: 'esm',
    ignoreAnnotations: true, // The package's sideEffects list does not cover test helpers.
    target: 'es2022',
    external: ['/__web-dev-server__web-socket.js', 'node:*'],
    // canvas-record's fallback encoder, which the benchmarks do not use, needs Node.
    alias: { 'h264-mp4-encoder': 'data:text/javascript,export default {}' },
    plugins: [publicEntries, workersForEsbuild, decodersForEsbuild],
    logLevel: 'error',
  });
  return outputFiles[0].text;
}
