import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';

export default { title: 'ASCII canvas', component: 'rw-ascii-canvas' };

const BANNER = `╭─────────────────────────╮
│ Select me, and copy me. │
│ Wide too: 日本語 🔥     │
╰─────────────────────────╯`;

export const OwnText = {
  render: () => html`<rw-ascii-canvas style="font-size: 24px; color: #ffb040">${BANNER}</rw-ascii-canvas>`,
};

export const Picture = {
  args: { cols: 110, glyphs: 'ascii', colors: 'foreground', vintage: false },
  argTypes: {
    cols: { control: { type: 'range', min: 20, max: 240 } },
    glyphs: { control: 'select', options: ['ascii', 'blocks', 'braille', 'ascii blocks', ' .:-=+*#%@'] },
    colors: { control: 'inline-radio', options: ['mono', 'foreground', 'full'] },
  },
  render: ({ cols, glyphs, colors, vintage }) => html`
    <rw-ascii-canvas src="/examples/assets/harbour.svg" alt="A harbour" cols=${cols} glyphs=${glyphs} colors=${colors}>
      <rw-pass name="vintage" ?disabled=${!vintage}></rw-pass>
    </rw-ascii-canvas>`,
};

export const Viewport = {
  render: () => html`
    <rw-viewport id="keeper" src="/examples/episode/keeper.glb" alt="A lighthouse keeper" autoplay camera-controls
      style="width: 320px"></rw-viewport>
    <rw-ascii-canvas for="keeper" cols="100" alt="The same keeper, in letters"></rw-ascii-canvas>`,
};

function buildHall(element) {
  if (!element) return;
  // The element is in the page, with its attributes, once this render has ended.
  queueMicrotask(() => {
    const { grid } = element;
    const { OPAQUE, UNLIT } = grid.constructor;
    grid.fill(0, 0, grid.cols, grid.rows, '·', 0xa09888, 0x484440);
    for (let y = 3; y < 20; y += 5) for (let x = 4; x < 40; x += 6) grid.put(x, y, '#', 0x504840, 0xb0a898, OPAQUE);
    grid.print(0, grid.rows - 1, ' Move the pointer'.padEnd(grid.cols), 0xffffff, 0x202848, { flags: UNLIT });
  });
}

function carryTorch({ cell, currentTarget }) {
  if (cell) currentTarget.querySelector('rw-pool').position = [cell.x, cell.y];
}

export const Light = {
  args: { ambient: '#303858', torch: '#ffb040', range: 14 },
  argTypes: {
    ambient: { control: 'color' },
    torch: { control: 'color' },
    range: { control: { type: 'range', min: 2, max: 40 } },
  },
  render: ({ ambient, torch, range }) => html`
    <rw-ascii-canvas cols="40" rows="22" ambient=${ambient} style="line-height: 18px; letter-spacing: calc(18px - 1ch)"
      ${ref(buildHall)} @pointermove=${carryTorch}>
      <rw-pool position="13 10" color=${torch} range=${range} energy="2"></rw-pool>
      <rw-pool position="85% 25%" color="#3080ff" range="10" energy="2"></rw-pool>
    </rw-ascii-canvas>`,
};

export const MissingFile = {
  render: () => html`<rw-ascii-canvas src="/examples/no-such-art.ans" cols="60" rows="10"></rw-ascii-canvas>`,
};
