// Usage: npm run build && node test/slow/soak.mjs [minutes] [resolution]
// Runs coupled smoke, fire and cloth for ten simulated minutes, and fails if a number stops being finite or runs away.
import assert from 'node:assert/strict';
import { createSimulation } from 'renderwright/dynamics';

const [minutes = 10, resolution = 48] = process.argv.slice(2).map(Number);
const STEPS_A_MINUTE = 30 * 60;

const simulation = createSimulation({
  smokes: [{ resolution, wind: '0.4 0 0.15', emitters: [{}, { position: '-0.5 0.2 0.4', temperature: 2 }] }],
  cloths: [
    { columns: 21, weight: 0.02 },
    { shape: 'flag', columns: 13, size: 0.5, position: '0.6 0 -0.8', porosity: 0.3, wind: '3 0 0' },
  ],
  obstacles: [{ position: '0.35 0.5 0', size: 0.3 }],
});
const [{ density, air }] = simulation.smokes;
const largest = (...arrays) =>
  Math.max(...arrays.map((array) => array.reduce((most, each) => Math.max(most, Math.abs(each)), 0)));

while (simulation.steps < minutes * STEPS_A_MINUTE) {
  simulation.step();
  if (simulation.steps % 150 > 0) continue;
  const peaks = {
    density: largest(density),
    'cells a step': largest(...air.velocity),
    'cloth from the origin': largest(...simulation.cloths.map(({ positions }) => positions)),
  };
  const state = `${simulation.steps / 30} s: ${Object.entries(peaks)
    .map(([name, peak]) => `${name} ${peak.toFixed(2)}`)
    .join(', ')}`;
  assert.ok(Number.isFinite(largest(...simulation.state)), state);
  assert.ok(peaks.density > 0.1 && peaks.density <= 1.5, state);
  assert.ok(peaks['cells a step'] < resolution / 4 && peaks['cloth from the origin'] < 2, state);
  if (simulation.steps % STEPS_A_MINUTE === 0) console.log(state);
}
console.log(`${minutes} simulated minutes stayed finite.`);
