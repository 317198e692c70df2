import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { FrameReader } from 'renderwright/core';
import { withPasses } from 'renderwright/passes';
import { callsTo } from '../../../test/support/gl-spy.js';
import { expectClose, momentOf, pictureOf, pixelAt } from '../../../test/support/pixels.js';
import { shaderSource } from '../../../test/support/sources.js';
import * as builtIn from './built-in.js';

const NAMES = Object.values(builtIn).map(({ name }) => name);

const premultiplied = ({ data }) =>
  Array.from(data, (level, at) => (at % 4 === 3 ? level : (level * data[at | 3]) / 255));

describe('on a transparent page', () => {
  // Clear, half-clear and opaque thirds, of one colour that is too dark to bloom.
  const thirds = shaderSource('vec4(160, 120, 80, 255) / 255. * min(floor(uv.x * 3.) * 128. / 255., 1.)');
  const opaque = shaderSource('vec4(160, 120, 80, 255) / 255.');

  for (const name of NAMES) {
    it(`${name} keeps alpha, and treats a half-clear colour as it does an opaque one`, async () => {
      // The two pictures' edges differ, and so would the light on their strokes.
      const passes = [{ pass: name, params: name === 'oil-paint' ? { relief: 0 } : {} }];
      const [picture, reference] = await Promise.all(
        [thirds, opaque].map((source) => pictureOf(withPasses(source, passes), { width: 192, height: 64 })),
      );
      expect([32, 96, 160].map((x) => pixelAt(picture, x, 32)[3])).to.eql([0, 128, 255]);
      const meanOf = (image, channel) =>
        [...Array(256).keys()].reduce((sum, at) => sum + pixelAt(image, 88 + (at % 16), 24 + (at >> 4))[channel], 0) /
        256;
      expectClose(
        [0, 1, 2].map((channel) => meanOf(picture, channel)),
        [0, 1, 2].map((channel) => meanOf(reference, channel)),
        2,
      );
    });
  }
});

describe('a look keeps its proportions', () => {
  const SHOWN = { width: 128, height: 96 };
  const SCALE = 3;
  const scene = shaderSource(
    'vec4(mix(vec3(.2 + .5 * uv, .4), vec3(1), smoothstep(.14, .1, distance(uv, vec2(.7, .6)))), 1)',
    { size: SHOWN },
  );
  const draw = (context) => context.fillRect(10, 10, 30, 20);
  const params = {
    overlay: { draw },
    scanlines: { spacing: 8 },
    'chromatic-aberration': { offset: 8 },
    grain: { size: 2 },
  };
  const meanError = (a, b) => a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / a.length;

  function shrunk(picture) {
    const large = premultiplied(picture);
    const small = Array(SHOWN.width * SHOWN.height * 4).fill(0);
    for (const [at, level] of large.entries()) {
      const [x, y] = [(at >> 2) % picture.width, Math.floor((at >> 2) / picture.width)];
      small[(Math.floor(y / SCALE) * SHOWN.width + Math.floor(x / SCALE)) * 4 + (at % 4)] += level / SCALE ** 2;
    }
    return small;
  }

  for (const name of NAMES) {
    it(`${name}, drawn three times as large`, async () => {
      const source = withPasses(scene, [{ pass: name, params: params[name] }]);
      const small = premultiplied(await pictureOf(source, SHOWN));
      const large = shrunk(await pictureOf(source, { width: SHOWN.width * SCALE, height: SHOWN.height * SCALE }));
      const effect = meanError(small, premultiplied(await pictureOf(scene, SHOWN)));
      expect(meanError(small, large)).to.be.below(effect * 0.35);
    });
  }
});

it('gives the same picture fused as in separate draws, for random chains on float targets', async () => {
  const source = shaderSource(
    'vec4(vec3(uv * 1.6, .5 + .5 * sin(uv.x * 9. + uv.y * 5.)), 1) * smoothstep(-.2, .6, uv.y)',
    { hdr: true },
  );
  const custom = (body, more) => ({
    name: 'custom',
    params: { strength: { type: 'float', default: 0 } },
    glsl: `vec3 helper(vec4 c) { return ${body}; } vec4 shade(vec4 color, vec2 uv) { return vec4(helper(color), color.a); }`,
    ...more,
  });
  const amounts = [
    ['tone', 'exposure', 2],
    ['bloom', 'strength', 1],
    ['chromatic-aberration', 'offset', 4],
    ['scanlines', 'strength', 1],
    ['vignette', 'strength', 1],
    ['grain', 'strength', 0.1],
    ['curvature', 'amount', 0.3],
    [custom('c.gbr * (.5 + strength)'), 'strength', 1],
    [custom('c.rgb * (.5 + strength) + .02', { linear: true }), 'strength', 1],
    [custom('c.rgb - strength * c.a', { premultiplied: true }), 'strength', 0.3],
  ];
  const anyUse = fc
    .tuple(fc.constantFrom(...amounts), fc.integer({ min: 1, max: 10 }))
    .map(([[pass, param, most], tenths]) => ({ pass, params: { [param]: (most * tenths) / 10 } }));
  // It forces a split, and floats for everything before it.
  const barrier = {
    name: 'barrier',
    premultiplied: true,
    amplifies: () => true,
    glsl: 'vec4 shade(vec4 color, vec2 uv) { return fetchInput(ivec2(gl_FragCoord.xy)); }',
  };

  let drawsSaved = 0;
  const property = fc.property(fc.array(anyUse, { minLength: 2, maxLength: 6 }), async (uses) => {
    const pictures = [];
    const draw = (passes) =>
      callsTo('drawArrays', async () =>
        pictures.push(await new FrameReader(withPasses(source, passes)).read(momentOf())),
      );
    const fused = await draw([...uses, barrier]);
    const apart = await draw([...uses.flatMap((use) => [barrier, use]), barrier]);
    drawsSaved += apart.length - fused.length;
    // llvmpipe rounds half floats down, by up to a quarter of a level at each of seven barriers.
    expectClose(pictures[0], pictures[1], 2);
  });
  const plugins = [fc.defaultReporter({ includeErrorInReport: true })];
  await fc.assert(property, { seed: 3, numRuns: 25, noDefaultPlugins: true, plugins });
  expect(drawsSaved).to.be.above(25);
});
