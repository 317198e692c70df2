/** Writes each particle's normal, from its neighbours along both threads. */
export function findNormals(positions: Float64Array, columns: number, normals: Float32Array): void {
  const down = columns * 3;
  for (let at = 0; at < positions.length; at += 3) {
    const column = (at / 3) % columns;
    const left = column > 0 ? at - 3 : at;
    const right = column < columns - 1 ? at + 3 : at;
    const above = at >= down ? at - down : at;
    const below = at + down < positions.length ? at + down : at;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const part =
        (positions[below + next] - positions[above + next]) * (positions[right + last] - positions[left + last]) -
        (positions[below + last] - positions[above + last]) * (positions[right + next] - positions[left + next]);
      normals[at + axis] = part;
      squared += part * part;
    }
    for (let axis = 0; axis < 3; axis++)
      normals[at + axis] = squared > 0 ? normals[at + axis] / Math.sqrt(squared) : axis & 1;
  }
}
