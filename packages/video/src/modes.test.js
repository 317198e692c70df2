import { expect, fixture, html } from '@open-wc/testing';
import { coreState, restart, shutdown } from 'renderwright/core';
import { canvasSource, record } from 'renderwright/video';
import '../../../test/support/media-picture.js';
import {
  drawNumber,
  numberedOnGpu,
  numberedSource,
  numbersIn,
  PATCHES,
  patchesIn,
  upTo,
} from '../../../test/support/numbered.js';
import { expectClose, pixelAt, rejectionOf } from '../../../test/support/pixels.js';
import { decode, isOffered, probe } from '../../../test/support/video.js';

const INVERT = { name: 'invert', glsl: 'vec4 shade(vec4 color, vec2 uv) { return vec4(1. - color.rgb, color.a); }' };

describe('an exact recording', () => {
  it('runs a sketch once for each frame, in order, at its own times', async () => {
    const calls = [];
    await record({ source: numberedSource(64, 48, (...call) => calls.push(call)), fps: 25, duration: 1 });
    expect(calls).to.deep.equal(upTo(25).map((index) => [index, index / 25]));
  });

  it("takes its source's size and duration, or its shape when one side is given", async () => {
    const source = { ...numberedOnGpu(), duration: 0.4 };
    expect(await record({ source })).to.include({ width: 64, height: 48, frames: 12, fps: 30, duration: 0.4 });
    expect(await record({ source, height: 96 })).to.include({ width: 128, height: 96 });
  });

  it('finds a hidden element by its id, runs passes over it, and says what drew it and what each stage cost', async () => {
    await fixture(html`<rw-media id="stage" hidden .source=${numberedOnGpu()}></rw-media>`);
    const { blob, renderer, cost } = await record({
      for: 'stage',
      width: 64,
      height: 48,
      duration: 0.2,
      passes: [INVERT],
      convert: 'gpu',
    });
    const [frame] = (await decode(blob, { only: [3] })).frames;
    expectClose(
      patchesIn(frame).flat(),
      PATCHES.flat().map((channel) => 255 - channel),
      3,
    );
    expect(renderer).to.not.equal('canvas');
    expect(cost).to.include.keys('draw', 'invert', 'i420', 'readback', 'encode', 'write', 'total');
  });

  it('reports its progress in frames, bytes and time left', async () => {
    const reports = [];
    const { bytes } = await record({
      source: numberedSource(),
      duration: 3,
      onProgress: (report) => reports.push(report),
    });
    expect([...new Set(reports.map(({ state }) => state))]).to.deep.equal(['preparing', 'recording', 'finishing']);
    const running = reports.filter(({ state }) => state === 'recording');
    expect(running.map(({ frames }) => frames)).to.deep.equal(upTo(91, 1));
    expect(running[44]).to.include({ totalFrames: 90, fraction: 0.5, seconds: 1.5 });
    expect(running[44].secondsLeft).to.be.above(0);
    expect(reports.at(-1)).to.include({ bytes, fraction: 1, secondsLeft: 0 });
  });

  it('lets the page run between frames', async () => {
    let [beats, mostFramesInOneTask, frames] = [0, 0, 0];
    const beating = setInterval(() => (beats++, (frames = 0)));
    function work() {
      mostFramesInOneTask = Math.max(mostFramesInOneTask, ++frames);
      for (const start = performance.now(); performance.now() - start < 10;);
    }
    await record({ source: numberedSource(64, 48, work), format: 'gif', duration: 1 }).finally(() =>
      clearInterval(beating),
    );
    expect(beats).to.be.above(5);
    expect(mostFramesInOneTask).to.be.at.most(5);
  });

  it('of a 2D canvas needs no WebGL2', async () => {
    shutdown();
    try {
      const { blob, renderer } = await record({ source: numberedSource(), duration: 0.2 });
      expect([renderer, coreState()]).to.deep.equal(['canvas', 'unavailable']);
      expect(await numbersIn(blob)).to.deep.equal(upTo(6));
    } finally {
      restart();
    }
  });

  for (const options of [{}, { passes: [INVERT] }, { live: true }, { format: 'gif' }]) {
    it(`runs in a worker, with ${Object.keys(options)[0] ?? 'the defaults'}`, async function () {
      if (options.passes && !isOffered('WebGL2 in a worker')) this.skip();
      const worker = new Worker('/packages/video/src/modes.fixture.js', { type: 'module' });
      worker.postMessage({ ...options, duration: 0.5 });
      const { data } = await new Promise((resolve, reject) =>
        Object.assign(worker, { onmessage: resolve, onerror: reject }),
      );
      worker.terminate();
      expect(data).to.include({ duration: 0.5 }, data.error);
      const { frames } = await decode(data.blob);
      expect(frames).to.have.length(data.frames);
      if (!options.live)
        expectClose(pixelAt(frames[14], 9, 9), options.passes ? [115, 165, 55, 255] : [140, 90, 200, 255], 4);
    });
  }
});

describe('a range', () => {
  for (const format of ['mp4', 'mov', 'fmp4', 'webm'].filter(isOffered)) {
    it(`holds those frames from time 0, with its place and rate in a tag of the ${format}`, async () => {
      const { blob } = await record({ source: numberedOnGpu(), range: [100, 130], fps: 29.97, format });
      expect(await numbersIn(blob)).to.deep.equal(upTo(130, 100));
      const { tags, start_time } = (await probe(blob)).format;
      expect(Object.values(tags)).to.include('renderwright range=100-130 fps=30000/1001');
      expect(Number(start_time)).to.equal(0);
    });
  }

  it('of a sketch with state fits the whole, and a stateless one is spared the frames before it', async () => {
    const context = new OffscreenCanvas(64, 48).getContext('2d');
    let steps = 0;
    const source = canvasSource(context.canvas, () => drawNumber(context, steps++));
    expect(await numbersIn((await record({ source, range: '20-25' })).blob)).to.deep.equal(upTo(25, 20));
    expect(await numbersIn((await record({ source, range: [27, 30] })).blob)).to.deep.equal(upTo(30, 27));
    await record({ source, range: [20, 25], stateless: true });
    expect(steps).to.equal(35);
  });
});

describe('a live recording', () => {
  it('keeps real time until it is stopped, and leaves its source playing', async () => {
    const times = [];
    const source = await fixture(
      html`<rw-media .source=${numberedOnGpu()} style="width: 64px; height: 48px"></rw-media>`,
    );
    source.onFrame((time, { index }) => index > 0 && times.push({ time, index }));
    source.currentTime = 100;
    await source.play();
    const job = record({ source, live: true, onProgress: ({ seconds }) => seconds > 1 && job.stop() });
    const { blob, frames, duration } = await job;
    const { packets, format } = await probe(blob);
    expect(packets).to.have.length(frames);
    expect(Number(format.duration)).to.be.closeTo(duration, 0.01);
    expect(await numbersIn(blob)).to.deep.equal(packets.map(({ pts_time }) => Math.round(pts_time * 30) % 256));
    // The picture's own clock ran on, as fast as the file's.
    const [first, last] = [times[0], times.at(-1)];
    expect(first.time).to.be.above(100);
    expect(last.time - first.time).to.be.closeTo((last.index - first.index) / 30, 0.1);
  });

  for (const [format, repeats] of [
    ['mp4', false],
    ['webm', false],
    ['annexb', true],
  ].filter(isOffered)) {
    it(`that cannot keep up still lasts its time as ${format}`, async () => {
      const source = numberedSource(64, 48, () => new Promise((resolve) => setTimeout(resolve, 120)));
      const { blob, frames } = await record({ source, live: true, duration: 1, format });
      expect(frames).to.be.within(...(repeats ? [30, 30] : [1, 10]));
      expect(await numbersIn(blob)).to.have.length(frames);
      if (!repeats) expect(Number((await probe(blob)).format.duration)).to.be.closeTo(1, 0.01);
    });
  }
});

describe('one page', () => {
  it('makes one recording at a time, says who waits, and lets a waiting one be cancelled', async () => {
    const [order, states] = [[], []];
    const cancelling = new AbortController();
    const begin = (name, options) =>
      record({ source: numberedSource(64, 48, () => order.push(name)), range: [0, 3], ...options });
    const jobs = [
      begin('a'),
      rejectionOf(begin('b', { signal: cancelling.signal })),
      begin('c', { onProgress: ({ state }) => states.push(state) }),
    ];
    cancelling.abort();
    await Promise.all(jobs);
    expect(order.join('')).to.equal('aaaccc');
    expect(states.slice(0, 3)).to.deep.equal(['waiting', 'preparing', 'recording']);
  });

  it('asks before closing only while it records', async () => {
    const asks = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
    const answers = [asks()];
    await record({ source: numberedSource(64, 48, () => answers.push(asks())), range: [0, 1] });
    expect([...answers, asks()]).to.deep.equal([false, true, false]);
  });
});
