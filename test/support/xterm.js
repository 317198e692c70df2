import { expect } from '@open-wc/testing';
import { Terminal } from '@xterm/headless';
import { GlyphGrid } from 'renderwright/ascii-canvas';

const SIXTEEN =
  '000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff';
const levels = [0, 1, 2, 3, 4, 5].map((step) => step && 55 + step * 40);
const PALETTE = [
  ...SIXTEEN.split(' ').map((hex) => parseInt(hex, 16)),
  ...levels.flatMap((red) => levels.flatMap((green) => levels.map((blue) => red * 65_536 + green * 256 + blue))),
  ...Array.from({ length: 24 }, (_, step) => (8 + step * 10) * 65_793),
];

function lookOf(cell) {
  const color = (layer, unset) => {
    if (cell[`is${layer}Default`]()) return unset;
    return cell[`is${layer}RGB`]() ? cell[`get${layer}Color`]() : PALETTE[cell[`get${layer}Color`]()];
  };
  const styles = {
    BOLD: cell.isBold(),
    ITALIC: cell.isItalic(),
    UNDERLINE: cell.isUnderline(),
    STRIKE: cell.isStrikethrough(),
  };
  return {
    glyph: cell.getWidth() === 0 ? '' : cell.getChars() || ' ',
    fg: color('Fg', GlyphGrid.CURRENT_COLOR),
    bg: color('Bg', GlyphGrid.TRANSPARENT),
    flags: Object.entries(styles).reduce((flags, [name, isOn]) => flags | (isOn ? GlyphGrid[name] : 0), 0),
  };
}

/** The colour and weight of a space do not show. */
const seen = ({ glyph, fg, bg, flags }) =>
  (glyph === ' ' && flags < GlyphGrid.UNDERLINE ? [glyph, bg] : [glyph, fg, bg, flags]).join();

/** Plays `text` on a larger xterm.js screen, which must hold the grid's cells and nothing else. */
export async function expectSameAsXterm(grid, text) {
  const [cols, rows] = [grid.cols + 100, grid.rows + 50];
  const terminal = new Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(text, resolve));
  const blank = new GlyphGrid(1, 1).get(0, 0);
  for (let y = 0; y <= grid.rows; y++) {
    const line = terminal.buffer.active.getLine(y);
    const row = (cellAt) => Array.from({ length: grid.cols + 1 }, (_, x) => seen(cellAt(x)));
    expect(
      row((x) => grid.get(x, y) ?? blank),
      `row ${y}`,
    ).to.eql(row((x) => lookOf(line.getCell(x))));
  }
  terminal.dispose();
}
