import { GlyphGrid } from '../without-dom.js';

const grid = new GlyphGrid(6, 1);
grid.print(0, 0, 'hi 👩‍🚀', 'tomato');
postMessage(grid, [grid.buffer]);
