import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { setWorkerFolder, definePass, GlyphGrid } from 'renderwright/ascii-canvas';
import { onCoreState, sharedGpu } from 'renderwright/core';
import {
  asciiCanvas,
  colorOfCell,
  decoded,
  painted,
  removeAll,
  until,
  untilShown,
} from '../../../../test/support/ascii.js';
import { expectClose, largestDifference, pixelAt, shownBy } from '../../../../test/support/pixels.js';

const RENDERERS = ['software', 'webgl'];

const color = fc.oneof(
  { arbitrary: fc.nat(0xffffff).map((seed) => Math.imul(seed, 0x9e3779b1) >>> 8), weight: 6 },
  fc.constantFrom('transparent', 'currentColor', 'rgb(200 40 90 / 0.4)'),
);
const glyph = fc.constantFrom(...'@g.W#_ █▓▀╬╭⣷é日🔥', 'q\u0307');
const write = fc.tuple(fc.nat(11), fc.nat(5), glyph, color, color, fc.constantFrom(0, 0, 0, 1, 2, 4, 8, 48));
const writes = fc.array(write, { maxLength: 80, size: 'max' });

describe('The two renderers', () => {
  afterEach(removeAll);

  it('agree within one level on random grids, sizes and light', async () => {
    const [software, webgl] = RENDERERS.map((renderer) => asciiCanvas('hidden', { renderer }));
    const size = fc.record({ width: fc.integer({ min: 5, max: 260 }), height: fc.integer({ min: 3, max: 200 }) });
    const look = fc.record({
      fit: fc.constantFrom('contain', 'cover', 'fill'),
      ambient: fc.constantFrom(undefined, '#c08040'),
    });
    const property = fc.property(writes, size, look, fc.boolean(), async (cells, asked, settings, isClear) => {
      const grid = new GlyphGrid(12, 6);
      for (const cell of cells) grid.put(...cell);
      const [ours, theirs] = await Promise.all(
        [software, webgl].map((element) => {
          element.style.background = isClear ? 'none' : '#123';
          return Object.assign(element, { grid }, settings).snapshot(asked);
        }),
      );
      // Straight alpha magnifies a difference in a nearly clear pixel, where nobody can see it.
      const seen = ({ data }) => data.map((value, at) => (at % 4 === 3 ? value : (value * data[at | 3]) / 255));
      expect(largestDifference(seen(ours), seen(theirs))).to.be.at.most(1);
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
    expect([software.activeRenderer, webgl.activeRenderer]).to.eql(RENDERERS);
  });

  for (const folder of [undefined, null]) {
    it(`keep the screen right while only changed cells are written ${folder === null ? 'here' : 'in the worker'}`, async () => {
      setWorkerFolder(folder);
      const element = asciiCanvas('cols="12" rows="6" renderer="software"');
      const reference = asciiCanvas('hidden renderer="webgl"', { grid: element.grid });
      for (const cells of await fc.sample(writes, { seed: 5, numRuns: 8 })) {
        for (const cell of cells.slice(0, cells.length % 2 ? 3 : 80)) element.grid.put(...cell);
        await element.present();
        await untilShown(element, await reference.snapshot(), 1);
      }
      expect('worker' in element.stats.stages).to.equal(folder !== null);
      setWorkerFolder(undefined);
    });
  }

  for (const renderer of RENDERERS) {
    describe(renderer, () => {
      it('mixes the two colours by the share of the cell that is covered', async () => {
        const element = asciiCanvas('cols="4" rows="1"', { renderer, style: 'color: #0f0; background: #00f' });
        element.grid.print(0, 0, '█▒ ', 0xc86400, 0x0064c8);
        element.grid.put(3, 0, '▀');
        const image = await element.snapshot();
        expect([image.width, image.height]).to.eql([40, 20]);
        expectClose(
          [0, 1, 2].flatMap((x) => colorOfCell(image, x, 0)),
          [200, 100, 0, 255, 100, 100, 100, 255, 0, 100, 200, 255],
        );
        expect([pixelAt(image, 35, 9), pixelAt(image, 35, 10)]).to.eql([
          [0, 255, 0, 255],
          [0, 0, 255, 255],
        ]);
        expect(largestDifference(await decoded(await element.toBlob()), image)).to.equal(0);
      });

      it('shows a method on the next frame, and a direct write at present()', async () => {
        const element = asciiCanvas('cols="2" rows="1"', { renderer });
        await element.present();
        const { grid } = element;
        for (const level of [100, 200]) {
          grid.put(0, 0, ' ', 0, level << 16);
          await until(() => colorOfCell(shownBy(element), 0, 0)[0] === level);
        }
        grid.bg[1] = 0x00ff00;
        await element.present();
        await until(() => colorOfCell(shownBy(element), 1, 0)[1] === 255);
        expect(grid.bg.length, 'not detached').to.equal(2);
      });

      it('draws more than 16,384 cells', async () => {
        const element = asciiCanvas('hidden cols="260" rows="70"', { renderer });
        element.grid.bg.forEach((_, at, bg) => (bg[at] = at));
        const { data } = await element.snapshot({ width: 260, height: 140 });
        expect([...data.slice(-4)]).to.eql([0, 18_199 >> 8, 18_199 & 255, 255]);
      });

      it('runs passes over the cells, on screen too', async () => {
        definePass({ name: 'swap', glsl: 'vec4 shade(vec4 color, vec2 uv) { return color.bgra; }' });
        const element = asciiCanvas('cols="1" rows="2"', { renderer, inside: '<rw-pass name="swap"></rw-pass>' });
        element.grid.put(0, 0, '█', 0xff8000);
        await element.present();
        const image = await element.snapshot();
        expect([colorOfCell(image, 0, 0), colorOfCell(image, 0, 1)]).to.eql([
          [0, 128, 255, 255],
          [0, 0, 0, 255],
        ]);
        await untilShown(element, image);
        element.firstChild.remove();
        await until(() => colorOfCell(shownBy(element), 0, 0)[0] === 255);
      });

      it('has the same picture after the context is lost', async () => {
        const element = asciiCanvas('', { renderer, inside: 'back again' });
        const before = await element.snapshot();
        const isBack = new Promise((resolve) => onCoreState((state) => state === 'ready' && resolve()));
        (await sharedGpu()).gl.getExtension('WEBGL_lose_context').loseContext();
        await isBack;
        expect(largestDifference(await element.snapshot(), before)).to.equal(0);
        await untilShown(element, before);
      });
    });
  }

  it('draws again after it leaves the page and comes back', async () => {
    const element = asciiCanvas('renderer="software"', { inside: 'one' });
    await element.present();
    element.remove();
    await element.snapshot();
    element.grid.print(0, 0, 'two');
    document.body.append(element);
    await untilShown(element, await element.snapshot());
  });

  it('carries on here when the worker cannot be fetched', async () => {
    setWorkerFolder('/no-such-folder');
    const element = asciiCanvas('renderer="software"', { inside: 'still here' });
    await element.present();
    setWorkerFolder(undefined);
    expect(element.stats.stages).not.to.have.property('worker');
    await untilShown(element, await element.snapshot());
  });

  it('shows all of a grid in a frame with fewer pixels than cells', async () => {
    const element = asciiCanvas('hidden cols="200" rows="100"');
    element.grid.fill(100, 50, 100, 50, ' ', 0, 0xff0000);
    const image = await element.snapshot({ width: 20, height: 20 });
    expect([pixelAt(image, 9, 9)[0], pixelAt(image, 10, 10)[0], pixelAt(image, 19, 19)[0]]).to.eql([0, 255, 255]);
  });
});

describe('Tile sheets', () => {
  afterEach(removeAll);

  for (const key of ['transparent', 'black', 'magenta']) {
    it(`are read with a ${key} background, and tinted`, async () => {
      const tileset = await painted(64, 96, (context) => {
        context.fillStyle = key;
        context.fillRect(0, 0, 64, 96);
        context.fillStyle = 'white';
        context.fillRect(4, 24, 1, 2); // "A" is tile 65.
        context.fillRect(7, 5, 1, 1); // "☺" is tile 1.
      });
      const element = asciiCanvas('cols="2" rows="1"', { tileset });
      element.grid.print(0, 0, 'A☺', 0xff0000, 0x0000ff);
      const { data, width, height } = await element.snapshot();
      expect([width, height]).to.eql([8, 6]);
      const where = (pixels, channel) =>
        [...pixels.keys()].filter((at) => at % 4 === channel && pixels[at]).map((at) => at >> 2);
      expect(where(data, 0)).to.eql([0, 8, 47]);
      expect(where(data, 2).length).to.equal(45);
      expect(where((await element.snapshot({ width: 24, height: 18 })).data, 0).length, 'hard edges at 3×').to.equal(
        27,
      );
    });
  }

  it('names the fault in one of the wrong size, and recovers', async () => {
    const element = asciiCanvas('', { tileset: await painted(100, 96, () => {}) });
    await until(() => element.error);
    expect(element.error.message).to.match(/100×96, which does not divide into 16×16/);
    element.tileset = undefined;
    expect(element.error).to.equal(null);
  });
});
