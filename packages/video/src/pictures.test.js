import { expect } from '@open-wc/testing';
import { unzipSync } from 'fflate';
import { canvasSource, record } from 'renderwright/video';
import {
  numberedOnGpu,
  numberedSource,
  numberIn,
  numbersIn,
  PATCHES,
  patchesIn,
  upTo,
} from '../../../test/support/numbered.js';
import { expectClose, pixelAt, rejectionOf } from '../../../test/support/pixels.js';
import { decode, probe } from '../../../test/support/video.js';

function sketch(width, height, draw) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  return canvasSource(context.canvas, (time, index) => {
    context.clearRect(0, 0, width, height);
    draw((style, ...box) => Object.assign(context, { fillStyle: style }).fillRect(...box), index, context);
  });
}

/** Thousands of colours: red grows across and green down. */
function paintRamp(context, blue) {
  const image = context.createImageData(128, 128);
  for (let at = 0; at < 128 * 128; at++) image.data.set([(at % 128) * 2, (at >> 7) * 2, blue, 255], at * 4);
  context.putImageData(image, 0, 0);
}

const gifOf = async (source, options) =>
  decode((await record({ source, format: 'gif', duration: 0.3, ...options })).blob);

describe('GIF', () => {
  for (const [fps, frames] of [
    [24, 48],
    [30, 60],
    [29.97, 60],
    [60, 100],
  ]) {
    it(`loops, holds every frame and lasts as long as asked at ${fps} fps`, async () => {
      const { blob, ...recording } = await record({ source: numberedOnGpu(), format: 'gif', fps, duration: 2 });
      expect(recording).to.include({ frames, mimeType: 'image/gif', codec: 'gif' });
      expect(await numbersIn(blob)).to.deep.equal(upTo(frames));
      const delays = (await probe(blob)).packets.map(({ duration_time }) => Number(duration_time));
      expect(delays.reduce((sum, delay) => sum + delay)).to.be.closeTo(2, 0.005);
      expect(Math.min(...delays)).to.be.at.least(0.02);
      expect(await blob.text()).to.contain('NETSCAPE2.0\x03\x01\x00\x00');
    });
  }

  it('keeps flat colours exact and free of dither', async () => {
    const { frames } = await gifOf(numberedSource());
    expect(patchesIn(frames[8])).to.deep.equal(PATCHES);
    expect(new Set(new Uint32Array(frames[8].data.buffer)).size).to.equal(6);
  });

  it('dithers a ramp, so that small areas keep their mean colour', async () => {
    const [frame] = (await gifOf(sketch(128, 128, (_, __, context) => paintRamp(context, 90)))).frames;
    let [changes, worst] = [0, 0];
    for (let x = 8; x < 112; x++) {
      changes += pixelAt(frame, x, 60)[0] !== pixelAt(frame, x + 1, 60)[0];
      const strip = upTo(112, 16).map((y) => pixelAt(frame, x, y)[0]);
      worst = Math.max(worst, Math.abs(strip.reduce((sum, red) => sum + red) / strip.length - x * 2));
    }
    expect(changes, 'bands would change 16 times').to.be.above(35);
    expect(worst).to.be.below(3);
  });

  it('never changes what stands still, and shows a small new colour truly', async () => {
    const { frames } = await gifOf(
      sketch(128, 128, (fill, index, context) => {
        paintRamp(context, 0);
        if (index > 2) fill('#20f', index * 4, 2, 3, 3);
      }),
    );
    for (const frame of frames)
      expect(frame.data.subarray(128 * 4 * 8)).to.deep.equal(frames[0].data.subarray(128 * 4 * 8));
    expectClose(pixelAt(frames[6], 25, 3), [34, 0, 255, 255], 4);
  });

  it('follows a cut to other colours', async () => {
    const { frames } = await gifOf(sketch(128, 128, (_, index, context) => paintRamp(context, index < 4 ? 0 : 200)));
    expectClose(
      [frames[3], frames[4]].map((frame) => pixelAt(frame, 60, 60)[2]),
      [0, 200],
      2,
    );
  });

  it('leaves no trail when it is transparent', async () => {
    const { frames } = await gifOf(
      sketch(64, 16, (fill, index) => fill('#f80', index * 6, 0, 6, 16)),
      { alpha: true },
    );
    expect([3, 15, 27].map((x) => pixelAt(frames[2], x, 8)[3])).to.deep.equal([0, 255, 0]);
  });
});

describe('a ZIP of PNGs', () => {
  const filesIn = async ({ blob }) => unzipSync(new Uint8Array(await blob.arrayBuffer()));

  it("holds each frame exactly, under the source's number for it", async () => {
    const files = await filesIn(await record({ source: numberedOnGpu(), format: 'png', range: [8, 14] }));
    expect(Object.keys(files)).to.deep.equal(upTo(14, 8).map((index) => `frame-${`${index}`.padStart(6, 0)}.png`));
    const { frames, warnings } = await decode(new Blob(Object.values(files)));
    expect(warnings).to.equal('');
    expect(frames.map(numberIn)).to.deep.equal(upTo(14, 8));
    expect(patchesIn(frames[0])).to.deep.equal(PATCHES);
  });

  it('keeps transparency and an odd size, unless given a matte', async () => {
    const source = sketch(15, 9, (fill) => fill('rgb(255 0 0 / 0.4)', 0, 0, 15, 9));
    for (const [matte, expected] of [
      [undefined, [255, 0, 0, 102]],
      ['#00f', [102, 0, 153, 255]],
    ]) {
      const [png] = Object.values(await filesIn(await record({ source, filename: 'a.zip', range: [0, 1], matte })));
      const [frame] = (await decode(png)).frames;
      expect(frame).to.include({ width: 15, height: 9 });
      expectClose(pixelAt(frame, 14, 8), expected);
    }
  });

  it('refuses at once more frames than it can list', async () => {
    const error = await rejectionOf(record({ source: numberedSource(), format: 'png', duration: '1h' }));
    expect(error.message).to.contain('at most 65535 frames, not 108000');
  });
});
