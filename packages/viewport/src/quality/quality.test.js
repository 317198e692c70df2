import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { definePass } from 'renderwright/core';
import { glbOf } from '../../../../test/support/gltf.js';
import { until } from '../../../../test/support/page.js';
import { expectClose } from '../../../../test/support/pixels.js';
import { nextPicture, viewportOf } from '../../../../test/support/viewport.js';
import { Governor } from './governor.js';

/** Runs a governor on a made-up device, whose frames take `costOf(scale, time)` but no less than the display's. */
function simulate(costOf, { seconds = 120, displayMs = 1000 / 60 } = {}) {
  const governor = new Governor();
  governor.idle(displayMs);
  const frames = [];
  for (let time = 0; time < seconds * 1000; time += frames.at(-1).cost) {
    frames.push({ time, scale: governor.scale, cost: Math.max(displayMs, costOf(governor.scale, time)) });
    governor.frame(frames.at(-1).cost);
  }
  return frames;
}

describe('The governor of quality="smooth"', () => {
  it("reaches the display's rate, from 50 a second too, keeps most of the pixels that allows, and does not hunt", async () => {
    const property = fc.property(
      fc.double({ min: 20, max: 200, noNaN: true }),
      fc.constantFrom(60, 120),
      (fullMs, hertz) => {
        const displayMs = 1000 / hertz;
        fc.pre(fullMs / 16 + 1 < displayMs);
        const settled = simulate((scale) => 1 + fullMs * scale ** 2, { displayMs }).filter(({ time }) => time > 8000);
        const late = settled.filter(({ cost }) => cost > displayMs * 1.09);
        expect(late.length / settled.length).to.be.below(0.02);
        expect(settled.at(-1).scale).to.be.above(0.7 * Math.sqrt((displayMs - 1) / fullMs));
        expect(settled.filter(({ scale }, at) => at > 0 && scale !== settled[at - 1].scale).length).to.be.at.most(6);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30, examples: [[19, 60]] });
  });

  it('takes no notice of a stall, and comes back when the load has passed', () => {
    expect(simulate((_, time) => (time % 5000 < 17 ? 400 : 10)).every(({ scale }) => scale === 1)).to.equal(true);
    expect(simulate((scale, time) => (time < 5000 ? 60 : 10) * scale ** 2).at(-1).scale).to.equal(1);
  });

  it('goes below half of each side only where that makes motion fluid', () => {
    const scalesAt = (baseMs) =>
      simulate((scale) => baseMs + 160 * scale ** 2).flatMap(({ time, scale }) => (time > 15_000 ? scale : []));
    expect([15, 70].map((baseMs) => [...new Set(scalesAt(baseMs))])).to.eql([[0.25], [0.5]]);
  });

  it('stays sharp where fewer pixels do not help', () => {
    expect(simulate(() => 1000 / 30).filter(({ time, scale }) => time > 8000 && scale < 1)).to.have.length(0);
  });
});

describe('quality', () => {
  const moving = glbOf((gltf) => gltf.clip('turn', gltf.shape(), 'translation', [0, 1], [0, 0, 0, 0.1, 0, 0]));

  /** Makes each frame on the screen take 120 ms at full size, and less in step with its pixels. */
  const burden = (viewport) =>
    viewport.onFrame((_, { width, exact }) => {
      const end = performance.now() + (exact ? 0 : 120 * (width / 64) ** 2);
      while (performance.now() < end);
    });

  it('rich keeps every pixel, and says when frames stay slow', async () => {
    const viewport = await viewportOf(moving, 'autoplay');
    burden(viewport);
    const { detail } = await new Promise((resolve) => viewport.addEventListener('slow-frames', resolve));
    expect(detail.fps).to.be.below(24);
    expect(viewport.stats.width).to.equal(64);
  });

  it('smooth draws fewer while it moves, never in a snapshot, and sharpens at rest', async () => {
    const viewport = await viewportOf(moving, 'autoplay quality="smooth"');
    const before = await viewport.snapshot({ time: 0.5 });
    burden(viewport);
    await until(() => viewport.stats.width < 64);
    expectClose(await viewport.snapshot({ time: 0.5 }), before, 0);
    viewport.pause();
    await until(() => viewport.stats.width === 64);
  });

  it('smooth refines at full size, when a pass asks for frame after frame of a still picture', async () => {
    const widths = [];
    definePass({
      name: 'refining',
      render({ frame, input }) {
        frame.blit(input, frame.target);
        if (widths.push(frame.width) < 28) frame.requestRedraw();
      },
    });
    const viewport = await viewportOf(moving, 'quality="smooth"');
    burden(viewport);
    viewport.innerHTML = '<rw-pass name="refining"></rw-pass>';
    await until(() => widths.length >= 28);
    expect(new Set(widths)).to.deep.equal(new Set([64]));
  });

  it('balanced holds the screen to the pixels of 720p', async () => {
    const viewport = await viewportOf(undefined, 'quality="balanced" antialias="none"');
    Object.assign(viewport.style, { width: '1920px', height: '1080px' });
    await until(() => viewport.stats.width > 64);
    await nextPicture(viewport);
    expect(viewport.stats).to.include({ width: 1280, height: 720 });
  });
});
