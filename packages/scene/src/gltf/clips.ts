import { Clip, type Track } from '../animation/clip.js';
import type { Mesh } from '../nodes/mesh.js';
import type { SceneNode } from '../nodes/node.js';
import type { GltfFile } from './file.js';
import { itemOf } from './refusals.js';

const PATHS: Record<string, Track['path'] | undefined> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
  weights: 'weights',
};
const INTERPOLATIONS: Record<string, Track['interpolation']> = { STEP: 'step', CUBICSPLINE: 'cubic' };

/** One of the file's nodes, with the meshes of its primitives. */
export interface BuiltNode {
  readonly node: SceneNode;
  readonly meshes: readonly Mesh[];
}

/** Clips without a name get three.js's, and those that share one are numbered. */
export function readClips({ json, accessors }: GltfFile, built: readonly BuiltNode[]): Clip[] {
  const uses = new Map<string, number>();
  return (json.animations ?? []).map(({ name: given, channels, samplers }, index) => {
    const tracks = channels.flatMap(({ sampler, target }): Track[] => {
      const path = PATHS[target.path];
      if (!path || target.node === undefined) return [];
      const { input, output, interpolation = 'LINEAR' } = itemOf(samplers, sampler, 'animation sampler');
      const [times, values] = [accessors.floats(input, 1), accessors.floats(output)];
      const { node, meshes } = itemOf(built, target.node, 'node');
      const moved = times.length === 0 ? [] : path === 'weights' ? meshes : [node];
      return moved.map((each) => ({ node: each, path, times, values, interpolation: INTERPOLATIONS[interpolation] }));
    });
    const name = given || `animation_${index}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return new Clip({ name: use > 1 ? `${name} ${use}` : name, tracks });
  });
}
