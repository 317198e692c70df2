import { expect } from '@open-wc/testing';
import { expectClose, pixelAt } from '../../../../test/support/pixels.js';
import { flat, paint, through } from '../../../../test/support/sources.js';

const SIZE = 128;

/** Soft bands whose edges run at `angle`, measured from the x axis with y down. */
const bands = (angle) =>
  paint(SIZE, SIZE, (x, y) => Array(3).fill(140 + 30 * Math.sin((y * Math.cos(angle) - x * Math.sin(angle)) / 8)));

/** The way that the brush marks run, from the structure tensor of what the relief adds. */
async function strokeAngle(image) {
  const [smooth, marked] = await Promise.all(
    [0, 2].map((relief) => through(image, [{ pass: 'oil-paint', params: { relief, brush: 16 } }])),
  );
  const mark = (x, y) => pixelAt(marked, x, y)[0] - pixelAt(smooth, x, y)[0];
  let [along, across] = [0, 0];
  for (let y = 16; y < SIZE - 16; y++) {
    for (let x = 16; x < SIZE - 16; x++) {
      // Scharr's weights: plain differences lean towards the diagonals on marks this fine.
      const scharr = (difference) => 3 * difference(-1) + 10 * difference(0) + 3 * difference(1);
      const dx = scharr((side) => mark(x + 1, y + side) - mark(x - 1, y + side));
      const dy = scharr((side) => mark(x + side, y + 1) - mark(x + side, y - 1));
      along += dy * dy - dx * dx;
      across -= 2 * dx * dy;
    }
  }
  return Math.atan2(across, along) / 2;
}

describe('oil-paint', () => {
  it("lays its strokes along the picture's edges", async () => {
    for (const angle of [0, 0.6, -1.1]) expect(await strokeAngle(bands(angle))).to.be.closeTo(angle, 0.15);
  });

  it('holds still on a still picture', async () => {
    expectClose(
      await through(bands(1), ['oil-paint'], { time: 0 }),
      await through(bands(1), ['oil-paint'], { time: 9, index: 270 }),
      0,
    );
  });

  it('keeps a colour and its alpha, and an edge where it is', async () => {
    const smooth = [{ pass: 'oil-paint', params: { relief: 0 } }];
    expectClose(await through(flat([200, 120, 40, 128]), smooth), flat([200, 120, 40, 128]), 4);
    const picture = await through(
      paint(SIZE, SIZE, (x) => (x < 64 ? [200, 0, 0] : [0, 0, 200])),
      smooth,
    );
    for (let y = 0; y < SIZE; y += 8) {
      expectClose(pixelAt(picture, 52, y), [200, 0, 0, 255], 12);
      expectClose(pixelAt(picture, 76, y), [0, 0, 200, 255], 12);
    }
  });
});
