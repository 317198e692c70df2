// Fifty coloured lights walk a map and cast shadows. Each frame moves them all, and reads the light on every lit cell.
import { FOV, Lighting, Map as Maps, RNG } from 'rot-js';
import { GlyphGrid } from 'renderwright/ascii-canvas';
import { asciiCanvas, randomFrom, timeFrames } from './cells-support.js';

const LIGHTS = 50;
const [COLS, ROWS] = [160, 60];
/** A walk is this long, so that the lights go on finding cells that they have not stood on. */
const COUNTS = { warmUp: 60, frames: 100 };

const MAPS = {
  rooms: () =>
    new Maps.Digger(COLS, ROWS, { dugPercentage: 0.4, roomWidth: [5, 16], roomHeight: [4, 10], timeLimit: 1e6 }),
  caves: () => new Maps.Cellular(COLS, ROWS).randomize(0.42),
};

function world(kind) {
  RNG.setSeed(7);
  const random = randomFrom(7);
  const walls = new Uint8Array(COLS * ROWS);
  MAPS[kind]().create((x, y, isWall) => (walls[y * COLS + x] = isWall));
  const isOpen = (x, y) => x >= 0 && x < COLS && y >= 0 && y < ROWS && !walls[y * COLS + x];
  const floors = [...walls.keys()].filter((at) => !walls[at]);
  const lights = Array.from({ length: LIGHTS }, () => {
    const at = floors[Math.floor(random() * floors.length)];
    return { x: at % COLS, y: Math.floor(at / COLS), rgb: [0, 0, 0].map(() => 64 + Math.floor(random() * 192)) };
  });
  function step() {
    for (const light of lights) {
      const ways = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].filter(([dx, dy]) => isOpen(light.x + dx, light.y + dy));
      const [dx, dy] = ways[Math.floor(random() * ways.length)] ?? [0, 0];
      light.x += dx;
      light.y += dy;
    }
  }
  return { walls, isOpen, lights, step };
}

async function renderwright(kind, range) {
  const { walls, lights, step } = world(kind);
  const element = await asciiCanvas({ cols: COLS, rows: ROWS, ambient: 0 });
  walls.forEach((isWall, at) =>
    element.grid.put(at % COLS, at / COLS, isWall ? '#' : '.', 0xffffff, 0x606060, isWall * GlyphGrid.OPAQUE),
  );
  for (const light of lights)
    Object.assign(light, { range, color: light.rgb.reduce((color, channel) => color * 256 + channel) });
  const reds = new Float32Array(COLS * ROWS);
  function frame() {
    step();
    element.pools = [...lights];
    const { lightLevels } = element;
    for (let at = 0; at < reds.length; at++) reds[at] = lightLevels[at * 3];
  }
  return { measure: () => timeFrames(frame, COUNTS), picture: () => element.toBlob() };
}

/** As in its manual: precise shadowcasting, whose results it keeps for each cell. One pass, so nothing is reflected. */
function rotJs(kind, range) {
  const { isOpen, lights, step } = world(kind);
  const lighting = new Lighting(() => 0, { range, passes: 1 }).setFOV(new FOV.PreciseShadowcasting(isOpen));
  const reds = new Float32Array(COLS * ROWS);
  function frame() {
    step();
    lighting.clearLights();
    for (const { x, y, rgb } of lights) lighting.setLight(x, y, rgb);
    lighting.compute((x, y, color) => (reds[y * COLS + x] = color[0]));
  }
  return { measure: () => timeFrames(frame, COUNTS) };
}

export default [
  ['rooms', 10],
  ['caves', 10],
  ['caves', 20],
].map(([kind, range]) => ({
  title: `${kind}, range ${range}`,
  target: 5,
  contestants: { renderwright: () => renderwright(kind, range), 'rot.js': () => rotJs(kind, range) },
}));
