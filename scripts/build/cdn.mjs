// The half of the build that is for script tags: dist/cdn/, and the same in a ZIP with a page to start from.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { rollup } from 'rollup';
import { cdn } from '../../rollup.config.mjs';
import { inLayers } from './chunks.mjs';

const bundle = await rollup(cdn);
const { output: trial } = await bundle.generate({ ...cdn.output, plugins: [] });
await bundle.write({ ...cdn.output, manualChunks: inLayers(trial), onlyExplicitManualChunks: true });

const scripts = readdirSync('dist/cdn', { recursive: true }).filter((path) => statSync(`dist/cdn/${path}`).isFile());
const contents = {
  'index.html': 'scripts/build/starter.html',
  'keeper.glb': 'examples/episode/keeper.glb',
  'renderwright/LICENSE': 'LICENSE',
  ...Object.fromEntries(scripts.map((path) => [`renderwright/${path.replaceAll('\\', '/')}`, `dist/cdn/${path}`])),
};
const files = Object.entries(contents).map(([name, path]) => [name, readFileSync(path)]);
writeFileSync('dist/renderwright.zip', zipSync(Object.fromEntries(files)));
