import { expect } from '@open-wc/testing';
import {
  canvasSource,
  coreState,
  drawFrame,
  FrameReader,
  onCoreState,
  presentFrame,
  restart,
  sharedGpu,
  shutdown,
  StageClock,
  toImageData,
} from 'renderwright/core';
import { withPasses } from 'renderwright/passes';
import { callsTo, trackGlObjects } from '../../../../test/support/gl-spy.js';
import { freshContext, loseContext, until } from '../../../../test/support/page.js';
import { expectClose, momentOf, pictureOf, pixelAt, rejectionOf } from '../../../../test/support/pixels.js';
import { flat, shaderSource, through } from '../../../../test/support/sources.js';

const { alive } = trackGlObjects();
const amber = shaderSource('vec4(1, .6, .2, 1)');
const AMBER = [255, 153, 51, 255];
const newScreen = () => ({ screen: document.createElement('canvas').getContext('bitmaprenderer') });
const timeAsRed = {
  draw({ gl, time }) {
    gl.clearColor(time / 255, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  },
};

describe('a frame', () => {
  it('is skipped at zero size', async () => {
    const source = { prepare: () => expect.fail('prepared'), draw: () => expect.fail('drawn') };
    expect(await presentFrame(source, momentOf({ width: 0 }), newScreen())).to.equal(undefined);
  });

  it("is held to the device's limit on screen, in the same shape, and refused when exact", async () => {
    const { maxSize } = await sharedGpu();
    const huge = { width: maxSize * 2, height: 16 };
    expect(await presentFrame(amber, momentOf(huge), newScreen())).to.include({ width: maxSize, height: 8 });
    const error = await rejectionOf(pictureOf(amber, huge));
    expect(error).to.include({ code: 'too-large' });
    expect(error.message)
      .to.contain(`${maxSize * 2}×16`)
      .and.contain(`at most ${maxSize}`);
  });

  it('is refused when exact, and never blank, if the device has no memory for a target that the screen made', async () => {
    const { gl } = await sharedGpu();
    const size = { width: 13, height: 7 };
    await pictureOf(amber);
    gl.texStorage2D = () => {};
    try {
      await presentFrame({ draw: (frame) => frame.borrow() }, momentOf({ ...size, exact: false }), newScreen());
      expect(await rejectionOf(pictureOf(amber, size))).to.include({ code: 'too-large' });
    } finally {
      delete gl.texStorage2D;
    }
    expectClose(pixelAt(await pictureOf(amber, size), 3, 3), AMBER);
  });

  it('refuses a second begin, a change of target, and use after its end', async () => {
    const begin = {
      gpu: await sharedGpu(),
      clock: new StageClock(),
      moment: momentOf(),
      target: { width: 4, height: 4 },
    };
    expect(() => drawFrame(begin, () => drawFrame(begin, () => {}))).to.throw('cannot begin while another is drawn');
    expect(() => drawFrame(begin, (frame) => (frame.target = frame.borrow()))).to.throw('target cannot change');
    let kept;
    drawFrame(begin, (frame) => (kept = frame));
    expect(() => kept.borrow()).to.throw('This frame has ended');
    expect(() => kept.gl).to.throw('This frame has ended');
  });

  it('gives back what it borrowed when a pass throws', async () => {
    const broken = {
      name: 'broken',
      render({ frame }) {
        frame.borrow({ width: 7, height: 7 });
        throw new Error('no paint');
      },
    };
    const fail = () => rejectionOf(through(flat([0, 0, 0]), [broken]));
    expect((await fail()).message).to.equal('The "broken" pass failed: no paint.');
    const made = await callsTo('texStorage2D', fail);
    expect(made.filter(([, , , width]) => width === 7)).to.have.length(0);
  });

  it("never shows another source's picture or GL state in a pooled target", async () => {
    await pictureOf({
      draw(frame) {
        amber.draw(frame);
        frame.gl.enable(frame.gl.SCISSOR_TEST);
        frame.gl.colorMask(false, true, true, true);
      },
    });
    expect((await pictureOf({ draw() {} })).data.every((byte) => byte === 0)).to.equal(true);
    expectClose(pixelAt(await pictureOf(amber), 60, 40), AMBER);
  });

  it('keeps prepare and draw together, through any number of consumers', async () => {
    let prepared;
    const source = {
      async prepare({ time }) {
        prepared = time;
        await new Promise((resolve) => setTimeout(resolve, (time * 7) % 5));
      },
      draw: ({ gl }) => timeAsRed.draw({ gl, time: prepared }),
    };
    const times = [10, 21, 32, 43, 54, 65];
    const pictures = await Promise.all(
      times.map((time) => pictureOf(time % 2 ? source : withPasses(source, []), { time })),
    );
    expect(pictures.map((picture) => pixelAt(picture, 0, 0)[0])).to.eql(times);
  });

  it('draws nothing once it is aborted, and frees the source for the next', async () => {
    const stop = new AbortController();
    let finish;
    const drawn = [];
    const source = {
      prepare: ({ time }) => (time === 1 ? new Promise((resolve) => (finish = resolve)) : undefined),
      draw: ({ time }) => drawn.push(time),
    };
    const late = rejectionOf(pictureOf(source, { time: 1, signal: stop.signal }));
    await until(() => finish);
    stop.abort();
    await late;
    await pictureOf(source, { time: 2 });
    finish();
    await pictureOf(source, { time: 3 });
    expect(drawn).to.eql([2, 3]);
  });
});

describe('the shared context', () => {
  beforeEach(freshContext);
  after(freshContext);

  it('goes from starting to ready, and through lost back to ready', async () => {
    const states = [coreState()];
    const stop = onCoreState((state) => states.push(state));
    await loseContext();
    expectClose(pixelAt(await pictureOf(amber), 1, 1), AMBER);
    stop();
    expect(states).to.eql(['starting', 'ready', 'lost', 'ready']);
  });

  it('loses no frame that was being read back', async () => {
    const reader = new FrameReader({
      draw(frame) {
        timeAsRed.draw(frame);
        if (frame.time === 3 && !this.lost) frame.gl.getExtension('WEBGL_lose_context').loseContext();
        this.lost ||= frame.time === 3;
      },
    });
    const frames = await Promise.all([1, 2, 3, 4].map((time) => reader.read(momentOf({ time }))));
    expect(frames.map(({ data }) => data[0])).to.eql([1, 2, 3, 4]);
  });

  it("does not run a sketch's callback again for a frame that was lost", async () => {
    const canvas = new OffscreenCanvas(8, 8);
    const calls = [];
    const sketch = canvasSource(canvas, (time) => {
      calls.push(time);
      canvas.getContext('2d').putImageData(flat([time, 0, 0], 8, 8), 0, 0);
    });
    let losses = 1;
    const losing = {
      name: 'losing',
      glsl: 'vec4 shade(vec4 color, vec2 uv) { return color; }',
      uniforms: ({ frame }) =>
        (frame.time === 2 && losses-- > 0 && frame.gl.getExtension('WEBGL_lose_context').loseContext()) || {},
    };
    const reader = new FrameReader(withPasses(sketch, [losing]));
    const frames = await Promise.all([1, 2, 3].map((time) => reader.read(momentOf({ time, width: 8, height: 8 }))));
    expect(frames.map((frame) => pixelAt(toImageData(frame), 0, 0)[0])).to.eql([1, 2, 3]);
    expect(calls).to.eql([1, 2, 3]);
  });

  it('stops with a message when it is lost again and again, until restart()', async () => {
    let draws = 0;
    const fatal = { draw: ({ gl }) => draws++ + gl.getExtension('WEBGL_lose_context').loseContext() };
    const error = await rejectionOf(pictureOf(fatal));
    expect(error.message).to.contain('lost 6 times in a minute');
    expect([draws, coreState()]).to.eql([6, 'unavailable']);
    restart();
    expectClose(pixelAt(await pictureOf(amber), 1, 1), AMBER);
  });

  it('frees every GL object at shutdown(), and a late prepare then draws nothing', async () => {
    alive.clear();
    const kept = withPasses(
      canvasSource(new OffscreenCanvas(8, 8), () => {}),
      ['vintage', 'oil-paint', 'overlay'],
    );
    await new FrameReader(kept).read(momentOf());
    let finish;
    const late = { prepare: () => new Promise((resolve) => (finish = resolve)), draw: () => expect.fail('drawn') };
    const refused = rejectionOf(pictureOf(late));
    await until(() => finish);
    expect(alive.size).to.be.above(10);
    shutdown();
    finish();
    expect(await refused).to.include({ code: 'shut-down' });
    expect([...alive.values()]).to.eql([]);
  });

  it('says so when the browser has no WebGL2', async () => {
    const kinds = [OffscreenCanvas, HTMLCanvasElement].map(({ prototype }) => [prototype, prototype.getContext]);
    for (const [prototype] of kinds) prototype.getContext = () => null;
    const error = await rejectionOf(pictureOf(amber)).finally(() => {
      for (const [prototype, getContext] of kinds) prototype.getContext = getContext;
    });
    expect(error).to.include({ code: 'no-webgl2' });
    expect(error.message).to.contain('no WebGL2');
  });
});
