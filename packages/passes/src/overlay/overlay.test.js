import { expect } from '@open-wc/testing';
import { expectClose, pixelAt, rejectionOf } from '../../../../test/support/pixels.js';
import { flat, paint, pngOf, through } from '../../../../test/support/sources.js';

const BLUE = flat([0, 0, 200], 160, 120);
const overlaid = (params, moment, image = BLUE) => through(image, [{ pass: 'overlay', params }], moment);
const VTT = 'WEBVTT\n\n00:01.000 --> 00:02.000\nFish & chips <3\n\n00:03.000 --> 00:04.000 line:0\nAbove\n';

/** The first and last rows that differ from the plain picture. */
function paintedRows(picture) {
  const rows = [...Array(120).keys()].filter((y) => pixelAt(picture, 80, y).join() !== '0,0,200,255');
  return rows.length > 0 ? [rows[0], rows.at(-1)] : [];
}

describe('overlay', () => {
  it('puts a logo in its corner, the right way up, at its width and opacity', async () => {
    const src = await pngOf(paint(20, 20, (x, y) => (y < 10 ? [255, 0, 0] : [0, 255, 0])));
    const picture = await overlaid({ src, position: 'bottom-left', width: 20, margin: 10, opacity: 0.5 });
    const expected = paint(160, 120, (x, y) => {
      if (x < 10 || x >= 30 || y < 90 || y >= 110) return [0, 0, 200];
      return y < 100 ? [128, 0, 100] : [0, 128, 100];
    });
    expectClose(picture, expected);
  });

  it("runs the host's drawing with the time, in the units of the picture as shown", async () => {
    const draw = async (context, time, { width, height }) => {
      context.fillStyle = `rgb(${await time} 0 0)`;
      context.fillRect(width - 10, height - 10, 10, 10);
    };
    const picture = await overlaid({ draw }, { time: 77, width: 320, height: 240 });
    expectClose(pixelAt(picture, 300, 220), [77, 0, 0, 255], 0);
    expectClose(pixelAt(picture, 299, 220), [0, 0, 200, 255], 0);
  });

  it('goes through the passes after it, and not those before', async () => {
    const draw = (context) => context.fillRect(0, 0, 10, 10);
    const invert = { name: 'invert', glsl: 'vec4 shade(vec4 color, vec2 uv) { return vec4(1. - color.rgb, 1); }' };
    const overlay = { pass: 'overlay', params: { draw } };
    expectClose(pixelAt(await through(BLUE, [overlay, invert]), 5, 5), [255, 255, 255, 255], 0);
    expectClose(pixelAt(await through(BLUE, [invert, overlay]), 5, 5), [0, 0, 0, 255], 0);
  });

  it('shows each caption from its start until its end, at the bottom or where its line says', async () => {
    const rowsAt = async (time) => paintedRows(await overlaid({ captions: VTT, fontSize: 10, margin: 8 }, { time }));
    expect(await Promise.all([0.99, 1, 1.99, 2, 3].map(rowsAt))).to.eql([[], [98, 111], [98, 111], [], [8, 21]]);
  });

  it('wraps a long caption', async () => {
    const captions = 'WEBVTT\n\n00:00.000 --> 00:01.000\nmmmm mmmm mmmm mmmm';
    expect(paintedRows(await overlaid({ captions, fontSize: 10, margin: 8 }))).to.eql([84, 111]);
  });

  it('reads captions as people save them, and shows their text without its tags', async () => {
    const clean = 'WEBVTT\n\n00:00.000 --> 00:01.000\nCafé & co\n';
    const expected = await overlaid({ captions: clean });
    const variants = [
      `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
      clean.replaceAll('\n', ' \n').trimEnd(),
      'WEBVTT - A title\n\nNOTE a remark\n\n1\n00:00:00.000 --> 00:00:01.000\n<v Keeper><i>Café</i> &amp; co</v>\n\n\n',
    ];
    for (const text of variants) expectClose(await overlaid({ captions: new Blob([text]) }), expected, 0, text);
  });

  it('names a file that is missing, is not WebVTT, or has a wrong time', async () => {
    const messageFor = async (params) => (await rejectionOf(overlaid(params))).message;
    expect(await messageFor({ src: '/no-logo.png' })).to.contain('"/no-logo.png": the server answered 404');
    expect(await messageFor({ captions: new File(['<!doctype html>'], 'a.vtt') })).to.contain(
      '"a.vtt": captions must be WebVTT',
    );
    expect(await messageFor({ captions: 'WEBVTT\n\n00:01.000 --> soon\nHello' })).to.contain(
      'line 3 must have a start',
    );
  });
});
