import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { FrameReader, Raster } from 'renderwright/core';
import { i420, toI420, unpadI420 } from 'renderwright/passes';
import { expectClose, momentOf } from '../../../../test/support/pixels.js';

/** Written from ITU-R BT.709, apart from the SDK's own. Gives the three planes, unrounded. */
function reference({ data, width, height, bottomUp, premultiplied }, matte) {
  const held = (value, length) => Math.min(Math.max(value, 0), length - 1);
  function yuvAt(x, y) {
    const row = bottomUp ? height - 1 - held(y, height) : held(y, height);
    const [r, g, b, a] = data.subarray((row * width + held(x, width)) * 4).slice(0, 4);
    const [red, green, blue] = [r, g, b].map(
      (c, at) => (c / 255) * (premultiplied ? 1 : a / 255) + matte[at] * (1 - a / 255),
    );
    const luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    return [16 + 219 * luma, 128 + (224 * (blue - luma)) / 1.8556, 128 + (224 * (red - luma)) / 1.5748];
  }
  const planes = [[], [], []];
  for (let y = 0; y < height + (height % 2); y++) {
    for (let x = 0; x < width + (width % 2); x++) {
      planes[0].push(yuvAt(x, y)[0]);
      if (x % 2 || y % 2) continue;
      const taps = [-1, 0, 0, 1].flatMap((dx) => [yuvAt(x + dx, y), yuvAt(x + dx, y + 1)]);
      for (const plane of [1, 2]) planes[plane].push(taps.reduce((sum, yuv) => sum + yuv[plane], 0) / 8);
    }
  }
  return planes.flat();
}

async function onGpu(pixels, matte) {
  const raster = new Raster();
  raster.show(pixels);
  const source = { draw: (frame) => raster.draw(frame), release: () => raster.release() };
  const reader = new FrameReader(source, { pass: i420, params: { matte } });
  const packed = await reader.read(momentOf({ width: pixels.width, height: pixels.height }));
  reader.release();
  return packed;
}

function noise({ width, height, seed, opaque, premultiplied, bottomUp }) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = opaque ? 255 : [0, 255, next(), next()][next() % 4];
    data.set([...[0, 1, 2].map(() => next() * (premultiplied ? alpha / 255 : 1)), alpha], at);
  }
  return { data, width, height, premultiplied, bottomUp };
}

const side = fc.integer({ min: 1, max: 38 });
const flag = fc.boolean();
const pictures = fc.record({
  width: side,
  height: side,
  seed: fc.nat(),
  opaque: flag,
  premultiplied: flag,
  bottomUp: flag,
});
const mattes = fc.constantFrom([0, 0, 0, 1], [1, 1, 1, 1], [0.2, 0.6, 1, 1]);

describe('I420', () => {
  it('is within a level of BT.709 with chroma sited left, at any size, on the GPU and on the CPU', async () => {
    const holds = async (settings, matte) => {
      const [pixels, drawn] = [noise(settings), noise({ ...settings, premultiplied: true })];
      const expectRight = (bytes, picture, label) =>
        expectClose(bytes, reference(picture, matte).map(Math.round), 1, label);
      expectRight(toI420(pixels, matte), pixels, 'CPU');
      expectRight(unpadI420((await onGpu(drawn, matte)).data, drawn), drawn, 'GPU');
    };
    await fc.assert(fc.property(pictures, mattes, holds), { seed: 420, numRuns: 60 });
  });

  it('packs into a target a quarter as wide and half again as high, whose bytes are the frame', async () => {
    const pixels = noise({ width: 640, height: 362, seed: 1, opaque: true, premultiplied: true, bottomUp: true });
    const packed = await onGpu(pixels, [0, 0, 0, 1]);
    expect(packed).to.include({ width: 160, height: 543, packed: true });
    expectClose(packed.data, toI420(pixels), 1);
  });

  it('gives runs of flat colour what it gives any other pixels', async () => {
    const holds = (runs, settings, matte) => {
      const width = runs.reduce((sum, length) => sum + length);
      const { data: colors, ...layout } = noise({ ...settings, width, height: 4 });
      // Each row takes its colour from the first pixel of the run.
      const starts = runs.flatMap((length, at) =>
        Array(length).fill(runs.slice(0, at).reduce((sum, each) => sum + each, 0)),
      );
      const data = colors.map(
        (_, at) => colors[(Math.floor(at / 4 / width) * width + starts[(at >> 2) % width]) * 4 + (at % 4)],
      );
      const pixels = { ...layout, data };
      expectClose(toI420(pixels, matte), reference(pixels, matte).map(Math.round), 1);
    };
    const runs = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 6 });
    await fc.assert(fc.property(runs, pictures, mattes, holds), { seed: 420, numRuns: 60 });
  });

  it('gives every grey its exact luma, and no colour', () => {
    const data = Uint8Array.from({ length: 256 * 2 * 4 }, (_, at) => (at % 4 === 3 ? 255 : at >> 2));
    const bytes = toI420({ data, width: 256, height: 2, bottomUp: false, premultiplied: false });
    expect([bytes[0], bytes[128], bytes[255]]).to.deep.equal([16, 126, 235]);
    expect(new Set(bytes.subarray(512))).to.deep.equal(new Set([128]));
  });
});
