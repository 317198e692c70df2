// What needs a page of its own: pixel ratios, real input, policies, no WebGL2, and the examples.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { ffmpeg, probe } from '../support/ffmpeg.mjs';
import { startSite } from '../support/site.mjs';

const PAGE = '<script type="module" src="/dist/cdn/ascii-canvas.js"></script><body>';

const site = await startSite({ defaultViewport: { width: 640, height: 480 } });

/** Runs in the page: `show()` replaces the element there, which is `art`, and draws it. */
function addHelpers() {
  window.show = async (properties, style = '', fill = () => {}) => {
    const art = (window.art = Object.assign(document.createElement('rw-ascii-canvas'), properties));
    art.style.cssText = `font: 15px 'DejaVu Sans Mono'; color: #fff; margin: 3.3px; ${style}`;
    document.body.replaceChildren(art);
    fill(art.grid);
    await art.present();
    if (art.error) throw art.error;
  };
}

function open(t, { path = PAGE, script, ...options } = {}) {
  async function before(page) {
    await page.evaluateOnNewDocument(addHelpers);
    if (script) await page.evaluateOnNewDocument(script);
  }
  return site.open(t, path, { ...options, before });
}

/** The red of each device pixel that the element has on the screen, by rows, once that is the same as its snapshot. */
async function onScreen(page) {
  for (let attempt = 0; attempt < 50; attempt++) {
    const png = await page.screenshot({ encoding: 'base64', captureBeyondViewport: false });
    const rows = await page.evaluate(async (png) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(bitmap, 0, 0);
      const { data, width, height } = await window.art.snapshot();
      const { left, top } = window.art.getBoundingClientRect();
      const shown = context.getImageData(
        Math.round(left * devicePixelRatio),
        Math.round(top * devicePixelRatio),
        width,
        height,
      );
      if (shown.data.some((value, at) => Math.abs(value - data[at]) > 1)) return undefined;
      return Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => shown.data[(y * width + x) * 4]),
      );
    }, png);
    if (rows) return rows;
  }
  assert.fail('The screen never showed the snapshot, pixel for pixel.');
}

const columnsOf = (rows) => rows[0].map((_, x) => rows.map((row) => row[x]));
const isSolid = (line) => line.every((red) => red === 255);
const inkIn = (rows, from = 0, to = 1) =>
  rows.flatMap((row) => row.slice(from * row.length, to * row.length)).filter((red) => red > 100).length;

for (const ratio of [1, 1.25, 2]) {
  test(`At a pixel ratio of ${ratio}`, async (t) => {
    const scaled = { defaultViewport: null, args: [`--force-device-scale-factor=${ratio}`, '--window-size=520,400'] };
    const browser = ratio === 1 ? undefined : await launchChromium(scaled);
    const page = await open(t, { browser });
    t.after(() => browser?.close());
    assert.equal(await page.evaluate(() => devicePixelRatio), ratio);

    for (const renderer of ['software', 'webgl']) {
      const showText = async (text, style, cols = text.length) => {
        const draw = (properties, text, style) => window.show(properties, style, (grid) => grid.print(0, 0, text));
        await page.evaluate(draw, { renderer, cols, rows: text.split('\n').length }, text, style);
        return onScreen(page);
      };

      await t.test(`${renderer}: cells are whole device pixels, with no blur and no seams`, async () => {
        const rows = await showText('█ █ █ █\n█ █ █ █\n█ █ █ █', '', 7);
        const cell = Math.round(9.03 * ratio);
        const stripes = Array.from({ length: cell * 7 }, (_, x) => (Math.floor(x / cell) % 2 ? 0 : 255));
        for (const row of rows) assert.deepEqual(row, stripes);
      });

      await t.test(`${renderer}: lines join in a font that is not made for them`, async () => {
        const rows = await showText(
          '╭┬─╥╮\n├┼─╫┤\n╞╪═╬╡\n╰┴─╨╯',
          `font: italic 13px/1.7 'DejaVu Serif'; letter-spacing: 1px`,
          5,
        );
        const longest = (lines) =>
          Math.max(
            ...lines.map((line) =>
              Math.max(
                ...line
                  .map((red) => +(red === 255))
                  .join('')
                  .split('0')
                  .map((run) => run.length),
              ),
            ),
          );
        assert.ok(longest(rows) >= (rows[0].length * 4) / 5 && longest(columnsOf(rows)) >= (rows.length * 3) / 4);
        assert.ok((await showText('▄▄▄\n▀▀▀', 'line-height: 2', 3)).filter(isSolid).length >= 29 * ratio);
      });

      await t.test(`${renderer}: a wide glyph fills its two cells, and goes when either is overwritten`, async () => {
        for (const half of [1, 2]) {
          const rows = await showText(' ⬜', '', 4);
          assert.deepEqual(
            [0, 1, 2, 3].map((cell) => inkIn(rows, cell / 4, (cell + 1) / 4) > 0),
            [false, true, true, false],
          );
          await page.evaluate((half) => window.art.grid.put(half, 0, ' '), half);
          assert.equal(inkIn(await onScreen(page)), 0);
        }
      });

      await t.test(`${renderer}: text is drawn again when its web font arrives`, async () => {
        const style = `font-family: late-${renderer}, 'DejaVu Sans Mono'`;
        const fallback = await showText('Font', style);
        await page.evaluate(async (family) => {
          const { frames } = window.art.stats;
          const face = new FontFace(family, 'local("DejaVu Sans Mono Bold")');
          document.fonts.add(face);
          await face.load();
          // Nothing but the font may wake it.
          while (window.art.stats.frames === frames) await new Promise(requestAnimationFrame);
        }, `late-${renderer}`);
        const redrawn = await onScreen(page);
        assert.ok(inkIn(redrawn) > inkIn(fallback) * 1.2, 'bolder');
        assert.deepEqual(redrawn, await showText('Font', style));
      });

      await t.test(`${renderer}: glyphs on show survive the eviction of others, in any colours`, async () => {
        const before = await showText('Stay ⣿', 'font-size: 50px');
        await page.evaluate(async () => {
          window.art.rows = 4;
          for (let code = 0; code < 720;) {
            for (let at = 6; at < 24; at++, code++)
              window.art.grid.put(at % 6, at / 6, 0x2801 + (code % 255), code * 23_209, code, (code >> 8) * 16);
            await window.art.present();
          }
          window.art.rows = 1;
          await window.art.present();
        });
        assert.deepEqual(await onScreen(page), before);
      });
    }

    await t.test('pointer events carry the right cell under a transform', async () => {
      for (const transform of ['none', 'scale(1.7)', 'rotate(90deg) scale(0.8, -1)']) {
        const style = `margin: 70px; border: 5px solid; padding: 4px; transform: ${transform}`;
        await page.evaluate((style) => window.show({ cols: 9, rows: 5 }, style), style);
        const point = await page.evaluate(() => {
          const { art } = window;
          window.clicked = new Promise((resolve) =>
            document.addEventListener('pointerdown', ({ cell }) => resolve(cell)),
          );
          const { x, y, width, height } = art.getBoundingClientRect();
          const fromCentre = new DOMPoint(
            (art.clientWidth - 8) * (7.8 / 9 - 0.5),
            (art.clientHeight - 8) * (1.2 / 5 - 0.5),
          );
          const moved = fromCentre.matrixTransform(new DOMMatrix(getComputedStyle(art).transform));
          return [x + width / 2 + moved.x, y + height / 2 + moved.y];
        });
        await page.mouse.click(...point);
        assert.deepEqual(await page.evaluate(() => window.clicked), { x: 7, y: 1 }, transform);
      }
      assert.equal(await page.evaluate(() => window.art.cellAt(1, 1)), null);
    });

    await t.test('text is there for a screen reader, and to select by dragging', async () => {
      await page.evaluate(() => window.show({ textContent: 'You see a door.\nOpen it?', alt: 'A corridor' }));
      await page.waitForSelector('rw-ascii-canvas >>> [part="text"] span', { visible: true });
      const names = (await page.accessibility.snapshot()).children.map(({ name }) => name);
      assert.deepEqual(names, ['A corridor', 'You see a door.', 'Open it?']);
      const { x, y, width, height } = await (await page.$('rw-ascii-canvas')).boundingBox();
      await page.mouse.move(x + (width * 4) / 15, y + height / 4);
      await page.mouse.down();
      await page.mouse.move(x + (width * 4) / 15, y + (height * 3) / 4, { steps: 3 });
      await page.mouse.up();
      assert.equal(await page.evaluate(() => String(getSelection())), 'see a door.\nOpen');
    });
  });
}

test('Under a strict policy it paints in a worker from its file, or on the main thread', async (t) => {
  for (const [workers, inWorker] of [
    ["'self'", true],
    ["'none'", false],
  ]) {
    const page = await open(t, { headers: { 'content-security-policy': `default-src 'self'; worker-src ${workers}` } });
    const stages = await page.evaluate(async () => {
      await window.show({ textContent: '██' });
      return window.art.stats.stages;
    });
    assert.equal('worker' in stages, inWorker);
    assert.ok((await onScreen(page)).every(isSolid));
  }
});

test('The page shows through once its background turns clear', async (t) => {
  const page = await open(t);
  await page.evaluate(async () => {
    document.body.style.cssText = 'margin: 0; background: #00f';
    await window.show({ cols: 4, rows: 2, renderer: 'software' }, 'background: #f00');
    window.art.style.background = 'transparent';
    await window.art.present();
  });
  let shown;
  for (let attempt = 0; attempt < 50 && shown !== '0,0,255'; attempt++) {
    const onePixel = '-i input -vf format=rgb24,crop=1:1:12:12 -f rawvideo -'.split(' ');
    shown = (await ffmpeg(await page.screenshot(), onePixel)).data.join();
  }
  assert.equal(shown, '0,0,255');
});

test('With no WebGL2 it shows text and pictures, and says why a pass cannot run', async (t) => {
  function refuseWebgl2() {
    for (const { prototype } of [OffscreenCanvas, HTMLCanvasElement]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, options) {
        return kind === 'webgl2' ? null : getContext.call(this, kind, options);
      };
    }
  }
  const page = await open(t, { script: refuseWebgl2 });
  await page.evaluate(() => window.show({ src: '/examples/assets/harbour.svg', cols: 40 }));
  assert.ok(inkIn(await onScreen(page)) > 100);
  assert.deepEqual(await page.evaluate(() => [window.art.state, window.art.activeRenderer]), ['ready', 'software']);
  const code = await page.evaluate(async () => {
    window.art.innerHTML = '<rw-pass name="scanlines"></rw-pass>';
    await window.art.present();
    return window.art.error.code;
  });
  assert.equal(code, 'no-webgl2');
});

test('The dungeon can be played, and the torch follows the hero', async (t) => {
  const page = await open(t, { path: '/examples/dungeon/?seed=5' });
  const hero = () =>
    page.$eval('rw-ascii-canvas', (art) => {
      const at = art.grid.glyphs.indexOf(64);
      const [x, y] = [at % art.cols, Math.floor(at / art.cols)];
      return { x, y, isLit: art.lightAt(x, y)[0] > 2, error: art.error };
    });
  const { x, y } = await hero();
  for (const key of ['ArrowRight', 'w']) await page.keyboard.press(key);
  assert.deepEqual(await hero(), { x: x + 1, y: y - 1, isLit: true, error: null });
});

test('The film in text records its hidden viewport, through the vintage chain', async (t) => {
  const page = await open(t, { path: '/examples/ascii-film/' });
  await page.click('label:has([value="braille"])');
  const { bytes, text } = await page.$eval('rw-recorder', async (recorder) => {
    const { blob } = await Object.assign(recorder, { width: 320, height: 180, fps: 4, duration: 1 }).start();
    return { bytes: new Uint8Array(await blob.arrayBuffer()).toBase64(), text: window.text.toText() };
  });
  assert.ok(text.match(/[\u2801-\u28ff]/g).length > 200);
  const { video, packets } = await probe(Buffer.from(bytes, 'base64'));
  assert.deepEqual([video.width, video.height, packets.length], [320, 180, 4]);
});
