// What the package exports is what the manual shows, and is all that the plug-ins need.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { entries, root } from '../../scripts/entries.mjs';
import { read } from '../support/manual.mjs';

const exported = Object.fromEntries(
  await Promise.all(entries.map(async ({ name }) => [name, Object.keys(await import(name))])),
);

test('the page of exports names every export, and nothing else', () => {
  const page = read('docs/api.md');
  const namesIn = (text) => [...text.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  const all = Object.values(exported).flat();
  assert.deepEqual(
    all.filter((name) => !namesIn(page).includes(name)),
    [],
  );
  const firstCells = page.match(/^\|[^|]*/gm).join();
  assert.deepEqual(
    namesIn(firstCells).filter((name) => !all.includes(name)),
    [],
  );
});

for (const plugIn of ['dynamics', 'pathtrace']) {
  test(`the ${plugIn} plug-in calls only what is public`, () => {
    const folder = `packages/${plugIn}/src`;
    const files = readdirSync(join(root, folder), { recursive: true }).filter((path) => path.endsWith('.ts'));
    const imports = files.flatMap((path) => [
      ...read(`${folder}/${path}`).matchAll(/^import \{([^}]*)\} from '[./]+(\w+)\/src\/index\.js'/gm),
    ]);
    assert.ok(imports.length > 0);
    const hidden = imports.flatMap(([, list, sibling]) =>
      (list.replace(/\b(type|as) \w+/g, '').match(/\w+/g) ?? []).filter(
        (name) => !exported[`renderwright/${sibling}`].includes(name),
      ),
    );
    assert.deepEqual(hidden, []);
  });
}
