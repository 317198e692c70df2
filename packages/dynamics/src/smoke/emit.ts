import { ease, mix, noise } from '../maths.js';
import { STEP_SECONDS, type EmitterSetup } from '../setup.js';
import type { Smoke } from './smoke.js';

/** A smaller ball could miss the middle of every cell. */
const LEAST_RADIUS_CELLS = 1.5;
/** Noise has this many features across an emitter's radius, and this many new ones a second. */
const GRAIN = 2.8;
const FLICKER = 4;
/** Finer noise would show as streaks along the grid. */
const FINEST_GRAIN_CELLS = 2.6;
/** How far the air at an emitter strays, as a share of its speed. */
const JOSTLE = 1.1;

/** Fills a ball with smoke and heat, unevenly, so that a plume breaks into billows and a fire into tongues. */
export function emit(smoke: Smoke, emitter: EmitterSetup, time: number): void {
  const { lattice, density, temperature, setup } = smoke;
  const { seed, cellSize } = setup;
  const middle = emitter.position.map((part, axis) => smoke.cellOf(part, axis));
  const radius = Math.max(emitter.radius / cellSize, LEAST_RADIUS_CELLS);
  const jet = emitter.velocity.map((part) => (part * STEP_SECONDS) / cellSize);
  const stray = Math.sqrt(jet[0] ** 2 + jet[1] ** 2 + jet[2] ** 2) * JOSTLE;
  const [low, high] = [-radius, radius].map((offset) => middle.map((part) => part + offset));
  const region = lattice.between(low, high);
  const scale = Math.min(GRAIN / radius, 1 / FINEST_GRAIN_CELLS);
  lattice.eachRow(region, (first, end, y, z) => {
    for (let at = first, x = region[0]; at < end; at++, x++) {
      const within = ease(
        3 - (3 * Math.sqrt((x - middle[0]) ** 2 + (y - middle[1]) ** 2 + (z - middle[2]) ** 2)) / radius,
      );
      if (within === 0 || smoke.solids.cells[at]) continue;
      const grain = (channel: number) =>
        noise(x * scale, y * scale * 0.5 - time * FLICKER, z * scale, seed * 4 + channel);
      const amount = within * ease(0.55 + grain(3) * 1.2);
      density[at] = Math.max(density[at], emitter.density * amount);
      temperature[at] = Math.max(temperature[at], emitter.temperature * amount);
      for (let axis = 0; axis < 3 && stray > 0; axis++) {
        const faces = smoke.air.velocity[axis];
        faces[at] = mix(faces[at], jet[axis] + stray * grain(axis), within * 0.3);
      }
    }
  });
}
