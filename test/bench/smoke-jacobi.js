/** Plain Jacobi relaxation in place of the SDK's pressure solver: from the same start, to the same residual. */
export class Jacobi {
  rounds = 0;
  #lattice;
  #diagonal;
  #inverse;
  #spare;

  constructor(lattice) {
    this.#lattice = lattice;
    [this.#diagonal, this.#inverse, this.#spare] = lattice.fields();
  }

  /** Pressure is 0 in solids and outside, so a cell needs only the number of its open faces. */
  setSolids(solid) {
    const { row, layer, all } = this.#lattice;
    const diagonal = this.#diagonal;
    const inverse = this.#inverse;
    this.#lattice.eachRow(all, (first, end) => {
      for (let at = first; at < end; at++) {
        const shut =
          solid[at - 1] + solid[at + 1] + solid[at - row] + solid[at + row] + solid[at - layer] + solid[at + layer];
        diagonal[at] = solid[at] ? 0 : 6 - shut;
        inverse[at] = diagonal[at] && 1 / diagonal[at];
      }
    });
  }

  solve(pressure, source, share) {
    let whole = 0;
    for (let at = 0; at < source.length; at++) whole += source[at] * source[at];
    let [from, to] = [pressure, this.#spare];
    while (this.#relax(from, to, source) > whole * share * share) [from, to] = [to, from];
    if (from !== pressure) pressure.set(from);
  }

  /** One round. How far it moves each cell gives the residual of `from` for nothing. */
  #relax(from, to, source) {
    const { nx, ny, nz, row, layer } = this.#lattice;
    const diagonal = this.#diagonal;
    const inverse = this.#inverse;
    let left = 0;
    for (let z = 1; z <= nz; z++)
      for (let y = 1; y <= ny; y++)
        for (let at = 1 + y * row + z * layer, end = at + nx; at < end; at++) {
          const around =
            from[at - 1] + from[at + 1] + from[at - row] + from[at + row] + from[at - layer] + from[at + layer];
          const next = (source[at] + around) * inverse[at];
          const residual = (next - from[at]) * diagonal[at];
          to[at] = next;
          left += residual * residual;
        }
    this.rounds++;
    return left;
  }
}
