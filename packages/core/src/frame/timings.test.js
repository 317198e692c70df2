import { expect } from '@open-wc/testing';
import { countStage, StageClock, timeStage } from './timings.js';

describe('named stages', () => {
  let now;
  beforeEach(() => {
    now = 0;
    performance.now = () => now;
  });
  afterEach(() => delete performance.now);

  const newMoment = () => ({ signal: new AbortController().signal });

  it('counts each for its own frame, apart from the wait around it', async () => {
    const clock = new StageClock();
    async function prepare(moment) {
      now += 1;
      await timeStage({ ...moment }, 'simulation', async () => (now += 20));
      await timeStage(moment, 'simulation', () => (now += 300));
      countStage(moment, 'worker', 4000);
      countStage(newMoment(), 'another frame', 5);
    }
    await clock.prepare({ prepare }, newMoment());
    expect(clock.times).to.eql({ prepare: 1, simulation: 320, worker: 4000 });
  });

  it('still does the work for a frame that nobody times', async () => {
    expect(await timeStage(newMoment(), 'simulation', () => 7)).to.equal(7);
  });
});
