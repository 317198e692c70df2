import { expect, oneEvent } from '@open-wc/testing';
import { GlyphGrid } from 'renderwright/ascii-canvas';
import { asciiCanvas, colorOfCell, removeAll, until, untilShown } from '../../../../test/support/ascii.js';
import { expectClose, rejectionOf, shownBy } from '../../../../test/support/pixels.js';

const boxOf = ({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight];
const cellsOf = ({ cols, rows }) => [cols, rows];
const linesOver = (element) => [...element.shadowRoot.querySelectorAll('[part="text"] > *')];

describe('<rw-ascii-canvas>', () => {
  afterEach(removeAll);

  it('takes the size of its cells in the CSS font, and is drawn at that size at once', async () => {
    const element = asciiCanvas('cols="7" rows="3"');
    await element.present();
    expect([boxOf(element), [element.stats.width, element.stats.height]]).to.eql([
      [70, 60],
      [70, 60],
    ]);
    element.style.font = '32px/40px "DejaVu Sans Mono"';
    element.cols = 2;
    await element.present();
    expect([boxOf(element), [element.stats.width, element.stats.height]]).to.eql([
      [38, 120],
      [38, 120],
    ]);
  });

  it('fits its cells to a size from CSS, keeps what is written, and says when that changes', async () => {
    const element = asciiCanvas('', { style: 'width: 105px; height: 65px' });
    const { grid } = element;
    expect(cellsOf(grid)).to.eql([10, 3]);
    grid.print(0, 0, 'kept');
    await element.present();
    element.style.width = '200px';
    await oneEvent(element, 'resize');
    expect([cellsOf(element), element.grid === grid, element.toText()]).to.eql([[20, 3], true, 'kept\n\n']);
    element.hidden = true;
    await element.snapshot();
    expect(cellsOf(element)).to.eql([20, 3]);
    element.hidden = false;
    element.setAttribute('cols', '40');
    expect(cellsOf(element)).to.eql([40, 6]);
  });

  it('has the same size hidden as shown', async () => {
    // The last two are so nearly 16:9 that they could be taken for that, and lose a pixel.
    for (const [cells, style, size] of [
      ['cols="160" rows="45"', 'width: 358px', { width: 358, height: 201 }],
      ['cols="7" rows="3"', 'width: 100.3px', { width: 100, height: 86 }],
      ['cols="7" rows="3"', 'width: 100px; height: 40.2px', { width: 100, height: 40 }],
      ['cols="63" rows="5"', 'line-height: 71px', { width: 630, height: 355 }],
      ['cols="63" rows="5"', 'line-height: 71px; width: 630px', { width: 630, height: 355 }],
    ]) {
      const elements = ['', 'hidden'].map((hidden) => asciiCanvas(`${cells} ${hidden}`, { style }));
      await Promise.all(elements.map((element) => element.present()));
      expect(
        elements.map((element) => element.size),
        style,
      ).to.eql([size, size]);
    }
  });

  it('draws the same on a page that runs right to left', async () => {
    const pictureIn = (dir) => {
      document.dir = dir;
      return asciiCanvas('', { inside: 'h(l]' }).snapshot();
    };
    const mirrored = await pictureIn('rtl');
    expectClose(mirrored, await pictureIn(''), 0);
  });

  it('has 80×25 cells when nothing says otherwise, and works out of the page', async () => {
    const element = document.createElement('rw-ascii-canvas');
    expect(cellsOf(element)).to.eql([80, 25]);
    element.grid.clear(0, 0x00ff00);
    await element.present();
    const { data, width } = await element.snapshot();
    expect([width % 80, ...data.slice(-4)]).to.eql([0, 0, 255, 0, 255]);
  });

  it('shows a grid that it is given, and follows its changes and its size', async () => {
    const grid = new GlyphGrid(3, 1);
    const element = asciiCanvas('', { grid });
    await element.present();
    grid.resize(5, 2);
    grid.put(4, 1, '█', 0xff0000);
    await until(() => element.stats.width === 50 && colorOfCell(shownBy(element), 4, 1)[0] === 255);
    element.grid = structuredClone(new GlyphGrid(2, 2));
    expect(cellsOf(element)).to.eql([2, 2]);
    element.grid = { cols: 2 };
    expect([element.error.code, cellsOf(element)]).to.eql(['invalid-value', [2, 2]]);
  });

  it("shows its own text without the page's indentation, and follows it", async () => {
    const element = asciiCanvas('', { inside: '\n    a &lt;b&gt;\n      c\n    <rw-pool></rw-pool>\n  ' });
    expect(element.toText()).to.equal('a <b>\n  c');
    element.textContent = '  \x1b[31mnew';
    await until(() => element.toText() === '  new');
    expect(element.grid.fg[2]).to.equal(0xcd0000);
  });

  it('opens a file, says why it cannot open the next, and recovers', async () => {
    const element = asciiCanvas('', { src: new File(['one two'], 'a.txt') });
    await oneEvent(element, 'load');
    expect([element.toText(), boxOf(element)]).to.eql(['one two', [70, 20]]);
    element.cols = 4;
    await oneEvent(element, 'load');
    expect(element.toText()).to.equal('one\ntwo');
    element.src = new File(['nonsense'], 'map.xp');
    expect((await oneEvent(element, 'error')).error.message).to.match(/"map.xp" is not a whole REXPaint file/);
    element.src = 'data:text/plain,ok';
    await oneEvent(element, 'load');
    expect([element.toText(), element.error]).to.eql(['ok', null]);
  });

  it('refuses too many cells or pixels in words', async () => {
    expect(asciiCanvas('cols="100000"').error.message).to.match(/cols must be a whole number from 1 to 4096/);
    const element = asciiCanvas('hidden cols="4000" rows="4000"');
    await until(() => element.error);
    expect(element.error.code).to.equal('too-large');
    expect((await rejectionOf(asciiCanvas().snapshot({ width: 1e5, height: 1e5 }))).code).to.equal('too-large');
  });

  it('follows colours and fonts that it inherits, with nothing else to wake it', async () => {
    const element = asciiCanvas('', {
      inside: '█',
      style: 'color: var(--ink, red); font-weight: var(--weight, normal)',
    });
    await until(() => element.stats.frames > 0 && linesOver(element).length > 0);
    document.body.style.setProperty('--ink', 'lime');
    await until(() => colorOfCell(shownBy(element), 0, 0)[1] === 255);
    document.body.style.removeProperty('--ink');
  });

  it('draws what an onFrame hook writes in that frame, and rests when nothing changes', async () => {
    const element = asciiCanvas('cols="3" rows="1"');
    element.onFrame((time) => {
      element.grid.clear();
      element.grid.put(time, 0, '█', 0xffffff);
    });
    expect(colorOfCell(await element.snapshot({ time: 2 }), 2, 0)[0]).to.equal(255);
    await untilShown(element, await element.snapshot());
    await until(async () => {
      const { frames } = element.stats;
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      return element.stats.frames === frames;
    });
  });

  it('lets an onFrame hook wait for present()', async () => {
    const element = asciiCanvas('cols="1" rows="1"');
    element.onFrame(async () => {
      element.grid.bg.fill(0xff0000);
      await element.present();
    });
    await element.present();
    expect(colorOfCell(await element.snapshot(), 0, 0)[0]).to.equal(255);
  });

  it('takes the last file off the screen when the next fails, and opens that once cols mends it', async () => {
    const element = asciiCanvas('renderer="software"', { src: new File(['old'], 'a.txt') });
    await until(() => linesOver(element)[0]?.textContent === 'old' && element.stats.frames > 0);
    element.src = new File(['x'.repeat(5000)], 'long.txt');
    await until(() => element.error && !linesOver(element)[0].textContent && !shownBy(element).data.some(Boolean));
    element.cols = 100;
    await oneEvent(element, 'load');
    expect(cellsOf(element)).to.eql([100, 50]);
  });

  it('shows inverse and dim text on a light background', async () => {
    const element = asciiCanvas('', { inside: '\x1b[7m█ \x1b[0;2m█', style: 'color: #000; background: #fff' });
    const image = await element.snapshot();
    expect([0, 1, 2].map((x) => colorOfCell(image, x, 0)[0])).to.eql([255, 0, 128]);
  });

  it('draws a few times for a burst of present() calls', async () => {
    const element = asciiCanvas('cols="3" rows="1"');
    await Promise.all(Array.from({ length: 200 }, () => element.present()));
    expect(element.stats.frames).to.be.within(1, 3);
  });

  it('lays still text over its own cells', async () => {
    const element = asciiCanvas('', {
      inside: 'ab 日本 ⣿i\n\nlast',
      style: 'width: 330px; height: 200px; padding: 7px',
    });
    await until(() => linesOver(element).length === 3);
    expect(linesOver(element).map((line) => line.textContent)).to.eql(['ab 日本 ⣿i', '', 'last']);
    const cells = [...linesOver(element)[0].children].flatMap(({ firstChild: text }) =>
      [...text.data].map((_, at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const { left, top, height } = range.getBoundingClientRect();
        return element.cellAt(left + 4, top + height / 2).x;
      }),
    );
    expect(cells).to.eql([0, 1, 2, 3, 5, 7, 8, 9]);
  });

  it('leaves its text out of a moving picture, unless a selection or a search may mark it', async () => {
    const element = asciiCanvas('cols="8" rows="1"');
    element.grid.print(0, 0, 'score');
    await until(() => linesOver(element)[0]?.textContent === 'score');
    const text = linesOver(element)[0].parentElement;
    const untilOpacity = (opacity) => until(() => getComputedStyle(text).opacity === opacity);
    const focus = (hasFocus) => (document.hasFocus = () => hasFocus);
    const changes = [
      [() => getSelection().setBaseAndExtent(text, 0, text, 1), () => getSelection().empty()],
      [() => focus(false), () => focus(true)],
      [() => element.pause(), () => {}],
    ];
    try {
      focus(true);
      await element.play();
      for (const [begin, end] of changes) {
        await untilOpacity('0');
        begin();
        await untilOpacity('1');
        end();
      }
    } finally {
      delete document.hasFocus;
    }
  });

  it('has its text for a screen reader while it is out of view, where it draws nothing', async () => {
    const element = asciiCanvas('cols="5" rows="1"', { style: 'margin-top: 300vh' });
    for (const word of ['far', 'below']) {
      element.grid.print(0, 0, word);
      await until(() => linesOver(element)[0]?.textContent === word);
    }
    expect(element.stats.frames).to.equal(0);
  });

  it('lets the page go on during a loop of present()', async () => {
    const element = asciiCanvas('cols="1" rows="1" renderer="webgl"');
    await element.present();
    let hasRun = false;
    setTimeout(() => (hasRun = true));
    for (let frame = 0; frame < 5000 && !hasRun; frame++) await element.present();
    expect(hasRun).to.equal(true);
  });

  it('has the text of the rows that stand still while another changes, and then of that too', async () => {
    const element = asciiCanvas('cols="8" rows="2"');
    const texts = () =>
      linesOver(element)
        .map((line) => line.textContent)
        .join();
    const stop = element.onFrame((time) => element.grid.print(0, 1, time.toFixed(5)));
    await element.play();
    await until(() => element.stats.frames > 3);
    element.grid.print(0, 0, 'score');
    await until(() => texts().startsWith('score,'));
    stop();
    element.grid.print(0, 1, 'the end!');
    await until(() => texts() === 'score,the end!');
  });
});
