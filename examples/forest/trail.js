import { Geometry, Material, Mesh } from '../../dist/cdn/renderwright.js';
import { groundAt, laneAt } from './valley.js';

const STEP = 0.25;
const LEAD_IN = 10;
/** The two edges of each runner's groove, from the middle of the sledge. */
const EDGES = [-0.33, -0.21, 0.21, 0.33];

/** Two grooves in the snow. Their buffers are made once, and each frame uploads only the rows that it adds. */
export function trail(length) {
  const rows = Math.ceil((length + LEAD_IN) / STEP) + 2;
  const quad = (corner) => [corner, corner + 4, corner + 1, corner + 1, corner + 4, corner + 5];
  const geometry = new Geometry({
    positions: new Float32Array(rows * 12),
    normals: new Float32Array(rows * 12).map((_, at) => (at % 3 === 1 ? 1 : 0)),
    indices: Array.from({ length: rows - 1 }, (_, row) => [...quad(row * 4), ...quad(row * 4 + 2)]).flat(),
    drawCount: 0,
  });
  let written = 0;
  return {
    node: new Mesh({ geometry, material: new Material({ color: '#b4c0e8', outline: 0 }), castShadow: false }),
    growTo(reached) {
      const wanted = Math.floor((reached + LEAD_IN) / STEP) + 1;
      const first = written;
      for (; written < wanted; written++) {
        const z = written * STEP - LEAD_IN;
        geometry.positions.set(
          EDGES.flatMap((edge) => [laneAt(z) + edge, groundAt(laneAt(z), z) + 0.02, z]),
          written * 12,
        );
      }
      if (written > first) geometry.update('positions', first * 4, (written - first) * 4);
      geometry.drawCount = (wanted - 1) * 12;
    },
  };
}
