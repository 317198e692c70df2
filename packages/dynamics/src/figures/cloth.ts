import { Bounds, Geometry, Mesh, SceneNode, type Material } from '../../../scene/src/index.js';
import { layoutOf, startOf } from '../cloth/layouts.js';
import { findNormals } from '../cloth/normals.js';
import type { Report } from '../running/timeline.js';
import type { ClothSetup } from '../setup.js';
import { meshOf } from './solid.js';

function geometryOf(setup: ClothSetup): Geometry {
  const { columns, rows } = setup;
  const [uvs, indices]: number[][] = [[], []];
  for (let here = 0; here < columns * rows; here++) {
    const [column, row] = [here % columns, Math.floor(here / columns)];
    uvs.push(column / (columns - 1), row / (rows - 1));
    if (column === 0 || row === 0) continue;
    const above = here - columns;
    // Diagonals alternate, so that folds favour neither.
    if ((column + row) % 2) indices.push(above - 1, here - 1, above, here - 1, here, above);
    else indices.push(above - 1, here - 1, here, above - 1, here, above);
  }
  const start = startOf({ ...setup, position: [0, 0, 0] });
  const normals = new Float32Array(start.length);
  findNormals(start, columns, normals);
  return new Geometry({ positions: start, normals, uvs, indices });
}

/** A cloth in the scene, with what it hangs from. It is framed by the room that it moves in, which holds still. */
export class ClothFigure extends SceneNode {
  readonly mesh: Mesh;
  readonly supports: SceneNode;
  readonly #reach = new Bounds();

  constructor(setup: ClothSetup, materials: { cloth: Material; supports: Material }) {
    super({ position: setup.position });
    const { supports, reach } = layoutOf(setup);
    const [x, y, z] = setup.position;
    for (const corner of reach) this.#reach.addPoint(x + corner[0], y + corner[1], z + corner[2]);
    this.mesh = new Mesh({ name: 'Cloth', geometry: geometryOf(setup), material: materials.cloth, levels: [] });
    this.supports = new SceneNode({ children: supports.map((support) => meshOf(support, materials.supports)) });
    this.add(this.mesh, this.supports);
  }

  override get ownBounds(): Bounds {
    return this.#reach;
  }

  override get restBounds(): Bounds {
    return this.supports.restBounds.add(this.#reach);
  }

  show(state: Report['cloths'][number]): void {
    const { geometry } = this.mesh;
    for (const name of ['positions', 'normals'] as const) {
      geometry[name]?.set(state[name]);
      geometry.update(name);
    }
  }
}
