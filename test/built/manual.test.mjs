// What the manual states, against the source. Its snippets run in test/slow/manual.test.mjs.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { root } from '../../scripts/entries.mjs';
import { pages, read } from '../support/manual.mjs';

const found = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);
const linksIn = ({ prose }) => found(prose, /(?:\]\(|<img src=")(?!https?:)([^)"]+)/g);

/** The cells of a page's tables, without their heads. */
const rowsOf = (path) =>
  found(read(path), /^\|(?! -)(.*)\|\n(?!\| -)/gm).map((row) => row.split('|').map((cell) => cell.trim()));

test('every link leads to a file, and to a heading that it has', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = pages.flatMap((page) =>
    linksIn(page)
      .filter((link) => {
        const [file, anchor] = link.split('#');
        const path = file ? posix.join(posix.dirname(page.path), file) : page.path;
        if (!anchor) return !existsSync(join(root, path));
        const { prose = '' } = pages.find((other) => other.path === path) ?? {};
        return !found(prose, /^#+ (.*)/gm)
          .map(anchorOf)
          .includes(anchor);
      })
      .map((link) => `${page.path}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('the README lists every page', () => {
  const [readme, ...others] = pages;
  assert.deepEqual(
    others.map(({ path }) => path).filter((path) => !linksIn(readme).includes(path)),
    [],
  );
});

test('the page of errors has the codes of the source, each with a cause and a remedy', () => {
  const files = readdirSync(join(root, 'packages'), { recursive: true }).filter((path) => path.endsWith('.ts'));
  const makers = /(?:(?:RenderwrightError|[rR]efusal|giveUp|\bfail)\(|asError\([^,]+,)\s*'([\w-]+)',/g;
  const thrown = new Set(files.flatMap((path) => found(read(`packages/${path}`), makers)));
  const rows = rowsOf('docs/errors.md');
  assert.deepEqual(rows.map(([code]) => code.replaceAll('`', '')).sort(), [...thrown].sort());
  assert.deepEqual(
    rows.filter(([, cause, remedy]) => !cause || !remedy),
    [],
  );
});

/** For each row of the page of limits: a file, and what stands before the number there. */
const LIMITS = {
  'Model: Bytes in a file, and in all that it unpacks to': ['scene/src/gltf/refusals', 'bytes:'],
  'Model: Vertices': ['scene/src/gltf/refusals', 'vertices:'],
  'Model: Primitives, for each node that shows them': ['scene/src/gltf/refusals', 'meshes:'],
  'Model: Depth of nodes': ['scene/src/gltf/refusals', 'nodeDepth:'],
  'Model: Pixels along a texture': ['scene/src/gltf/refusals', 'textureSide:'],
  'Model: Pixels along a texture, as drawn': ['scene/src/gltf/images', 'LARGEST_SIDE ='],
  'Model: Point and spot lights': ['scene/src/gltf/lights', 'MOST_FROM_A_FILE ='],
  'Viewport: Pools that give light': ['scene/src/view', 'MAX_POOLS ='],
  'Picture: Pixels on the screen': ['core/src/frame/present', 'MAX_CANVAS_PIXELS ='],
  'Passes: Colours in a palette': ['passes/src/vintage/dither', 'MAX_COLORS ='],
  'Grid: Cells along a side': ['ascii-canvas/src/grid/limits', 'MAX_SIDE ='],
  'Grid: Cells': ['ascii-canvas/src/grid/limits', 'MAX_CELLS ='],
  'Grid: Your own `glyphs`': ['ascii-canvas/src/asciify/glyph-set', 'MAX_GLYPHS ='],
  'Text file: Bytes': ['ascii-canvas/src/files/open', 'MAX_FILE_BYTES ='],
  'Text file: Bytes of a REXPaint image, unpacked': ['ascii-canvas/src/files/rexpaint', 'MAX_UNPACKED_BYTES ='],
  'Text file: Cells erased by escapes': ['ascii-canvas/src/files/terminal', 'MAX_ERASED_CELLS ='],
  'Recording: Pixels along a side': ['video/src/options/settings', 'MAX_SIDE ='],
  'Recording: Frames a second': ['video/src/options/frame-rate', 'MAX_FPS ='],
  'Recording: Duration': ['video/src/options/settings', 'MAX_SECONDS ='],
  'Recording: Frames in a ZIP of PNGs': ['video/src/formats', 'maxFrames:'],
  'Recording: Bytes in a ZIP of PNGs': ['video/src/writers/png-zip', 'MAX_ZIP_BYTES ='],
  'Dynamics: Smokes': ['dynamics/src/settings/simulation', 'refuseMoreThan\\((?=\\d+, smokes)'],
  'Dynamics: Emitters in a smoke': ['dynamics/src/settings/smoke', 'MAX_EMITTERS ='],
  'Dynamics: Cloths': ['dynamics/src/settings/simulation', 'refuseMoreThan\\((?=\\d+, cloths)'],
  'Dynamics: Obstacles': ['dynamics/src/settings/simulation', 'refuseMoreThan\\((?=\\d+, obstacles)'],
  'Dynamics: Time to catch up in one frame': ['dynamics/src/running/player', 'LONGEST_JUMP_SECONDS ='],
  'Path tracer: Different triangles': ['pathtrace/src/scene/layout', 'MAX_TRIANGLES ='],
  'Path tracer: Instances': ['pathtrace/src/scene/layout', 'MAX_PLACEMENTS ='],
};

function limitInSource([file, before], constants = {}) {
  const [expression] = found(read(`packages/${file}.ts`), new RegExp(`${before}([^,;]+)`, 'g'));
  assert.ok(expression, `packages/${file}.ts has no "${before}"`);
  return runInNewContext(expression, constants);
}

test('the page of limits has the numbers of the source', () => {
  const units = { GB: 1e9, MiB: 2 ** 20, h: 3600 };
  const stated = rowsOf('docs/limits.md').map(([area, what, limit]) => {
    const [number, unit] = limit.replaceAll(',', '').split(' ');
    return [`${area}: ${what}`, number * (unit ? units[unit] : 1)];
  });
  const constants = {
    MAX_POOLS: limitInSource(LIMITS['Viewport: Pools that give light']),
    MAX_CELLS: limitInSource(LIMITS['Grid: Cells']),
  };
  const actual = Object.entries(LIMITS).map(([row, place]) => [row, limitInSource(place, constants)]);
  assert.deepEqual(Object.fromEntries(stated), Object.fromEntries(actual));
});
