import { expect } from '@open-wc/testing';
import { canvasSource, definePass, imageSource, PassChain, restart, sharedGpu } from 'renderwright/core';
import { withPasses } from 'renderwright/passes';
import { callsTo } from '../../../../test/support/gl-spy.js';
import { loseContext } from '../../../../test/support/page.js';
import {
  decodeSrgb,
  encodeSrgb,
  expectClose,
  pictureOf,
  pixelAt,
  rejectionOf,
} from '../../../../test/support/pixels.js';
import { flat, paint, pngOf, shaderSource, through } from '../../../../test/support/sources.js';

const shade = (body, more = {}) => ({ name: 'test', glsl: `vec4 shade(vec4 color, vec2 uv) { ${body} }`, ...more });
const add = {
  name: 'add',
  params: { x: { type: 'float', default: 0.2 } },
  glsl: 'float helper(float v) { return v + x; }\nvec4 shade(vec4 color, vec2 uv) { color.x = helper(color.x); return color; }',
};
const halve = {
  name: 'halve',
  glsl: 'float helper(float v) { return v / 2.; }\nvec4 shade(vec4 color, vec2 uv) { color.r = helper(color.r); return color; }',
};
const fromLeft = shade('return fetchInput(ivec2(gl_FragCoord.xy) - ivec2(1, 0));');
const GREY = flat([102, 102, 102]);
const centre = (picture) => pixelAt(picture, 32, 24);
const { RGBA16F } = WebGL2RenderingContext;

describe('short passes', () => {
  it("fuse into one draw, in the author's order, also twice over and with the same helper's name", async () => {
    let picture;
    const passes = [add, halve, { pass: add, params: { x: '0.4' } }];
    const draws = await callsTo('drawArrays', async () => (picture = await through(GREY, passes)));
    expect(draws).to.have.length(1);
    expectClose(centre(picture), [((0.4 + 0.2) / 2 + 0.4) * 255, 102, 102, 255]);
  });

  it('hold light to white after the last that uses more, even when that one is bounded', async () => {
    const brighten = shade('return vec4(color.rgb * 4., 1);', { hdr: true, premultiplied: true });
    const keep = shade('return color;', { hdr: true, premultiplied: true, bounded: true });
    expectClose(centre(await through(GREY, [brighten, keep, halve])), [127.5, 255, 255, 255]);
  });

  it('leave nothing of an earlier frame under a source that draws nothing', async () => {
    await through(GREY, []);
    expect(centre(await pictureOf({ draw() {} }, { width: 64, height: 48 }))).to.eql([0, 0, 0, 0]);
  });

  it('keep their own constants, macros, structs and uniforms apart', async () => {
    const numbered = (n) => ({
      name: 'numbered',
      uniforms: () => ({ gain: n }),
      glsl: `// shade() is below; { this brace is in a comment
        #define SCALE(v) (v * UNIT)
        const float UNIT = ${n}. / 255., r = 1.;
        uniform float gain;
        struct Part { float r, gain; vec2 UNIT; };
        vec3 toLinear(vec3 c) { return c; }
        float[2] pair = float[2](1., 2.);
        vec4 shade(vec4 color, vec2 uv) {
          Part part = Part(r, gain, vec2(0));
          return vec4(color.r + SCALE(part.r), color.g + SCALE(part.gain), toLinear(color.bbb).b + part.UNIT.x, pair[0]);
        }`,
    });
    expectClose(centre(await through(GREY, [numbered(3), numbered(5)])), [102 + 8, 102 + 34, 102, 255], 0);
  });

  it('split where one samples its neighbours, which then sees the passes before it', async () => {
    const dot = paint(64, 48, (x) => [x === 10 ? 100 : 0, 0, 0]);
    let picture;
    const draws = await callsTo('drawArrays', async () => (picture = await through(dot, [add, fromLeft, halve])));
    expect(draws).to.have.length(2);
    expectClose(
      [10, 11].map((x) => pixelAt(picture, x, 5)[0]),
      [51 / 2, 151 / 2],
    );
  });

  it('see encoded colour with straight alpha, or linear or premultiplied colour if they ask', async () => {
    const glass = shaderSource('vec4(100, 50, 25, 127.5) / 255.');
    const seen = async (pass) => centre(await pictureOf(withPasses(glass, [pass])));
    const show = 'return vec4(color.rgb, 1);';
    expectClose(await seen(shade(show)), [200, 100, 50, 255]);
    expectClose(await seen(shade(show, { premultiplied: true })), [100, 50, 25, 255]);
    const dimmed = [200, 100, 50].map((level) => encodeSrgb(decodeSrgb(level / 255) / 2) * 255);
    const dim = shade('return vec4(color.rgb / 2., 1);', { linear: true });
    expectClose(await seen(dim), [...dimmed, 255]);
  });

  it('get the time, the size, and a uv from the bottom left', async () => {
    const probe = shade('return vec4(time / 255., resolution.x / 255., uv.y, 1);');
    expectClose(pixelAt(await through(GREY, [probe], { time: 7 }), 0, 0), [7, 64, (47.5 / 48) * 255, 255]);
  });

  it('get them too if they declare them, as pasted shaders do', async () => {
    const glsl = `uniform float time; uniform vec2 resolution;
      vec4 shade(vec4 color, vec2 uv) { return vec4(time, resolution, 255) / 255.; }`;
    expectClose(centre(await through(GREY, [{ name: 'pasted', glsl }], { time: 7 })), [7, 64, 48, 255], 0);
  });

  it('keep their scale over a canvas that its callback fits to each frame', async () => {
    const { canvas } = new OffscreenCanvas(64, 48).getContext('2d');
    const heights = [];
    const sketch = canvasSource(canvas, (time, index, size) => void heights.push(Object.assign(canvas, size).height));
    for (let frame = 0; frame < 3; frame++) await pictureOf(withPasses(sketch, ['pixelate']));
    expect([heights, sketch.size]).to.eql([[12, 12, 12], { width: 64, height: 48 }]);
  });

  it('get each type of parameter, as typed in HTML', async () => {
    const params = {
      count: { type: 'int', default: 0 },
      isOn: { type: 'bool', default: false },
      tint: { type: 'color', default: 'black' },
      shift: { type: 'vec2', default: [0, 0] },
      mode: { type: 'choice', options: ['plain', 'very-odd'], default: 'plain' },
      map: { type: 'texture' },
    };
    const pass = shade(
      `if (uv.x < .5) return vec4(texture(map, uv).rgb, 1);
      return vec4(isOn ? float(count) / 255. : 0., tint.g, mode == mode_very_odd ? shift.y : 0., 1);`,
      { params },
    );
    const map = await pngOf(paint(2, 8, (x, y) => (y < 4 ? [9, 8, 7] : [0, 0, 0])));
    const given = { count: '40', 'is-on': '', tint: 'tomato', shift: '0, .2', mode: 'Very-Odd', map };
    const picture = await through(GREY, [{ pass, params: given }]);
    expectClose(pixelAt(picture, 60, 10), [40, 99, 51, 255], 0);
    expectClose(pixelAt(picture, 10, 10), [9, 8, 7, 255], 0);
    expectClose(pixelAt(await through(GREY, [pass]), 10, 10), [0, 0, 0, 255], 0);
  });

  it('compile nothing when a number changes', async () => {
    const draw = (x) =>
      through(GREY, [
        { pass: add, params: { x } },
        { pass: 'bloom', params: { radius: x * 100 } },
      ]);
    await draw(0.1);
    expect(await callsTo('compileShader', () => draw(0.7))).to.have.length(0);
  });
});

describe('a wrong pass', () => {
  const typo = {
    name: 'typo',
    params: add.params,
    glsl: '\nvec4 shade(vec4 color, vec2 uv) {\n  return colour * x;\n}',
  };

  it("is named with the author's own line, and the rest still draws", async () => {
    const errors = [];
    const passes = [add, typo, halve].map((pass) => ({ pass }));
    const settings = { source: imageSource(GREY), passes, onError: (error) => errors.push(error) };
    expectClose(centre(await pictureOf(new PassChain(() => settings))), [153 / 2, 102, 102, 255]);
    expect(errors.map(({ code }) => code)).to.eql(['shader-error']);
    expect(errors[0].message).to.match(
      /^The "typo" pass does not compile\. Line 3: .*colour.*\n +3 \| return colour \* x;$/,
    );
  });

  it('leaves the rest at full size, whichever of its hooks fails, and a light pass leaves the one before it', async () => {
    const fail = () => expect.fail('broken');
    const grey = {
      name: 'grey',
      stage: 'light',
      render: ({ frame }) => shaderSource('vec4(.4, .4, .4, 1)').draw(frame),
    };
    for (const pass of [
      { name: 'typo', parts: fail },
      { ...add, name: 'typo', inputSize: fail },
      { ...typo, inputSize: () => ({ width: 4, height: 3 }) },
      { name: 'typo', stage: 'light', render: fail },
    ]) {
      const errors = [];
      const passes = [grey, pass, halve].map((each) => ({ pass: each }));
      const settings = { view: {}, passes, onError: ({ message }) => errors.push(message.slice(0, 15)) };
      expectClose(await pictureOf(new PassChain(() => settings)), flat([51, 102, 102]));
      expect(errors).to.eql(['The "typo" pass']);
    }
  });

  it('fails the frame where there is no element to tell', async () => {
    expect(await rejectionOf(through(GREY, [typo]))).to.include({ code: 'shader-error' });
    const misspelt = await rejectionOf(through(GREY, [{ pass: 'bloom', params: { strenght: 1 } }]));
    expect(misspelt.message).to.contain('has no parameter "strenght". Choose from strength');
    const negative = await rejectionOf(through(GREY, [{ pass: 'bloom', params: { strength: -1 } }]));
    expect(negative.message).to.equal(`The "bloom" pass's strength must be a number from 0 to 10, but it is -1.`);
    expect(() => through(GREY, ['blom'])).to.throw('There is no pass called "blom"');
  });

  it('is refused by definePass', () => {
    expect(() => definePass({ name: 'empty' })).to.throw('needs exactly one of');
    expect(() => definePass({ glsl: add.glsl })).to.throw("A pass's name");
    expect(() => definePass({ ...add, stage: 'late' })).to.throw('stage must be');
    expect(() => definePass({ ...add, params: { name: add.params.x } })).to.throw('cannot call a parameter "name"');
    expect(() => definePass({ ...add, params: { x: { type: 'number', default: 1 } } })).to.throw('"float"');
  });
});

describe('a long pass', () => {
  it('sets nothing up for a frame that was given up while it was prepared', async () => {
    const [gpu, wanted] = [await sharedGpu(), new AbortController()];
    let setups = 0;
    const pass = {
      name: 'ahead',
      prepare(moment, settings, stateOn) {
        wanted.abort();
        stateOn(gpu);
      },
      setup: () => setups++,
      render() {},
    };
    const chain = new PassChain(() => ({ passes: [{ pass }] }));
    await rejectionOf(chain.prepare({ width: 8, height: 8, time: 0, index: 0, signal: wanted.signal }));
    expect(setups).to.equal(0);
  });

  it('is set up once for each context, may run again, and is disposed', async () => {
    const log = [];
    const pass = {
      name: 'counter',
      remember: () => ({}),
      async prepare({ time }, { memory }) {
        memory.level = await Promise.resolve(time);
      },
      setup: () => log.push('setup'),
      dispose: () => log.push('dispose'),
      render({ frame, round, memory }) {
        frame.gl.enable(frame.gl.BLEND);
        frame.gl.blendFunc(frame.gl.ONE, frame.gl.ONE);
        const fragment = 'uniform float level; out vec4 color; void main() { color = vec4(level / 255., 0, 0, 1); }';
        frame.drawShader({ name: 'A test', fragment }, memory);
        return round < 2 ? 'again' : undefined;
      },
    };
    const chain = withPasses(imageSource(GREY), [pass]);
    const kept = {
      inputs: [chain],
      prepare: (moment) => chain.prepare(moment),
      draw: (frame) => frame.drawSource(chain),
    };
    expectClose(centre(await pictureOf(kept, { time: 10 })), [30, 0, 0, 255], 0);
    await pictureOf(kept);
    await loseContext();
    expectClose(centre(await pictureOf(kept, { time: 20 })), [60, 0, 0, 255], 0);
    chain.release();
    expect(log).to.eql(['setup', 'dispose', 'setup', 'dispose']);
  });
});

describe('stages', () => {
  it('run in their own order, and later ones can read the depth', async () => {
    const [near, far, distance] = [1, 101, 26];
    const projection = Object.assign(Array(16).fill(0), {
      10: -(far + near) / (far - near),
      11: -1,
      14: (-2 * far * near) / (far - near),
    });
    const light = {
      name: 'wall',
      stage: 'light',
      render({ frame: { gl } }) {
        gl.clearColor(0.4, 0, 0, 1);
        gl.clearDepth((far * (distance - near)) / (distance * (far - near)));
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.clearDepth(1);
      },
    };
    const doubled = shade('return vec4(color.rgb * 2., 1);', { stage: 'scene' });
    const measured = shade('return vec4(color.r, sceneDistance(uv) / 255., 0, 1);');
    const passes = [halve, fromLeft, measured, doubled, light].map((pass) => ({ pass }));
    const picture = await pictureOf(new PassChain(() => ({ view: { projection, hdr: false }, passes })));
    expectClose(centre(picture), [(encodeSrgb(decodeSrgb(0.4) * 2) / 2) * 255, distance, 0, 255]);
  });
});

describe('the targets between passes', () => {
  const formatsFor = async (source, passes) => {
    restart();
    const made = await callsTo('texStorage2D', () => pictureOf(withPasses(source, passes)));
    return made.map(([, , format]) => format);
  };

  it('are floats only where light above 1 is both made and used', async () => {
    const bright = shaderSource('vec4(2, 2, 2, 1)', { hdr: true });
    expect(await formatsFor(bright, [add, fromLeft])).not.to.include(RGBA16F);
    expect(await formatsFor(shaderSource('vec4(1)'), ['tone', fromLeft])).not.to.include(RGBA16F);
    const light = decodeSrgb(2);
    const picture = await pictureOf(withPasses(bright, [fromLeft, 'tone']));
    expectClose(centre(picture).slice(0, 1), [encodeSrgb(light / (1 + light)) * 255]);
  });

  it('leave no bands in a dark gradient', async () => {
    const dark = shaderSource('vec4(vec3(uv.x * 16. / 255.), 1)');
    const linearCopy = shade('return sampleInput(uv);', { linear: true });
    const levelsIn = async (passes) => {
      const picture = await pictureOf(withPasses(dark, passes), { width: 512, height: 1 });
      return [...new Set(picture.data.filter((_, at) => at % 4 === 0))];
    };
    expect(await levelsIn([linearCopy, fromLeft, linearCopy])).to.eql([...Array(17).keys()]);
    const brightened = await levelsIn([{ pass: 'tone', params: { exposure: 16 } }]);
    expect(brightened.length).to.be.above(70);
    expect(brightened).to.eql([...brightened.keys()]);
  });
});
