import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { GlyphGrid, gridToAnsi } from 'renderwright/ascii-canvas';
import { asciiCanvas, colorOfCell, removeAll } from '../../../../test/support/ascii.js';
import { largestDifference } from '../../../../test/support/pixels.js';
import { expectSameAsXterm } from '../../../../test/support/xterm.js';

const MARKUP = `</pre><script>alert("&amp;")</script><a b='c'>]]>`;
const parse = (text, type) => new DOMParser().parseFromString(text, type);

describe('Exports', () => {
  afterEach(removeAll);

  it('keep markup in cells, and in the name of a font, as text', () => {
    const element = asciiCanvas('cols="60" rows="2"', { style: `font-family: '"><b>', monospace` });
    element.grid.print(0, 1, MARKUP, 0xff0000);
    const { body } = parse(element.toHtml(), 'text/html');
    expect([...body.querySelectorAll('*')].map(({ localName }) => localName)).to.eql(['pre', 'span']);
    expect(body.textContent).to.equal(`\n${MARKUP}`);
    expect(body.querySelector('span').style.color).to.equal('rgb(255, 0, 0)');
    const svg = parse(element.toSvg(), 'image/svg+xml');
    expect(new Set([...svg.querySelectorAll('*')].map(({ localName }) => localName))).to.eql(
      new Set(['svg', 'rect', 'text', 'tspan']),
    );
    expect(svg.querySelector('text').textContent).to.equal(MARKUP);
  });

  it('let no control byte out of a cell, whatever is written into the arrays', async () => {
    const element = asciiCanvas();
    const code = fc.oneof(
      fc.nat(0xa0),
      fc.nat(2 ** 32 - 1),
      fc.constantFrom(27, 0x9b, 0x202e, 0x2028, 0xd800, 0xffff, 0x110000, 0x110001),
    );
    const property = fc.property(
      fc.uint32Array({ minLength: 12, maxLength: 12 }),
      fc.array(code, { minLength: 12, maxLength: 12 }),
      (fg, codes) => {
        element.grid = { ...new GlyphGrid(12, 1), fg, glyphs: Uint32Array.from(codes), clusters: ['a\x1b[2J\x07'] };
        const withoutOurs = element
          .toAnsi()
          .split('\x1b')
          .map((part, index) => (index ? /^\[[\d;]+m(.*)$/su.exec(part)[1] : part));
        for (const text of [withoutOurs.join(''), element.toText(), element.toHtml()])
          expect(text).not.to.match(/[\p{Cc}\p{Cs}\u202e\u2028]/u);
        expect(parse(element.toSvg(), 'image/svg+xml').querySelector('parsererror')).to.equal(null);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 100 });
  });

  it('give ANSI that xterm.js shows as the same cells', async () => {
    const grid = new GlyphGrid(9, 3);
    grid.print(0, 0, 'é日 <', 0x102030, 0xf0e0d0, { flags: GlyphGrid.BOLD | GlyphGrid.UNDERLINE });
    grid.print(2, 2, 'plain');
    grid.put(8, 2, ' ', undefined, 0xff);
    await expectSameAsXterm(grid, gridToAnsi(grid));
  });

  it('show the light', () => {
    const element = asciiCanvas('cols="1" rows="1" ambient="red"');
    element.grid.put(0, 0, '@', 0xffffff);
    expect(element.toAnsi()).to.equal('\x1b[38;2;255;0;0m@\x1b[0m');
  });

  it('give an SVG that looks like the picture', async () => {
    const element = asciiCanvas('cols="5" rows="2"', { style: 'background: #123' });
    element.grid.print(0, 0, '╔═▒▟', 0xffcc00, 0x400000);
    element.grid.print(0, 1, '║⣿ █', 0x00ccff);
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(element.toSvg())}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const drawn = context.getImageData(0, 0, image.width, image.height);
    expect(colorOfCell(drawn, 3, 1)).to.eql([0, 204, 255, 255]);
    expect(largestDifference(drawn, await element.snapshot())).to.be.at.most(2);
  });
});
