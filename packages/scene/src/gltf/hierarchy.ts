import { checkLimit, damaged, itemOf } from './refusals.js';
import type { Gltf } from './schema.js';

/** Checks that the nodes form trees, and gives the root of each. */
function rootsOf({ nodes = [] }: Gltf): number[] {
  const label = (index: number) => `node ${index}${nodes[index].name ? ` ("${nodes[index].name}")` : ''}`;
  const parents = new Map<number, number>();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      itemOf(nodes, child, 'node');
      const other = parents.get(child) ?? index;
      if (other !== index) throw damaged(`${label(child)} has two parents, so its nodes form a cycle or are no tree`);
      parents.set(child, index);
    }
  }

  const roots: number[] = [];
  let level = nodes.flatMap((_, index) => (parents.has(index) ? [] : [index]));
  let depth = 0;
  for (; level.length > 0; depth++) {
    for (const index of level) roots[index] = roots[parents.get(index) ?? -1] ?? index;
    level = level.flatMap((index) => [...new Set(nodes[index].children)]);
  }
  checkLimit('nodeDepth', depth, 'its nodes nest # deep', 'Flatten them');
  const unreached = nodes.findIndex((_, index) => roots[index] === undefined);
  if (unreached >= 0) throw damaged(`its nodes form a cycle, which holds ${label(unreached)}`);
  return roots;
}

/**
 * The nodes of the default scene, or of the first, or else all. `kept` are the roots that the model needs: those of
 * that scene, and those of any joints that lie outside it.
 */
export function chooseNodes(json: Gltf): { shown: Set<number>; kept: Set<number> } {
  const roots = rootsOf(json);
  const rootOf = (index: number) => itemOf(roots, index, 'node');
  const scene = json.scenes?.length ? itemOf(json.scenes, json.scene ?? 0, 'scene') : { nodes: roots };
  const staged = new Set(scene.nodes?.map(rootOf));
  const shown = new Set(roots.flatMap((root, index) => (staged.has(root) ? [index] : [])));
  const joints = (json.skins ?? []).flatMap((skin) => skin.joints.map(rootOf));
  return { shown, kept: new Set([...staged, ...joints]) };
}
