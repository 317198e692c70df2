import type { Setup } from '../setup.js';
import { Simulation } from '../simulation.js';
import { clothSetup, type ClothOptions } from './cloth.js';
import { obstacleSetup, type ObstacleOptions } from './obstacle.js';
import { smokeSetup, type SmokeOptions } from './smoke.js';
import { refuseMoreThan } from './table.js';

/** Each item takes the attributes of its tag, apart from those that only change how it looks. */
export interface SimulationOptions {
  readonly smokes?: readonly SmokeOptions[];
  readonly cloths?: readonly ClothOptions[];
  readonly obstacles?: readonly ObstacleOptions[];
}

export function setupOf({ smokes = [], cloths = [], obstacles = [] }: SimulationOptions): Setup {
  refuseMoreThan(4, smokes, 'smokes');
  refuseMoreThan(16, cloths, 'cloths');
  refuseMoreThan(64, obstacles, 'obstacles');
  const grids = smokes.map(smokeSetup);
  return {
    smokes: grids,
    cloths: cloths.map((options) => clothSetup(options, grids.at(0)?.wind)),
    obstacles: obstacles.map((options) => obstacleSetup(options, grids.at(0))),
  };
}

/** What the tags run, to step yourself, on any thread or in Node. */
export const createSimulation = (options: SimulationOptions): Simulation => new Simulation(setupOf(options));
