import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { gunzipSync } from 'fflate';
import { CP437, GlyphGrid, gridToText, loadTextArt } from 'renderwright/ascii-canvas';
import { asciiCanvas, decoded, removeAll } from '../../../../test/support/ascii.js';
import { largestDifference } from '../../../../test/support/pixels.js';
import { expectSameAsXterm } from '../../../../test/support/xterm.js';

const { paths } = await executeServerCommand('list-samples');
const named = (pattern) => (paths ?? []).filter((path) => path.startsWith('text-art') && pattern.test(path));
const fetched = (path) => fetch(`/samples/${path}`);

async function ansilove(payload) {
  const { png } = await executeServerCommand('ansilove', payload);
  return (await fetch(`data:image/png;base64,${png}`)).blob();
}

describe('The text-art samples', () => {
  afterEach(removeAll);
  if (!paths) it.skip('are skipped, since RW_SAMPLES is not set');

  for (const path of named(/(?<!controlcharacters)\.ans$/)) {
    it(`${path} is ansilove's picture, pixel for pixel`, async () => {
      // Its own font, as a tile sheet: every glyph in white, from a file of glyph and colour bytes.
      const bytes = Array.from({ length: 256 }, (_, code) => [code, 15]).flat();
      const tileset = await ansilove({ name: 'font.bin', bytes, args: ['-c', '16'] });
      const ours = await asciiCanvas('hidden', { src: `/samples/${path}`, tileset }).snapshot();
      const theirs = await decoded(await ansilove({ path }));
      expect([ours.width, ours.height]).to.eql([theirs.width, theirs.height]);
      expect(largestDifference(ours, theirs)).to.equal(0);
    });
  }

  for (const path of named(/controlcharacters\.ans$/)) {
    // ansilove obeys these bytes, and so stops before the last line. The file's SAUCE record says 75×6.
    it(`${path} shows the pictures that its text names`, async () => {
      const grid = await loadTextArt(`/samples/${path}`);
      expect([grid.cols, grid.rows]).to.eql([75, 6]);
      expect(gridToText(grid).match(/\S \d\d /g)).to.eql(['○ 09 ', '♪ 13 ', '○ 10 ', '→ 26 ']);
    });
  }

  for (const path of named(/\.sgr\.txt$/)) {
    it(`${path} is what xterm.js shows`, async () => {
      await expectSameAsXterm(await loadTextArt(`/samples/${path}`), await (await fetched(path)).text());
    });
  }

  for (const path of named(/\.xp$/)) {
    it(`${path} shows the topmost cell that is not magenta`, async () => {
      const grid = await loadTextArt(`/samples/${path}`);
      const bytes = gunzipSync(new Uint8Array(await (await fetched(path)).arrayBuffer()));
      const [, layers, cols, rows] = new Int32Array(bytes.buffer, 0, 4);
      expect([grid.cols, grid.rows]).to.eql([cols, rows]);
      const expected = Array.from({ length: cols * rows }, (_, at) => {
        const stack = Array.from({ length: layers }, (_, layer) => {
          const start = 16 + layer * (8 + cols * rows * 10) + ((at % cols) * rows + Math.floor(at / cols)) * 10;
          const color = (offset) =>
            bytes.subarray(start + offset, start + offset + 3).reduce((sum, byte) => sum * 256 + byte);
          return [CP437.charCodeAt(bytes[start]), color(4), color(7)];
        });
        return stack.findLast((cell) => cell[2] !== 0xff00ff) ?? [32, GlyphGrid.CURRENT_COLOR, GlyphGrid.TRANSPARENT];
      });
      expect([...grid.glyphs].map((glyph, at) => [glyph, grid.fg[at], grid.bg[at]])).to.eql(expected);
    });
  }

  for (const path of named(/magenta\.png$/)) {
    it(`${path} is drawn again by printing code page 437 with it`, async () => {
      const element = asciiCanvas('hidden cols="16" rows="16"', { tileset: `/samples/${path}` });
      [...CP437].forEach((glyph, code) => element.grid.put(code % 16, code >> 4, glyph, 0xffffff, 0xff00ff));
      expect(largestDifference(await element.snapshot(), await decoded(await (await fetched(path)).blob()))).to.equal(
        0,
      );
    });
  }
});
