/** The shared chunks, each named for what it holds, with the smallest entry that needs it. */
const LAYERS = { values: 'grid', frame: 'video', element: 'recorder', picture: 'ascii-canvas' };

/**
 * Rollup makes a chunk for each set of entries and lazy imports that share a module, which gives viewport.js some twenty
 * small files to fetch. From such an `output`, this gives a `manualChunks` that has those files in a few layers.
 */
export function inLayers(output) {
  const chunkAt = (fileName) => output.find((chunk) => chunk.fileName === fileName);
  function fetchedFor(entry) {
    const chunks = new Set([chunkAt(`${entry}.js`)]);
    for (const { imports } of chunks) for (const each of imports) chunks.add(chunkAt(each));
    return chunks;
  }

  const layerOf = new Map();
  for (const chunk of fetchedFor('viewport')) {
    if (chunk.isEntry || chunk.moduleIds.some((id) => id.endsWith('register.ts'))) continue;
    const layer = Object.keys(LAYERS).find((name) => fetchedFor(LAYERS[name]).has(chunk)) ?? 'scene';
    for (const id of chunk.moduleIds) layerOf.set(id, layer);
  }
  return (id) => layerOf.get(id);
}
