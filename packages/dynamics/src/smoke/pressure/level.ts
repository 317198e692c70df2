import { Lattice, type Axes } from '../lattice.js';

/** Before the coarser grid, and again after it. With fewer, a step needs a second cycle, which costs more. */
const SWEEPS = 3;

/**
 * The pressure equation on one grid of a multigrid: `diagonal × value − the neighbours' values = source`. Values are 0
 * in solids and in the border, so that the finest grid needs no weights.
 */
export class Level {
  readonly value: Float32Array;
  readonly source: Float32Array;
  readonly diagonal: Float32Array;
  /** 1 over the diagonal, and 0 where there is no air. */
  readonly inverse: Float32Array;
  /** How freely air passes each cell's low face along each axis. */
  readonly faces: Axes<Float32Array>;
  readonly coarser: Level | undefined;

  constructor(
    readonly lattice: Lattice,
    /** How many of the finest cells one of its own is wide. */
    readonly span = 1,
  ) {
    this.value = lattice.field();
    this.source = lattice.field();
    this.diagonal = lattice.field();
    this.inverse = lattice.field();
    this.faces = lattice.fields();
    const halved = lattice.cells.map((count) => Math.ceil(count / 2));
    this.coarser = Math.max(...halved) > 1 ? new Level(new Lattice(halved), span * 2) : undefined;
  }

  /** Works out the rest, here and on every coarser grid, once `faces` is filled in. */
  build(): void {
    const { lattice, diagonal, inverse, coarser } = this;
    const { row, layer } = lattice;
    const [east, up, south] = this.faces;
    lattice.eachRow(lattice.all, (first, end) => {
      for (let at = first; at < end; at++) {
        const sum = east[at] + east[at + 1] + up[at] + up[at + row] + south[at] + south[at + layer];
        diagonal[at] = sum;
        inverse[at] = sum > 0 ? 1 / sum : 0;
      }
    });
    if (!coarser) return;
    for (const axis of [0, 1, 2]) this.#mergeFaces(axis, coarser);
    coarser.build();
  }

  /** One V-cycle from zero. It is symmetric, as conjugate gradients need. */
  cycle(): void {
    const { value, coarser } = this;
    value.fill(0);
    for (let half = 0; half < SWEEPS * 2; half++) this.#relax(half & 1);
    if (coarser) {
      this.#handDown(coarser);
      coarser.cycle();
      this.#takeBack(coarser);
    }
    for (let half = SWEEPS * 2 - 1; half >= 0; half--) this.#relax(half & 1);
  }

  /** A coarse face is the fine ones that it covers, so that a wall thinner than a coarse cell still stands. */
  #mergeFaces(axis: number, coarser: Level): void {
    const { lattice, span } = this;
    const [fine, merged] = [this.faces[axis], coarser.faces[axis].fill(0)];
    const [count, coarseCount] = [lattice.cells[axis], coarser.lattice.cells[axis]];
    const [first, second] = [0, 1, 2].filter((other) => other !== axis);
    const [{ strides, cells }, coarseStrides] = [lattice, coarser.lattice.strides];
    for (let face = 1; face <= coarseCount + 1; face++) {
      const from = Math.min(face * 2 - 1, count + 1) * strides[axis];
      // Cells are twice as far apart, but the open air is still half a finest cell beyond the edge.
      const nearness = face === 1 || face > coarseCount ? (span + 1) / (span * 2 + 1) : 0.5;
      for (let b = 1; b <= cells[second]; b++) {
        const to = face * coarseStrides[axis] + ((b + 1) >> 1) * coarseStrides[second];
        for (let a = 1; a <= cells[first]; a++)
          merged[to + ((a + 1) >> 1) * coarseStrides[first]] +=
            fine[from + a * strides[first] + b * strides[second]] * nearness;
      }
    }
  }

  #around(at: number): number {
    const { value, faces } = this;
    const { row, layer } = this.lattice;
    return (
      faces[0][at] * value[at - 1] +
      faces[0][at + 1] * value[at + 1] +
      faces[1][at] * value[at - row] +
      faces[1][at + row] * value[at + row] +
      faces[2][at] * value[at - layer] +
      faces[2][at + layer] * value[at + layer]
    );
  }

  /** Gauss-Seidel on the red cells of a chessboard (0), or the black (1). */
  #relax(colour: number): void {
    const { value, source, inverse } = this;
    const { nx, ny, nz, row, layer } = this.lattice;
    const finest = this.span === 1;
    for (let z = 1; z <= nz; z++)
      for (let y = 1; y <= ny; y++) {
        const start = y * row + z * layer;
        for (let at = start + 1 + ((y + z + colour) & 1); at <= start + nx; at += 2)
          value[at] = (source[at] + (finest ? neighbours(value, at, row, layer) : this.#around(at))) * inverse[at];
      }
  }

  /** The black cells were just solved, so only the red have a residual. */
  #handDown({ source: coarse, lattice: coarseLattice }: Level): void {
    const { value, source, diagonal } = this;
    const { nx, ny, nz, row, layer } = this.lattice;
    const finest = this.span === 1;
    coarse.fill(0);
    for (let z = 1; z <= nz; z++)
      for (let y = 1; y <= ny; y++) {
        const start = y * row + z * layer;
        let to = coarseLattice.at(1, (y + 1) >> 1, (z + 1) >> 1);
        for (let at = start + 1 + ((y + z) & 1); at <= start + nx; at += 2, to++) {
          if (diagonal[at] === 0) continue;
          const around = finest ? neighbours(value, at, row, layer) : this.#around(at);
          coarse[to] += source[at] + around - diagonal[at] * value[at];
        }
      }
  }

  /** The black cells are solved next, so only the red need the correction. */
  #takeBack({ value: coarse, lattice: coarseLattice }: Level): void {
    const { value, diagonal } = this;
    const { nx, ny, nz, row, layer } = this.lattice;
    for (let z = 1; z <= nz; z++)
      for (let y = 1; y <= ny; y++) {
        const start = y * row + z * layer;
        let from = coarseLattice.at(1, (y + 1) >> 1, (z + 1) >> 1);
        for (let at = start + 1 + ((y + z) & 1); at <= start + nx; at += 2, from++)
          if (diagonal[at] !== 0) value[at] += coarse[from];
      }
  }
}

export const neighbours = (field: Float32Array, at: number, row: number, layer: number): number =>
  field[at - 1] + field[at + 1] + field[at - row] + field[at + row] + field[at - layer] + field[at + layer];
