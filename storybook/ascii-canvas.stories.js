import { html } from 'lit';
import { HARBOUR, KEEPER } from './support/files.js';
import { attributes, script } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'ASCII canvas',
  ...aboutElement('rw-ascii-canvas', { first: ['src', 'glyphs', 'colors'], ranges: { cols: [20, 240, 1] } }),
  render: (args) => html`<rw-ascii-canvas ${attributes(args)} style="font-weight: bold"></rw-ascii-canvas>`,
};

const glyphs = { control: 'select', options: ['ascii', 'blocks', 'braille', 'ascii blocks', ' .:-=+*#%@'] };

export const Picture = {
  args: { src: HARBOUR, alt: 'A harbour at sunset', cols: 110, glyphs: 'ascii', colors: 'foreground' },
  argTypes: { glyphs },
};

/** It shows any other picture, which may be hidden, and takes passes of its own. */
export const Viewport = {
  args: { alt: 'A lighthouse keeper, in letters', cols: 100, glyphs: 'ascii', colors: 'foreground' },
  argTypes: { glyphs },
  render: (args) => html`
    <rw-viewport id="keeper" hidden src=${KEEPER} autoplay animation-name="Wave" ambient="0.6"></rw-viewport>
    <rw-ascii-canvas for="keeper" ${attributes(args)}><rw-pass name="bloom" threshold="0.2"></rw-pass></rw-ascii-canvas>`,
};

/** A program writes the grid. Pools light it, and walls cast shadows. */
export const Light = {
  args: { cols: 40, rows: 22, ambient: '#303858' },
  render: (args) => html`
    <rw-ascii-canvas id="hall" ${attributes(args)} style="line-height: 18px; letter-spacing: calc(18px - 1ch)">
      <rw-pool position="13 10" color="#ffb040" range="14" energy="2"></rw-pool>
      <rw-pool position="85% 25%" color="#3080ff" range="10" energy="2"></rw-pool>
    </rw-ascii-canvas>
    ${script(`
  import { GlyphGrid } from '/dist/cdn/renderwright.js';

  const hall = document.querySelector('#hall');
  const { grid } = hall;
  grid.fill(0, 0, grid.cols, grid.rows, '·', 0xa09888, 0x484440);
  for (let y = 3; y < 20; y += 5) {
    for (let x = 4; x < 40; x += 6) grid.put(x, y, '#', 0x504840, 0xb0a898, GlyphGrid.OPAQUE);
  }
  grid.print(0, 21, ' Move the pointer'.padEnd(40), 'white', 0x202848, { flags: GlyphGrid.UNLIT });

  hall.onpointermove = ({ cell }) => {
    if (cell) hall.querySelector('rw-pool').position = [cell.x, cell.y];
  };`)}`,
};

/** The tag's own text fills the grid, and is still text to select. */
export const OwnText = {
  render: (args) => html`<rw-ascii-canvas ${attributes(args)} style="font-size: 24px; color: #ffb040">
  ╭─────────────────────────╮
  │ Select me, and copy me. │
  │ Wide too: 日本語        │
  ╰─────────────────────────╯
</rw-ascii-canvas>`,
};

export const MissingFile = { tags: ['failing'], args: { src: '/examples/no-such-art.ans', cols: 60, rows: 10 } };
