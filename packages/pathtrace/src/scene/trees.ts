import { mat4 } from 'gl-matrix';
import { Bounds, identity, type Matrix, type Vector } from '../../../scene/src/index.js';
import { Bvh, NODE_FLOATS } from './bvh.js';
import { copiesOf, WHITE, type Copy } from './copies.js';
import type { Layout } from './layout.js';
import { Table } from './table.js';

/** Three rows into the piece's space, three rows out of it, a tint, and the tree's first node and first triangle. */
export const PLACEMENT_TEXELS = 8;

const rowsOf = (matrix: Matrix) => (mat4.transpose(identity(), matrix) as Matrix).slice(0, 12);

/** All of a layout's trees in one table. Where pieces are placed, the first is a tree of the placements. */
export class Trees {
  readonly nodes = new Table();
  readonly links = new Table();
  readonly placements = new Table();
  readonly #top = new Bvh({ pairs: false });
  #trees: { first: number; count: number; bvh: Bvh }[] = [];
  #linked = '';

  reset({ bakedTriangles, placed }: Layout): void {
    const runs = [{ first: 0, count: bakedTriangles }, ...placed];
    this.#trees = runs.map(({ first, count }) => ({ first, count, bvh: new Bvh({ pairs: true }) }));
    this.#linked = '';
  }

  /** `rewritten` has the first triangle of each piece that has changed. */
  update(layout: Layout, boxes: Float32Array, rewritten: readonly number[], origin: Vector): void {
    for (const { first, count, bvh } of this.#trees) {
      const changed = bvh.builds === 0 || rewritten.some((triangle) => triangle >= first && triangle < first + count);
      if (changed) bvh.fit(count > 0 ? boxes.subarray(first * 6, (first + count) * 6) : new Float32Array(6));
    }
    const all = this.#trees.map(({ bvh }) => bvh);
    if (layout.placed.length > 0) {
      this.#place(layout, origin);
      all.unshift(this.#top);
    }
    const join = (table: Table, part: 'nodes' | 'links') => {
      const floats = table.resize(all.reduce((sum, bvh) => sum + bvh[part].length / 4, 0));
      all.reduce((at, bvh) => (floats.set(bvh[part], at), at + bvh[part].length), 0);
    };
    join(this.nodes, 'nodes');
    const builds = all.map(({ builds }) => builds).join();
    if (builds !== this.#linked) join(this.links, 'links');
    this.#linked = builds;
  }

  #place({ bakedTriangles, placed }: Layout, origin: Vector): void {
    const copiesByTree: Copy[][] = [
      bakedTriangles > 0 ? [{ matrix: identity(), tint: WHITE }] : [],
      ...placed.map(({ meshes }) => meshes.flatMap((mesh) => copiesOf(mesh, origin))),
    ];
    const count = copiesByTree.flat().length;
    const floats = this.placements.resize(count * PLACEMENT_TEXELS);
    const boxes = new Float32Array(count * 6);
    // With one placement to a leaf, the size of their tree is known before it is built.
    let [root, index] = [2 * count - 1, 0];
    for (const [tree, { first, bvh }] of this.#trees.entries()) {
      const [x, y, z, farX, farY, farZ] = bvh.nodes;
      const own = new Bounds().addPoint(x, y, z).addPoint(farX, farY, farZ);
      for (const { matrix, tint } of copiesByTree[tree]) {
        // A copy that is scaled to nothing takes every ray to one point, which meets no triangle.
        const inverse = (mat4.invert(identity(), matrix) as Matrix | null) ?? new Float64Array(16);
        const at = index * PLACEMENT_TEXELS * 4;
        floats.set(rowsOf(inverse), at);
        floats.set(rowsOf(matrix), at + 12);
        floats.set([...tint, root, first], at + 24);
        const { min, max } = new Bounds().add(own, matrix);
        boxes.set([...min, ...max], index++ * 6);
      }
      root += bvh.nodes.length / NODE_FLOATS;
    }
    this.#top.fit(boxes);
  }
}
