import { GlyphGrid } from '/dist/cdn/ascii-canvas.js';
import { digLevel } from './level.js';

const { OPAQUE, UNLIT } = GlyphGrid;
const screen = document.querySelector('rw-ascii-canvas');
const torch = document.querySelector('#torch');
const { grid } = screen;
const MAP_ROWS = grid.rows - 2;
const GEM_COLORS = [0x40c8ff, 0xff50b0, 0x60ff90, 0xb070ff];
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
Object.assign(KEYS, { a: KEYS.ArrowLeft, d: KEYS.ArrowRight, w: KEYS.ArrowUp, s: KEYS.ArrowDown });

let seed = Number(new URLSearchParams(location.search).get('seed')) || Date.now() % 1e9;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const isAt = (x, y) => (thing) => thing.x === x && thing.y === y;

let level, hero, gems, ghouls, seen, message;

function start() {
  level = digLevel(grid.cols, MAP_ROWS, random);
  const [first, ...others] = level.rooms;
  hero = { x: first.x, y: first.y, hearts: 3 };
  gems = others.map(({ x, y }, index) => ({ x, y, color: GEM_COLORS[index % 4], range: 6.5, energy: 1.3 }));
  ghouls = others.slice(1).map(({ x, y }) => ({ x: x + 1, y }));
  seen = new Set();
  message = 'Your torch catches.';
  grid.clear();
  for (let y = 0; y < MAP_ROWS; y++) {
    for (let x = 0; x < grid.cols; x++) grid.put(x, y, ' ', undefined, undefined, level.isFloor(x, y) ? 0 : OPAQUE);
  }
  draw();
}

function draw() {
  torch.position = [hero.x, hero.y];
  screen.pools = gems;
  for (let y = 0; y < MAP_ROWS; y++) {
    for (let x = 0; x < grid.cols; x++) {
      // What light has fallen on stays on the map, in the dim ambient. Ghouls show only in the light.
      const isLit = Math.max(...screen.lightAt(x, y)) > 0.24;
      if (isLit) seen.add(`${x} ${y}`);
      if (!seen.has(`${x} ${y}`)) continue;
      const grain = (x * 7 + y * 13 + x * y) % 5;
      if (!level.isFloor(x, y)) grid.put(x, y, '#', 0x4a443e, 0x938a7e + grain * 0x040404);
      else grid.put(x, y, '··.··'[grain], 0x8c8478, 0x38342f + grain * 0x010101);
      if (isLit && ghouls.some(isAt(x, y))) grid.put(x, y, 'g', 0xe8ffd0);
    }
  }
  for (const { x, y } of gems) grid.put(x, y, '♦', 0xffffff);
  grid.put(hero.x, hero.y, hero.hearts > 0 ? '@' : '†', 0xffffff);

  const bar = grid.rows - 1;
  grid.fill(0, bar, grid.cols, 1, ' ', 0xc8cee8, 0x151a33, UNLIT);
  grid.print(1, bar, '♥'.repeat(hero.hearts), 0xff5a6e);
  grid.print(6, bar, message);
  grid.print(0, bar, `♦${gems.length} `, 0x40c8ff, undefined, { align: 'right' });
}

/** The one step that brings `from` nearer to `to`, round a corner if need be. */
function stepTowards(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = [
    [Math.sign(dx), 0],
    [0, Math.sign(dy)],
  ];
  if (Math.abs(dy) > Math.abs(dx)) steps.reverse();
  return steps.find(([x, y]) => (x || y) && level.isFloor(from.x + x, from.y + y)) ?? [0, 0];
}

function moveGhouls() {
  for (const ghoul of ghouls) {
    if (Math.hypot(ghoul.x - hero.x, ghoul.y - hero.y) > 8 || random() < 0.3) continue;
    const [dx, dy] = stepTowards(ghoul, hero);
    const next = { x: ghoul.x + dx, y: ghoul.y + dy };
    if (isAt(next.x, next.y)(hero)) {
      hero.hearts = Math.max(0, hero.hearts - 1);
      message = hero.hearts > 0 ? 'A ghoul bites you!' : 'You fall. Move to try again.';
    } else if (!ghouls.some(isAt(next.x, next.y))) Object.assign(ghoul, next);
  }
}

function takeTurn([dx, dy]) {
  if (hero.hearts === 0 || gems.length === 0) return start();
  const [x, y] = [hero.x + dx, hero.y + dy];
  message = '';
  if (ghouls.some(isAt(x, y))) {
    ghouls = ghouls.filter((ghoul) => !isAt(x, y)(ghoul));
    message = 'The ghoul flees your torch.';
  } else if (level.isFloor(x, y)) Object.assign(hero, { x, y });
  if (gems.some(isAt(hero.x, hero.y))) {
    gems = gems.filter((gem) => !isAt(hero.x, hero.y)(gem));
    message = gems.length > 0 ? 'You pocket a gem.' : 'All found! Move to go deeper.';
  }
  if (gems.length > 0) moveGhouls();
  draw();
}

addEventListener('keydown', (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  takeTurn(KEYS[event.key]);
});
screen.addEventListener('click', ({ cell }) => cell && takeTurn(stepTowards(hero, cell)));

// The flame is a function of time, so it flickers in a recording just as it does on screen.
screen.onFrame((time) => {
  torch.energy = 2.4 + 0.18 * Math.sin(time * 11) + 0.12 * Math.sin(time * 23.7);
  torch.range = 9 + 0.35 * Math.sin(time * 7.3);
});
screen.autoplay = true;
start();
