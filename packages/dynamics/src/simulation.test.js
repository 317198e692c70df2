import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { createSimulation } from 'renderwright/dynamics';

function run(options, steps, each = () => {}) {
  const simulation = createSimulation(options);
  while (simulation.steps < steps) {
    simulation.step();
    each(simulation);
  }
  return simulation;
}

/** The sum of `term` over a smoke's cells. It is given a cell's place in the arrays, and its middle in the scene. */
function sumOver({ lattice, setup: { corner, cellSize } }, term) {
  let sum = 0;
  for (let z = 1; z <= lattice.nz; z++)
    for (let y = 1; y <= lattice.ny; y++)
      for (let x = 1; x <= lattice.nx; x++)
        sum += term(lattice.at(x, y, z), ...[x, y, z].map((cell, axis) => corner[axis] + (cell - 0.5) * cellSize));
  return sum;
}

const smokeWhere = (smoke, isThere) => sumOver(smoke, (at, ...place) => (isThere(...place) ? smoke.density[at] : 0));
const particleOf = ({ positions }, at) => [...positions.subarray(at * 3, at * 3 + 3)];
const particlesOf = (cloth) => Array.from({ length: cloth.positions.length / 3 }, (_, at) => particleOf(cloth, at));
const middleOf = (cloth) => particleOf(cloth, (cloth.positions.length / 3 - 1) / 2);
const distance = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));

/** The length of its longest thread, over that of the flat cloth's. */
function stretchOf(cloth) {
  const { columns, rows, width, length } = cloth.setup;
  const points = particlesOf(cloth);
  const across = (point, at) => (at % columns > 0 ? (distance(point, points[at - 1]) * (columns - 1)) / width : 0);
  const down = (point, at) => (at >= columns ? (distance(point, points[at - columns]) * (rows - 1)) / length : 0);
  return Math.max(...points.map(across), ...points.map(down));
}

describe('smoke', () => {
  const SHEET = { size: 2.6, height: 1, slack: 0, columns: 21 };
  const above = (options) => smokeWhere(run(options, 100).smokes[0], (_, y) => y > 1.25);

  it('stays under a sealed sheet that spans the grid, and passes a porous one', () => {
    const smokes = [{ resolution: 24, buoyancy: 2, emitters: [{ radius: 0.35 }] }];
    const free = above({ smokes });
    expect(free).to.be.above(20);
    expect(above({ smokes, cloths: [SHEET] })).to.be.below(free * 0.001);
    expect(above({ smokes, cloths: [{ ...SHEET, porosity: 0.3 }] })).to.be.within(free * 0.02, free * 0.9);
  });

  it('stays under a coarse, sagging sheet that a jet hits at several cells a step', () => {
    const smokes = [{ resolution: 24, emitters: [{ position: '0.3 0.6 0', velocity: '3 14 0' }] }];
    const [smoke] = run(
      { smokes, cloths: [{ size: 2.8, height: 1.2, slack: 0.02, columns: 9, weight: 50 }] },
      60,
    ).smokes;
    expect(smokeWhere(smoke, () => true)).to.be.above(20);
    expect(smokeWhere(smoke, (_, y) => y > 1.3)).to.equal(0);
  });

  for (const [title, options] of Object.entries({
    'at the default size': { smokes: [{}] },
    'in an odd grid with wind, cloth and obstacles': {
      smokes: [{ resolution: 27, size: '1.3 2 1.7', wind: '1 0 0.3', fire: true }],
      cloths: [{ columns: 15, size: 1 }],
      obstacles: [{ shape: 'box', position: '0.2 0.6 0', rotation: '20 30 0' }],
    },
  }))
    it(`loses 99% of its divergence to each projection, ${title}`, () => {
      const simulation = createSimulation(options);
      const [smoke] = simulation.smokes;
      const { air, lattice, solids } = smoke;
      const outflow = (at) =>
        air.velocity.reduce((sum, faces, axis) => sum + faces[at + lattice.strides[axis]] - faces[at], 0);
      const divergence = () => Math.sqrt(sumOver(smoke, (at) => (solids.cells[at] ? 0 : outflow(at) ** 2)));
      const project = air.project.bind(air);
      const left = [];
      air.project = (solid) => {
        const before = divergence();
        project(solid);
        left.push(divergence() / before);
      };
      while (simulation.steps < 12) simulation.step();
      expect(left).to.have.length(12);
      expect(Math.max(...left)).to.be.below(0.01);
    });

  it('rises with heat, sinks without, drifts downwind, and keeps out of obstacles', () => {
    const emitters = [{ position: '0 1 0', radius: 0.35, velocity: '0 0 0' }];
    const meanOf = (options, axis) => {
      const [smoke] = run({ smokes: [{ resolution: 16, emitters, ...options }] }, 40).smokes;
      return sumOver(smoke, (at, ...place) => smoke.density[at] * place[axis]) / smokeWhere(smoke, () => true);
    };
    expect(meanOf({}, 1)).to.be.above(1.1);
    expect(meanOf({ buoyancy: -1 }, 1)).to.be.below(0.9);
    expect(meanOf({ wind: '0 0 -1' }, 2)).to.be.below(-0.25);

    const inBall = (...place) => distance(place, [0, 0.9, 0]) < 0.3;
    const within = (obstacles) => smokeWhere(run({ smokes: [{ resolution: 20 }], obstacles }, 60).smokes[0], inBall);
    expect(within([])).to.be.above(5);
    expect(within([{ position: '0 0.9 0', size: 0.6 }])).to.equal(0);
  });

  it('flows round an obstacle that is given no position', () => {
    const amountWith = (obstacles) =>
      smokeWhere(run({ smokes: [{ resolution: 16 }], obstacles }, 30).smokes[0], () => true);
    expect(amountWith([{}])).to.be.above(amountWith([]) / 2);
  });

  it('is the same plume at any scale', () => {
    const [small, large] = [0.25, 256].map((size) => run({ smokes: [{ resolution: 16, size }] }, 20).smokes[0]);
    expect(sumOver(small, (at) => Math.abs(small.density[at] - large.density[at]))).to.be.below(0.01);
  });

  it('stays calm in a room that is shut', () => {
    const wall = (position, size) => ({ shape: 'box', position, size });
    const sides = [-0.6, 0.6].flatMap((side) => [wall([side, 1, 0], '0.1 2 2'), wall([0, 1, side], '2 2 0.1')]);
    const options = { smokes: [{ resolution: 20 }], obstacles: sides, cloths: [{ size: 1.9, columns: 11 }] };
    const [{ air }] = run(options, 60).smokes;
    expect(Math.max(...air.pressure.map(Math.abs))).to.be.below(20);
  });
});

describe('cloth', () => {
  it('stretches no thread of a 45×45 canopy by 5%, from its start until it is at rest', () => {
    let longest = 0;
    const { cloths } = run({ cloths: [{ columns: 45, size: 2.2, height: 2 }] }, 90, ({ cloths: [cloth] }) => {
      longest = Math.max(longest, stretchOf(cloth));
    });
    expect(longest).to.be.within(1, 1.05);
    expect(middleOf(cloths[0])[1], 'It sags').to.be.within(1, 1.8);
    expect(particleOf(cloths[0], 0)[1], 'Its corner is pinned').to.equal(2);
  });

  it('holds its weave when it is small, and in a gale', () => {
    expect(stretchOf(run({ cloths: [{ columns: 45, size: '10cm' }] }, 45).cloths[0])).to.be.below(1.05);
    expect(stretchOf(run({ cloths: [{ shape: 'flag', columns: 15, wind: '30 0 0' }] }, 60).cloths[0])).to.be.below(
      1.15,
    );
  });

  it('flies downwind as a flag, and hangs in still air', () => {
    const tipOf = (wind) => particleOf(run({ cloths: [{ shape: 'flag', columns: 15, wind }] }, 120).cloths[0], 14);
    expect(tipOf('6 0 0')[0]).to.be.above(0.35);
    expect(tipOf('0 0 6')[2]).to.be.above(0.9);
    expect(tipOf('0 0 0')[1]).to.be.below(1.1);
  });

  it('hangs through its ring, on both sides', () => {
    const [cloth] = run({ cloths: [{ shape: 'ring', columns: 21 }] }, 120).cloths;
    const [first, last] = [10, cloth.positions.length / 3 - 11].map((at) => particleOf(cloth, at));
    expect([first[1], last[1]].map((y) => y < 0.45)).to.eql([true, true]);
    const fromTube = ([x, y, z]) => Math.hypot(Math.hypot(x, y - 1.4) - 0.2, z);
    expect(Math.min(...particlesOf(cloth).map(fromTube))).to.be.above(0.02);
  });

  for (const [shape, isInside] of Object.entries({
    sphere: (x, y, z) => Math.hypot(x, y - 0.3, z) < 0.3,
    box: (x, y, z) => Math.max(Math.abs(x), Math.abs(y - 0.3), Math.abs(z)) < 0.3,
    cylinder: (x, y, z) => Math.hypot(x, z) < 0.3 && y < 0.6,
  }))
    it(`comes to lie on a ${shape}, above the floor`, () => {
      const [cloth] = run({ cloths: [{ shape: 'sheet', columns: 21 }], obstacles: [{ shape, size: 0.6 }] }, 75).cloths;
      expect(middleOf(cloth)[1]).to.be.within(0.6, 0.68);
      expect(particlesOf(cloth).filter((point) => isInside(...point) || point[1] < 0)).to.eql([]);
      expect(particleOf(cloth, 0)[1], 'Its corner hangs').to.be.below(0.35);
    });
});

describe('smoke and cloth together', () => {
  it('a plume lifts a canopy, and a draught alone drags a flag', () => {
    const cloths = [{ columns: 15, weight: 0.02 }];
    const heightIn = (emitters) => middleOf(run({ smokes: [{ resolution: 24, emitters }], cloths }, 120).cloths[0])[1];
    expect(heightIn([{}])).to.be.above(heightIn([]) + 0.15);

    const flag = { shape: 'flag', columns: 11, size: 0.6, height: 1.2, wind: '0 0 0' };
    const [blown] = run({ smokes: [{ resolution: 16, wind: '0 0 4', emitters: [] }], cloths: [flag] }, 75).cloths;
    expect(particleOf(blown, 10)[2]).to.be.above(0.3);
  });

  it('a falling sheet pushes the air under it out', () => {
    const options = {
      smokes: [{ resolution: 16, emitters: [] }],
      cloths: [{ shape: 'sheet', columns: 11, weight: 1 }],
    };
    const [{ air, lattice }] = run(options, 8).smokes;
    expect(air.middles[0][lattice.at(13, 2, 8)]).to.be.above(0.03);
    expect(air.middles[0][lattice.at(4, 2, 8)]).to.be.below(-0.03);
  });

  it('stays finite at the ends of every setting', async () => {
    const ends = (settings) =>
      fc.record(
        Object.fromEntries(Object.entries(settings).map(([name, values]) => [name, fc.constantFrom(...values)])),
      );
    const [size, wind] = [
      [0.001, 2, 100_000],
      ['0 0 0', '3 -1 0', '-100000 100000 100000'],
    ];
    const smoke = ends({
      resolution: [8, 11],
      size,
      wind,
      buoyancy: [-10, 10],
      vorticity: [0, 4],
      cooling: [0, 30],
      fire: [true, false],
    });
    const cloth = ends({
      ...{ size, wind, shape: ['canopy', 'flag', 'ring', 'sheet'], columns: [9, 12], slack: [0, 0.5] },
      ...{ weight: [0.005, 100], gravity: [0, 10_000], stiffness: [0, 1], porosity: [0, 0.5, 1] },
    });
    const staysFinite = (smoke, cloth) =>
      run({ smokes: [smoke], cloths: [cloth], obstacles: [{}] }, 20).state.every((array) =>
        array.every(Number.isFinite),
      );
    await fc.assert(fc.property(smoke, cloth, staysFinite), { seed: 8, numRuns: 40 });
  });

  it('refuses what it cannot run, in words', () => {
    for (const [options, words] of [
      [{ smokes: [{ resolution: 500 }] }, "A smoke's resolution must be a whole number from 8 to 128, but it is 500."],
      [{ smokes: [{ size: '1,5' }] }, 'written with a decimal point and no comma'],
      [{ smokes: [{ emitters: [{ position: '5 0 0' }] }] }, `in its smoke's box, from "-1 0 -1" to "1 2 1"`],
      [{ cloths: [{ colums: 20 }] }, 'A cloth has no option "colums"'],
      [{ cloths: [{ columns: 82 }] }, 'from 9 to 81'],
      [{ smokes: Array(5).fill({}) }, 'There are 5 smokes, but at most 4'],
    ])
      expect(() => createSimulation(options)).to.throw(words);
  });
});
