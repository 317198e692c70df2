import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { GlyphGrid, gridToText } from 'renderwright/ascii-canvas';

const { OPAQUE, TRANSPARENT, CURRENT_COLOR } = GlyphGrid;
const linesOf = (grid) => gridToText(grid).split('\n');
const rowOf = (grid, y = 0) => Array.from({ length: grid.cols }, (_, x) => grid.get(x, y).glyph);

function printed(cols, rows, text, options, x = 0) {
  const grid = new GlyphGrid(cols, rows);
  const count = grid.print(x, 0, text, undefined, undefined, options);
  return linesOf(grid).slice(0, count);
}

describe('GlyphGrid', () => {
  it('holds a glyph and two colours in its arrays, and keeps what is left out', () => {
    const grid = new GlyphGrid(3, 2);
    grid.put(1, 1, '@', 0xffcc00, 'rebeccapurple', OPAQUE);
    expect([grid.glyphs[4], grid.fg[4], grid.bg[4]]).to.eql([64, 0xffcc00, 0x663399]);
    grid.put(1, 1, 'x');
    grid.put(1, 1, undefined, '#0f0');
    expect(grid.get(1, 1)).to.eql({ glyph: 'x', fg: 0x00ff00, bg: 0x663399, flags: OPAQUE });
    grid.clear();
    expect(grid.get(1, 1)).to.eql({ glyph: ' ', fg: CURRENT_COLOR, bg: TRANSPARENT, flags: 0 });
  });

  it('clips every write, and never spills into the next row', () => {
    const grid = new GlyphGrid(4, 3);
    for (const [x, y] of [
      [-1, 1],
      [4, 0],
      [0, 3],
      [NaN, 0],
      [-0.5, 0],
      [Infinity, 1],
    ])
      grid.put(x, y, '#');
    grid.print(2, 0, 'abcdef');
    grid.print(-2, 1, 'abc');
    grid.fill(3, 2, 1e9, 1e9, '+');
    expect(linesOf(grid)).to.eql(['  ab', 'c', '   +']);
    expect(grid.get(4, 0)).to.equal(undefined);
  });

  it('refuses wrong values in words, and writes nothing', () => {
    const grid = new GlyphGrid(2, 1);
    expect(() => grid.put(0, 0, 'a', 'bleu')).to.throw(/fg must be a CSS colour/);
    expect(() => grid.put(0, 0, 'a', 0, -1)).to.throw(/bg must be/);
    expect(() => grid.put(0, 0, 'ab')).to.throw(/print\(\)/);
    expect(gridToText(grid)).to.equal('');
    expect(() => new GlyphGrid(0, 5)).to.throw(/cols must be a whole number/);
    expect(() => new GlyphGrid(4000, 4000)).to.throw(/4,194,304/);
  });

  it('wraps between words, within a long word, and between ideographs', () => {
    expect(printed(20, 5, 'the quick  brown fox', { width: 9 })).to.eql(['the quick', 'brown fox']);
    expect(printed(20, 5, 'a incomprehensible', { width: 9 })).to.eql(['a', 'incompreh', 'ensible']);
    expect(printed(20, 5, 'a 日本語です', { width: 7 })).to.eql(['a 日本', '語です']);
    expect(printed(20, 5, 'one\r\n\r\n  two\tx')).to.eql(['one', '', '  two   x']);
  });

  it('aligns each line in its box', () => {
    expect(printed(9, 2, 'abc\n日本', { width: 6, align: 'right' }, 1)).to.eql(['    abc', '   日本']);
    expect(printed(9, 1, 'abc', { align: 'center' })).to.eql(['   abc']);
  });

  it('gives a wide glyph two cells, and clears both when either is overwritten', () => {
    const grid = new GlyphGrid(7, 1);
    grid.print(0, 0, '日🔥本語');
    expect(rowOf(grid)).to.eql(['日', '', '🔥', '', '本', '', ' ']);
    grid.put(0, 0, 'a');
    grid.put(3, 0, '字');
    expect(rowOf(grid)).to.eql(['a', ' ', ' ', '字', '', ' ', ' ']);
  });

  it('never leaves half of a wide glyph, whatever is done to it', async () => {
    const place = fc.integer({ min: -2, max: 8 });
    const step = fc.tuple(fc.nat(4), place, place, fc.constantFrom('a', '日', '👩‍🚀', ' '));
    const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const grid = new GlyphGrid(7, 1);
      for (const [kind, x, other, glyph] of steps) {
        if (kind === 0) grid.put(x, 0, glyph);
        if (kind === 1) grid.print(x, 0, `${glyph}日b`);
        if (kind === 2) grid.fill(x, 0, other, 1, glyph);
        if (kind === 3) grid.blit(grid, x, 0, { x: other, width: 3 });
        if (kind === 4) grid.resize(Math.max(1, x), 1);
        const row = rowOf(grid);
        expect(row.map((each) => each === '')).to.eql(row.map((_, at) => ['日', '👩‍🚀'].includes(row[at - 1])));
        expect(['日', '👩‍🚀']).not.to.include(row.at(-1));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('keeps marks with their letter, and gives one glyph for an accent joined or apart', () => {
    const grid = new GlyphGrid(9, 1);
    grid.print(0, 0, 'e\u0301\u00e9q\u0307\u200b🇳🇴❤️');
    expect(rowOf(grid)).to.eql(['é', 'é', 'q\u0307', '🇳🇴', '', '❤️', '', ' ', ' ']);
    expect(grid.glyphs[0]).to.equal(0xe9);
  });

  it('forgets clusters that it no longer shows, and keeps the rest', () => {
    const grid = new GlyphGrid(2, 1);
    grid.put(0, 0, 'x\u0301');
    for (let at = 0; at < 10_000; at++)
      grid.put(1, 0, String.fromCharCode(113, 0x310 + (at % 50), 0x310 + ((at / 50) % 50), 0x300 + at / 2500));
    expect(grid.clusters.length).to.be.below(5000);
    expect(grid.get(0, 0).glyph).to.equal('x\u0301');
  });

  it('blits with transparency', () => {
    const under = new GlyphGrid(4, 1);
    under.print(0, 0, 'abcd', 0xffffff, 0x0000c8);
    const top = new GlyphGrid(4, 1);
    top.put(1, 0, 'q\u0307', 0xff0000);
    top.put(2, 0, ' ', undefined, 0x00ff00);
    top.put(3, 0, ' ', undefined, 'rgb(0 0 0 / 0.5)');
    under.blit(top);
    expect(rowOf(under)).to.eql(['a', 'q\u0307', ' ', 'd']);
    expect([...under.bg]).to.eql([0x0000c8, 0x0000c8, 0x00ff00, 0x000064]);
    expect([under.fg[1], under.fg[3]]).to.eql([0xff0000, 0x7f7f7f]);
  });

  it('is filled in a worker and transferred', async () => {
    const worker = new Worker('/packages/ascii-canvas/src/grid/game.fixture.js', { type: 'module' });
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    );
    worker.terminate();
    const grid = GlyphGrid.from(data);
    expect(grid.glyphs).to.equal(data.glyphs);
    expect(gridToText(grid)).to.equal('hi 👩‍🚀');
    expect(grid.get(0, 0).fg).to.equal(0xff6347);
  });

  it('says so when its arrays were transferred away', () => {
    const grid = new GlyphGrid(2, 2);
    structuredClone(grid, { transfer: [grid.buffer] });
    expect(() => GlyphGrid.from(grid)).to.throw(/transferred away/);
  });
});
