import { box, cylinder, Mesh, sphere, torus, type Material } from '../../../scene/src/index.js';
import type { ObstacleSetup } from '../setup.js';

/** An obstacle as a mesh. */
export function meshOf(
  { shape, position, size: [width, height, depth], axes }: ObstacleSetup,
  material: Material,
): Mesh {
  const isRing = shape === 'ring';
  const geometry = isRing
    ? torus({ radius: Math.max(width - height, 0) / 2, tube: height / 2, segments: 48 })
    : { sphere, box, cylinder }[shape]();
  const scale = isRing ? [1, 1, depth / width] : [width, height, depth];
  const columns = scale.flatMap((side, axis) => [...axes.slice(axis * 3, axis * 3 + 3).map((part) => part * side), 0]);
  return new Mesh({ geometry, material, matrix: [...columns, ...position, 1] });
}
