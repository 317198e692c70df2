import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/entries.mjs';
import { mount } from '../../scripts/serve.mjs';
import { bundle } from '../support/bundle.mjs';
import { sampleHandlers, samples } from '../support/samples.mjs';
import { startSite } from '../support/site.mjs';

/** The files that the specification tells a glTF 2.0 viewer to refuse. */
const REFUSED = { 'Compatibility_04.gltf': /needs glTF 2\.1/, 'Compatibility_05.gltf': /EXT_QuantumRendering/ };

const script = await bundle(join(import.meta.dirname, 'gltf-samples.page.js'));
const serveScript = ({ url }, response, next) =>
  url === '/page.js' ? response.writeHead(200, { 'content-type': 'text/javascript' }).end(script) : next();
const libraries = mount('/libs', join(root, 'node_modules/three/examples/jsm/libs'));
const { open } = await startSite({ handlers: [serveScript, libraries, ...sampleHandlers] });

test(
  'Each sample has the silhouette that three.js gives it',
  { skip: !samples && 'RW_SAMPLES is not set' },
  async (t) => {
    const page = await open(t, '<body>');

    const paths = readdirSync(join(samples, 'gltf'), { recursive: true }).filter((path) => /\.gl(b|tf)$/.test(path));
    assert.ok(paths.length > 0);
    for (const path of paths.sort()) {
      await t.test(path, async (t) => {
        const result = await page.evaluate(
          async (url) => (await import('/page.js')).compare(url),
          `/samples/gltf/${path}`,
        );
        const words = REFUSED[path.split('/').at(-1)];
        if (words) return assert.match(result.refusal, words);
        assert.equal(result.refusal ?? result.problem, undefined);
        assert.ok(result.covered > 0, 'It draws nothing.');
        t.diagnostic(`intersection over union: ${result.overlaps.map((each) => each.toFixed(4))}`);
        assert.ok(Math.min(...result.overlaps) >= 0.98, `${result.overlaps}`);
      });
    }
  },
);
