import { expect } from '@open-wc/testing';
import { GlyphGrid } from 'renderwright/ascii-canvas';
import { canvasSource, countStage, definePass } from 'renderwright/core';
import { record } from 'renderwright/video';
import { asciiCanvas, colorOfCell, painted, removeAll, until } from '../../../../test/support/ascii.js';
import { expectClose, largestDifference } from '../../../../test/support/pixels.js';
import { decode, isOffered } from '../../../../test/support/video.js';

function rectangles(context, list) {
  for (const [fillStyle, ...box] of list) Object.assign(context, { fillStyle }).fillRect(...box);
}

async function asciified(markup, [width, height], draw, style) {
  const element = asciiCanvas(markup, { src: await painted(width, height, draw), style });
  await element.present();
  return element;
}

describe('A picture as glyphs', () => {
  afterEach(removeAll);

  it('has in its stats the stages that its passes name', async () => {
    definePass({
      name: 'counted',
      glsl: 'vec4 shade(vec4 color, vec2 uv) { return color; }',
      prepare: (moment) => countStage(moment, 'elsewhere', 7),
    });
    const src = await painted(8, 8, (context) => context.fillRect(0, 0, 8, 8));
    for (const renderer of ['software', 'webgl']) {
      const element = asciiCanvas('cols="4"', { src, renderer, inside: '<rw-pass name="counted"></rw-pass>' });
      await element.present();
      expect(element.stats.stages.elsewhere, renderer).to.equal(7);
    }
  });

  it('gives back the blocks and both colours that it was drawn with', async () => {
    const element = await asciified('cols="3" glyphs="blocks" colors="full"', [48, 32], (context) =>
      rectangles(context, [
        ['#204080', 0, 0, 48, 32],
        ['#ff8000', 0, 0, 8, 32],
        ['#00ff00', 16, 24, 16, 8],
      ]),
    );
    const { grid } = element;
    expect(element.toText()).to.equal('▌▂');
    expect([grid.fg[0], grid.bg[0], grid.fg[1], grid.bg[1], grid.bg[2]]).to.eql([
      0xff8000, 0x204080, 0x00ff00, 0x204080, 0x204080,
    ]);
  });

  it('tells apart shapes of one brightness', async () => {
    const element = await asciified(String.raw`cols="5" glyphs=" /\|_-@" colors="mono"`, [100, 40], (context) => {
      Object.assign(context, { strokeStyle: 'white', lineWidth: 9 });
      context.stroke(new Path2D('M2 36L18 4M22 4L38 36M50 0V40M60 36H80'));
    });
    expect(element.toText()).to.equal('/\\|_');
    expect(element.grid.fg[0]).to.equal(GlyphGrid.CURRENT_COLOR);
  });

  it('puts braille dots where the picture has them', async () => {
    const element = await asciified('cols="2" glyphs="Braille"', [16, 16], (context) =>
      rectangles(context, [
        ['white', 0, 0, 4, 16],
        ['white', 8, 0, 4, 4],
        ['white', 12, 12, 4, 4],
      ]),
    );
    expect(element.toText()).to.equal('⡇⢁');
  });

  for (const [style, text] of Object.entries({
    'background: #000': ' ░▒▓█',
    'background: #fff; color: #000': '█▓▒░',
  })) {
    it(`uses more ink the further a tone is from the ${style}`, async () => {
      const greys = ['#000', '#404040', '#808080', '#bfbfbf', '#fff'].map((grey, at) => [grey, at * 8, 0, 8, 16]);
      const element = await asciified(
        'cols="5" glyphs="blocks" colors="mono"',
        [40, 16],
        (context) => rectangles(context, greys),
        style,
      );
      expect(element.toText()).to.equal(text);
    });
  }

  it("gives each glyph its cell's hue, and leaves what is transparent empty", async () => {
    const element = await asciified('cols="3"', [24, 16], (context) =>
      rectangles(context, [
        ['#f00', 0, 0, 8, 16],
        ['#008', 16, 0, 8, 16],
      ]),
    );
    expect(element.toText()).to.match(/^\S \S$/);
    expect(element.grid.fg[0]).to.equal(0xff0000);
    expect(element.grid.fg[2]).to.be.within(0x88, 0xff);
    expect([...element.grid.bg]).to.eql(Array(3).fill(GlyphGrid.TRANSPARENT));
  });

  for (const markup of ['cols="40"', 'rows="10"', 'cols="40" rows="30"', '']) {
    it(`keeps a square square with ${markup || 'no size given'}`, async () => {
      const element = await asciified(`${markup} glyphs="blocks" colors="full"`, [300, 150], (context) =>
        rectangles(context, [['#fff', 90, 15, 120, 120]]),
      );
      const { data, width, height } = await element.snapshot();
      const across = data.filter(
        (value, at) => at % 4 === 0 && Math.floor(at / 4 / width) === height / 2 && value > 128,
      ).length;
      const down = data.filter((value, at) => at % 4 === 0 && (at / 4) % width === width / 2 && value > 128).length;
      expect(across).to.be.closeTo(width * 0.4, 5);
      expect(down).to.be.closeTo(across, across * 0.035);
    });
  }

  it('does not stretch small cells to fill a box of another shape', async () => {
    const draw = (context) => rectangles(context, [['#fff', 0, 0, 160, 90]]);
    const element = await asciified('cols="120" glyphs=" █"', [160, 90], draw, 'width: 640px; height: 400px');
    const { data } = await element.snapshot();
    expect(data.filter((red, at) => at % 4 === 0 && red > 128).length).to.equal(600 * 340);
  });

  it('chooses the same cells for a still picture at every frame and size, whatever came before', async () => {
    const canvas = new OffscreenCanvas(96, 64);
    const noise = (seed) =>
      new ImageData(
        new Uint8ClampedArray(96 * 64 * 4).map((_, at) => (at % 4 === 3 ? 255 : Math.imul(at * at, seed) >>> 24)),
        96,
      );
    const source = canvasSource(canvas, (time) =>
      canvas.getContext('2d').putImageData(noise(time === 1 ? 0x12345679 : 0x9e3779b1), 0, 0),
    );
    const [used, fresh] = [0, 1].map(() => asciiCanvas('hidden cols="24" colors="full"', { source }));
    await used.snapshot({ time: 1 });
    expect(largestDifference(await used.snapshot(), await fresh.snapshot())).to.equal(0);
    await used.snapshot({ width: 100 });
    expect(used.toAnsi()).to.equal(fresh.toAnsi());
  });

  it('has its text at load, even out of view', async () => {
    const src = await painted(16, 16, (context) => rectangles(context, [['#fff', 0, 0, 16, 16]]));
    const element = asciiCanvas('hidden cols="2" glyphs=" #"', { src });
    await new Promise((resolve) => element.addEventListener('load', resolve));
    expect(element.toText()).to.equal('##');
  });

  it('follows a canvas and a source that is drawn on the GPU, the right way up', async () => {
    const canvas = document.body.appendChild(
      Object.assign(document.createElement('canvas'), { id: 'sketch', width: 8, height: 32 }),
    );
    const first = asciiCanvas('id="first" for="sketch" cols="1" glyphs=" █" renderer="webgl"');
    const second = asciiCanvas('for="first" cols="1" glyphs=" #"');
    await first.present();
    rectangles(canvas.getContext('2d'), [['#fff', 0, 0, 8, 16]]);
    await until(() => second.toText() === '#\n');
  });

  it('is recorded frame by frame, and plays that video as glyphs again', async () => {
    const canvas = new OffscreenCanvas(64, 32);
    const source = canvasSource(canvas, (_, index) =>
      rectangles(canvas.getContext('2d'), [
        ['#000', 0, 0, 64, 32],
        ['#f80', index * 16, 0, 16, 32],
      ]),
    );
    const element = asciiCanvas('cols="4" glyphs="blocks" colors="full"', { source });
    const { blob, frames } = await record({
      source: element,
      width: 160,
      height: 80,
      fps: 4,
      duration: 1,
      format: isOffered('webm') ? 'webm' : 'mp4',
    });
    expect(frames).to.equal(4);
    for (const [index, image] of (await decode(blob)).frames.entries()) {
      expectClose(colorOfCell(image, index * 4 + 2, 2), [255, 136, 0, 255], 8, `frame ${index}`);
    }
    const player = asciiCanvas('hidden cols="4" glyphs=" #"', { src: blob });
    await player.snapshot({ time: 0.6 });
    expect(player.toText()).to.equal('  #');
  });
});
