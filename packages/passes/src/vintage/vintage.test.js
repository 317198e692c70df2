import { expect } from '@open-wc/testing';
import { withPasses } from 'renderwright/passes';
import {
  decodeSrgb,
  encodeSrgb,
  expectClose,
  largestDifference,
  pictureOf,
  pixelAt,
} from '../../../../test/support/pixels.js';
import { flat, paint, shaderSource, through } from '../../../../test/support/sources.js';

const use = (pass, params) => [{ pass, params }];
const reds = (picture) => [...picture.data.filter((_, at) => at % 4 === 0)];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const ramps = paint(64, 48, (x, y) => [x * 4, y * 5, 128]);

describe('tone', () => {
  it("is Reinhard's curve on exposed linear light", async () => {
    const curve = (level) => {
      const light = decodeSrgb(level / 255) * 1.5;
      return encodeSrgb(light / (1 + light)) * 255;
    };
    const expected = paint(64, 48, (x, y) => [x * 4, y * 5, 128].map(curve));
    expectClose(await through(ramps, use('tone', { exposure: 1.5 })), expected);
  });
});

describe('pixelate', () => {
  it('has the source drawn small, and shows each of its pixels as a flat block', async () => {
    const sizes = [];
    const source = shaderSource('vec4(floor(gl_FragCoord.xy) * 10. / 255., 0, 1)', {
      prepare: ({ width, height }) => void sizes.push([width, height]),
    });
    const picture = await pictureOf(withPasses(source, use('pixelate', { size: 8 })));
    expect(sizes).to.eql([[8, 6]]);
    expectClose(
      picture,
      paint(64, 48, (x, y) => [(x >> 3) * 10, (5 - (y >> 3)) * 10, 0]),
      0,
    );
  });
});

describe('bloom', () => {
  const spot = (color, around) =>
    paint(96, 96, (x, y) => (Math.abs(x - 47.5) < 6 && Math.abs(y - 47.5) < 6 ? color : around));

  it('leaves a picture below the threshold as it is', async () => {
    expectClose(await through(ramps, use('bloom', { threshold: 1 })), ramps, 0);
  });

  it('adds the light above the threshold, in linear, once for its core and once for its halo', async () => {
    const color = [180, 120, 60];
    const share = (decodeSrgb(180 / 255) - 0.3) / decodeSrgb(180 / 255);
    const expected = color.map((level) => encodeSrgb(decodeSrgb(level / 255) * (1 + share * 2 * 0.5)) * 255);
    const picture = await through(flat(color), use('bloom', { threshold: 0.3, strength: 0.5 }));
    expectClose(pixelAt(picture, 30, 20), [...expected, 255], 3);
  });

  it('fades evenly with distance, and is all but gone at twice its radius', async () => {
    const picture = await through(spot([255, 255, 255], [0, 0, 0]), use('bloom', { radius: 20, threshold: 0 }));
    const outwards = [56, 62, 68, 74].map((x) => pixelAt(picture, x, 48)[0]);
    expect(outwards).to.eql(outwards.toSorted((a, b) => b - a));
    expect(outwards[2]).to.be.above(10);
    expectClose([pixelAt(picture, 33, 48)[0], pixelAt(picture, 48, 62)[0]], [outwards[1], outwards[1]], 3);
    expect(pixelAt(picture, 95, 48)[0]).to.be.at.most(3);
  });

  it('blooms light above 1, which an 8-bit picture cannot hold', async () => {
    const glowBeside = async (level) => {
      const source = shaderSource(`vec4(vec3(uv.x < .5 ? ${level} : 0.), 1)`, { hdr: true });
      return pixelAt(await pictureOf(withPasses(source, use('bloom', { threshold: 1, radius: 16 }))), 36, 24)[0];
    };
    expect(await glowBeside('1.')).to.be.at.most(1);
    expect(await glowBeside('1.5')).to.be.above(100);
  });

  it('leaves no dark halo on a transparent page', async () => {
    const passes = use('bloom', { radius: 20, threshold: 0 });
    const clear = await through(spot([255, 176, 64], [0, 0, 0, 0]), passes);
    const onBlack = await through(spot([255, 176, 64], [0, 0, 0]), passes);
    for (const x of [56, 60, 66]) {
      const [r, g, b, a] = pixelAt(clear, x, 48);
      expect(r, 'a white page keeps its red').to.equal(255);
      expectClose(
        [r, g, b].map((level) => (level * a) / 255),
        pixelAt(onBlack, x, 48).slice(0, 3),
      );
    }
  });
});

describe('chromatic-aberration', () => {
  it('moves red outwards and blue inwards, by the offset at the edge', async () => {
    const picture = await through(
      paint(64, 48, (x) => [x * 4, x * 4, x * 4]),
      use('chromatic-aberration', { offset: 4 }),
    );
    for (const x of [8, 31, 56]) {
      const shift = ((x + 0.5 - 32) / 32) * 4;
      expectClose(pixelAt(picture, x, 9), [(x - shift) * 4, x * 4, (x + shift) * 4, 255]);
    }
  });
});

describe('scanlines', () => {
  it("darkens each row by the mean of a cosine over the row's height", async () => {
    const picture = await through(flat([200, 200, 200]), use('scanlines', { spacing: 6, strength: 0.5 }));
    for (let row = 0; row < 48; row++) {
      const gaps = Array.from(
        { length: 100 },
        (_, step) => 0.5 + 0.5 * Math.cos(((row + (step - 49.5) / 100) * Math.PI) / 3),
      );
      expect(pixelAt(picture, 5, 47 - row)[0]).to.be.closeTo(200 * (1 - 0.5 * mean(gaps)), 1);
    }
  });

  it('fades to an even shade when the lines are too fine to draw', async () => {
    const picture = await through(flat([200, 200, 200]), use('scanlines', { spacing: 1.3, strength: 0.5 }));
    expect([...new Set(reds(picture))]).to.eql([150]);
  });
});

describe('dither', () => {
  it("follows Bayer's matrix", async () => {
    let matrix = [[0]];
    while (matrix.length < 8) {
      const half = (left, right) =>
        matrix.map((row) => [...row.map((rank) => 4 * rank + left), ...row.map((rank) => 4 * rank + right)]);
      matrix = [...half(0, 2), ...half(3, 1)];
    }
    const expected = paint(64, 48, (x, y) =>
      [x * 4, y * 5, 128].map((level) => Math.floor(level / 85 + (matrix[(47 - y) % 8][x % 8] + 0.5) / 64) * 85),
    );
    expectClose(await through(ramps, use('dither', { levels: 4 })), expected, 0);
  });

  it("uses only a palette's colours, in shares that keep the mean", async () => {
    const palette = 'black, rgb(200 100 0) #0000ff';
    const picture = await through(flat([50, 25, 0]), use('dither', { palette }));
    const colors = new Set(reds(picture).map((_, at) => pixelAt(picture, at, 0).join()));
    expect([...colors].sort()).to.eql(['0,0,0,255', '200,100,0,255']);
    expect(mean(reds(picture))).to.equal(50);
  });
});

describe('vignette', () => {
  it('eases from the radius to the corners', async () => {
    const expected = paint(64, 48, (x, y) => {
      const t = Math.max(0, Math.hypot((x + 0.5) / 32 - 1, (y + 0.5) / 24 - 1) / Math.SQRT2 - 0.5) / 0.5;
      const shade = 0.8 * (3 * t ** 2 - 2 * t ** 3);
      return [200 * (1 - shade), 100 * (1 - shade), 255 * shade];
    });
    expectClose(
      await through(flat([200, 100, 0]), use('vignette', { strength: 0.8, radius: 0.5, color: 'blue' })),
      expected,
    );
  });
});

describe('grain', () => {
  const grainAt = (time) => through(flat([128, 128, 128]), use('grain', { strength: 0.2, rate: 10 }), { time });

  it('is even noise about the picture, with no pattern from one pixel to the next', async () => {
    const noise = reds(await grainAt(0)).map((level) => level - 128);
    const variance = mean(noise.map((value) => value * value));
    expect(mean(noise)).to.be.closeTo(0, 1.5);
    expect(Math.sqrt(variance)).to.be.closeTo(51 / Math.sqrt(3), 1.5);
    for (const apart of [1, 64]) {
      expect(mean(noise.slice(apart).map((value, at) => value * noise[at])) / variance).to.be.closeTo(0, 0.06);
    }
  });

  it('depends only on the time, at its rate', async () => {
    expectClose(await grainAt(0.3), await grainAt(0.39), 0);
    expect(largestDifference(await grainAt(0.29), await grainAt(0.3))).to.be.above(50);
  });
});

describe('curvature', () => {
  it('shows each point where the bulge puts it, and nothing outside the glass', async () => {
    const picture = await through(ramps, use('curvature', { amount: 0.3, corner: 0 }));
    for (const [x, y] of [
      [32, 24],
      [10, 10],
      [55, 30],
      [20, 42],
    ]) {
      const [u, v] = [(x + 0.5) / 32 - 1, (y + 0.5) / 24 - 1];
      const from = [(u * (1 + 0.3 * v * v) + 1) * 32 - 0.5, (v * (1 + 0.3 * u * u) + 1) * 24 - 0.5];
      expectClose(pixelAt(picture, x, y), [from[0] * 4, from[1] * 5, 128, 255]);
    }
    expect(pixelAt(picture, 1, 1)[3]).to.equal(0);
  });
});

describe('vintage', () => {
  const parts = [
    'bloom',
    'tone',
    'chromatic-aberration',
    'dither',
    'pixelate',
    'scanlines',
    'vignette',
    'grain',
    'curvature',
  ];
  const without = (names) => through(ramps, use('vintage', Object.fromEntries(names.map((name) => [name, 'off']))));

  it('is the picture itself with every part off, and differs with any one on', async () => {
    expectClose(await without(parts), ramps, 0);
    for (const part of parts) {
      expect(largestDifference(await without(parts.filter((name) => name !== part)), ramps), part).to.be.above(1);
    }
  });

  it('is its parts', async () => {
    const alone = await without(parts.filter((name) => name !== 'vignette'));
    expectClose(alone, await through(ramps, use('vignette', { strength: 0.4 })), 0);
  });
});
