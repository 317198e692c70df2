// Every contestant writes the same cells through its own API, in the same font and at the same size. A frame is timed
// from the first write until it is drawn: `present()` for ours, and a read of one pixel for the peers.
// Compositing is left to `cells-game`.
import { WebglAddon } from '@xterm/addon-webgl';
import { Terminal as Xterm } from '@xterm/xterm';
import { sharedGpu } from 'renderwright/core';
import { Display } from 'rot-js';
import { Font, Terminal as Wglt } from 'wglt';
import { asciiCanvas, CELL, FONT, randomFrom, settle, timeFrames } from './cells-support.js';

const GLYPHS = Array.from({ length: 127 }, (_, code) => String.fromCharCode(code));

/** Eight frames of writes, made ahead of time and played in a loop. The first fills the grid. */
function script({ cols, rows, colors, share = 1 }, toColor) {
  const random = randomFrom(cols + rows);
  const anyColor = () => Math.floor(random() * 2 ** 24);
  const palette = colors && Array.from({ length: colors }, anyColor);
  const color = (choices) => toColor(palette ? palette[Math.floor(random() * choices)] : anyColor());
  const cells = Array.from({ length: cols * rows }, (_, at) => [at % cols, Math.floor(at / cols)]);
  const write = ([x, y]) => ({ x, y, code: 33 + Math.floor(random() * 94), fg: color(colors), bg: color(2) });
  const places = [cells, cells.filter(() => random() < share)];
  const frames = Array.from({ length: 9 }, (_, index) => places[Math.sign(index)].map(write));
  return (index) => frames[index && 1 + (index % 8)];
}

/** Peers draw in their own animation frames. These are run straight after the writes, so that no wait is timed. */
function takeAnimationFrames() {
  const original = window.requestAnimationFrame;
  const queue = [];
  window.requestAnimationFrame = (callback) => queue.push(callback) + 1e9;
  return {
    run: () => queue.splice(0).forEach((callback) => callback(performance.now())),
    restore: () => (window.requestAnimationFrame = original),
  };
}

const readPixel = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

function peer(job, { frames, canvas, write, gl, dispose }) {
  const size = [canvas.width / job.cols, canvas.height / job.rows].join('×');
  if (size !== `${CELL.width}×${CELL.height}`) throw new Error(`This peer's cells are ${size}.`);
  const finish = () => (gl ? readPixel(gl) : canvas.getContext('2d').getImageData(0, 0, 1, 1));
  async function frame(index) {
    await write(index);
    frames.run();
  }
  const counts = { pause: settle, warmUp: 3, frames: job.cols > 160 ? 3 : 8, ...job };
  return {
    frame,
    measure: () => timeFrames((index) => frame(index).then(finish), counts),
    picture: () => job.isPictured && frame(0).then(() => new Promise((resolve) => canvas.toBlob(resolve))),
    dispose() {
      dispose?.();
      gl?.getExtension('WEBGL_lose_context').loseContext();
      frames.restore();
    },
  };
}

/** Also reports the main thread's share of `present()`: all that comes before the cells go to the worker. */
async function renderwright(job) {
  const element = await asciiCanvas({ cols: job.cols, rows: job.rows });
  const { grid } = element;
  const writes = script(job, Number);
  const onMainThread = [];
  async function frame(index) {
    for (const { x, y, code, fg, bg } of writes(index)) grid.put(x, y, GLYPHS[code], fg, bg);
    const start = performance.now();
    await element.present();
    onMainThread.push(performance.now() - start - (element.stats.stages.worker ?? 0));
  }
  async function measure() {
    const frames = 20;
    const { gl, software } = await sharedGpu();
    // On a graphics card `present()` only sends the draw off.
    const drawn = software ? frame : (index) => frame(index).then(() => readPixel(gl));
    const milliseconds = await timeFrames(drawn, { pause: settle, warmUp: 60, frames });
    const share = onMainThread.slice(-frames).reduce((sum, each) => sum + each) / frames;
    console.info(`  present() took ${share.toFixed(2)} ms of the main thread`);
    return milliseconds;
  }
  return { frame, measure, picture: () => job.isPictured && frame(0).then(() => element.toBlob()) };
}

async function rotJs(job) {
  const { cols, rows } = job;
  // It makes a row as high as the font's size, so it is given the same glyphs under a larger size.
  const sizeAdjust = `${(100 * FONT.size) / CELL.height}%`;
  document.fonts.add(await new FontFace('adjusted', `local("${FONT.family}")`, { sizeAdjust }).load());
  const frames = takeAnimationFrames();
  const display = new Display({ width: cols, height: rows, fontFamily: 'adjusted', fontSize: CELL.height });
  const canvas = document.body.appendChild(display.getContainer());
  const writes = script(job, (color) => `#${color.toString(16).padStart(6, '0')}`);
  const write = (index) => writes(index).forEach(({ x, y, code, fg, bg }) => display.draw(x, y, GLYPHS[code], fg, bg));
  return peer(job, { frames, canvas, write });
}

async function wglt(job) {
  const { cols, rows } = job;
  const sheet = Object.assign(document.createElement('canvas'), { width: CELL.width * 16, height: CELL.height * 16 });
  const context = sheet.getContext('2d');
  context.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(context, { fillStyle: '#fff', font: `${FONT.size}px "${FONT.family}"` });
  GLYPHS.forEach((glyph, code) => context.fillText(glyph, (code % 16) * CELL.width, (code >> 4) * CELL.height + 12));

  const frames = takeAnimationFrames();
  const canvas = document.createElement('canvas');
  const terminal = new Wglt(canvas, cols, rows, { font: new Font(sheet.toDataURL(), CELL.width, CELL.height) });
  document.body.append(canvas);
  const writes = script(job, (color) => (color << 8) + 255);
  const write = (index) => writes(index).forEach(({ x, y, code, fg, bg }) => terminal.drawChar(x, y, code, fg, bg));
  return peer(job, { frames, canvas, write, gl: terminal.gl });
}

async function xtermJs(job) {
  const { cols, rows } = job;
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML =
    '<style>.xterm-helpers { position: absolute; opacity: 0 } .xterm canvas { position: absolute }</style>';
  const frames = takeAnimationFrames();
  const terminal = new Xterm({
    cols,
    rows,
    scrollback: 0,
    lineHeight: 1.07,
    fontFamily: `"${FONT.family}"`,
    fontSize: FONT.size + 0.3,
  });
  terminal.open(holder);
  terminal.loadAddon(new WebglAddon());
  const canvas = [...holder.querySelectorAll('canvas')].find((each) => each.getContext('webgl2'));
  const writes = script(job, (color) => `2;${color >> 16};${(color >> 8) & 255};${color & 255}`);
  const texts = Array.from({ length: 9 }, (_, index) => {
    const moveTo = ({ x, y }) => (x === 0 || job.share ? `\x1b[${y + 1};${x + 1}H` : '');
    return writes(index)
      .map((each) => `${moveTo(each)}\x1b[38;${each.fg};48;${each.bg}m${GLYPHS[each.code]}`)
      .join('');
  });
  const write = (index) => new Promise((resolve) => terminal.write(texts[index && 1 + (index % 8)], resolve));
  // It rasterises each glyph anew for each pair of colours, which takes seconds a frame when no pair comes twice.
  const counts = job.colors ? { warmUp: 5 } : { warmUp: 1, frames: 1 };
  const gl = canvas.getContext('webgl2');
  return peer({ ...job, ...counts }, { frames, canvas, write, gl, dispose: () => terminal.dispose() });
}

const TARGET = { 'rot.js': 10, wglt: 3, 'xterm.js': 3 };
const KINDS = { 'every colour': {}, '16 colours on 2': { colors: 16 }, '1% changing': { colors: 16, share: 0.01 } };

function contest(title, job, peers, target) {
  const contestants = Object.entries({ renderwright, ...peers }).map(([name, setUp]) => [name, () => setUp(job)]);
  return { title: `${job.cols}×${job.rows}, ${title}`, target, contestants: Object.fromEntries(contestants) };
}

export const games = Object.entries(KINDS).map(([title, kind]) =>
  contest(title, { cols: 160, rows: 60, ...kind }, { 'rot.js': rotJs, wglt }),
);

export default Object.entries(KINDS).flatMap(([title, kind]) => {
  const [small, large] = [1, 2].map((scale) => ({ cols: 160 * scale, rows: 60 * scale, ...kind }));
  return [
    contest(
      `${title}, until drawn`,
      { ...small, isPictured: kind === KINDS['16 colours on 2'] },
      { 'rot.js': rotJs, wglt, 'xterm.js': xtermJs },
      TARGET,
    ),
    contest(`${title}, until drawn`, large, { 'rot.js': rotJs, ...(kind.colors && { 'xterm.js': xtermJs }) }, TARGET),
  ];
});
