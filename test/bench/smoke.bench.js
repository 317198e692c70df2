import { createSimulation } from 'renderwright/dynamics';
import { Jacobi } from './smoke-jacobi.js';

const [WARM_STEPS, TIMED_STEPS] = [45, 15];

/** The density, summed from front to back. */
function pictureOf({ lattice, density }) {
  const { nx, ny, nz } = lattice;
  const image = new ImageData(nx, ny);
  for (let y = 1; y <= ny; y++)
    for (let x = 1; x <= nx; x++) {
      let sum = 0;
      for (let z = 1; z <= nz; z++) sum += density[lattice.at(x, y, z)];
      image.data[((ny - y) * nx + x) * 4 - 1] = 255 * (1 - Math.exp((-8 * sum) / nz));
    }
  const canvas = new OffscreenCanvas(nx, ny);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

/** Both take the same whole step from the same grown plume. Only the pressure solver differs. */
const entrant = (options, Solver) => () => {
  const simulation = createSimulation(options);
  const [smoke] = simulation.smokes;
  while (simulation.steps < WARM_STEPS) simulation.step();
  if (Solver) {
    smoke.air.solver = new Solver(smoke.lattice);
    smoke.air.setSolids(smoke.solids.cells);
  }
  return {
    measure() {
      simulation.step();
      const began = performance.now();
      for (let step = 0; step < TIMED_STEPS; step++) simulation.step();
      const milliseconds = (performance.now() - began) / TIMED_STEPS;
      if (Solver)
        console.info(`  Jacobi took ${Math.round(smoke.air.solver.rounds / (TIMED_STEPS + 1))} rounds a step`);
      return milliseconds;
    },
    picture: () => pictureOf(smoke),
  };
};

const CASES = {
  '48³ plume': { smokes: [{}] },
  '48³ fire in wind, round a ball': {
    smokes: [{ fire: true, wind: '0.6 0 0.2', seed: 7 }],
    obstacles: [{ position: '0.2 1 0' }],
  },
  '48³ plume under a canopy': { smokes: [{ seed: 3 }], cloths: [{}] },
  '24³ plume': { smokes: [{ resolution: 24, seed: 5 }] },
};

export default Object.entries(CASES).map(([title, options]) => ({
  title,
  target: title.startsWith('48') ? 2 : undefined,
  contestants: { renderwright: entrant(options), Jacobi: entrant(options, Jacobi) },
}));
