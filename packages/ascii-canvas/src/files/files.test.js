import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { gzipSync } from 'fflate';
import { GlyphGrid, gridToAnsi, gridToText, loadTextArt } from 'renderwright/ascii-canvas';
import { rejectionOf } from '../../../../test/support/pixels.js';
import { expectSameAsXterm } from '../../../../test/support/xterm.js';

const open = (content, name = 'file.txt', options) => loadTextArt(new File([content], name), options);
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const cellsOf = ({ cols, rows, glyphs, fg, bg, flags }) => [cols, rows, ...glyphs, ...fg, ...bg, ...flags];

function withSauce(art, { cols = 80, ice = false, comment = '' } = {}) {
  const record = bytesOf('SAUCE00'.padEnd(128, '\0'));
  Object.assign(record, { 94: 1, 95: 1, 96: cols & 255, 97: cols >> 8, 104: comment ? 1 : 0, 105: Number(ice) });
  return Uint8Array.of(...bytesOf(`${art}\x1a${comment && `COMNT${comment.padEnd(64)}`}`), ...record);
}

const integers = (...values) => [...new Uint8Array(Int32Array.from(values).buffer)];
const xpCell = (code, fg, bg) => [...integers(code), ...fg, ...bg];
const CLEAR = xpCell(32, [0, 0, 0], [255, 0, 255]);
const XP_LAYERS = [
  ...integers(2, 2),
  ...[65, 66, 1].flatMap((code) => xpCell(code, [1, 2, 3], [4, 5, 6])),
  ...CLEAR,
  ...integers(2, 2),
  ...CLEAR,
  ...xpCell(219, [255, 0, 0], [0, 0, 9]),
  ...CLEAR,
  ...CLEAR,
];
const XP = Uint8Array.from([...integers(-1, 2), ...XP_LAYERS]);

describe('text files', () => {
  const clean = 'café    crème\n\n  naïve 日本';
  const forms = {
    CRLF: clean.replaceAll('\n', '\r\n'),
    'lone returns': clean.replaceAll('\n', '\r'),
    'a byte-order mark': `\ufeff${clean}`,
    tabs: clean.replace('    ', '\t'),
    'accents apart from their letters': clean.normalize('NFD'),
    'spaces after its lines': `${clean.replace('\n', '   \n')}     \n  \n`,
    'a last line break': `${clean}\n`,
  };
  for (const [name, text] of Object.entries(forms)) {
    it(`gives the same grid with ${name}`, async () => {
      const grid = await open(text);
      expect(gridToText(grid)).to.equal(clean);
      expect(cellsOf(grid)).to.eql(cellsOf(await open(clean)));
    });
  }

  it('names the cause when text is not UTF-8', async () => {
    for (const bytes of [bytesOf('caf\xe9'), bytesOf('\xff\xfea\0b\0'), bytesOf('a\0b\0')]) {
      for (const name of ['notes.txt', ''])
        expect((await rejectionOf(open(bytes, name))).message).to.match(/Save it as UTF-8/);
    }
  });

  it('follows colours, styles and cursor moves as xterm.js does', async () => {
    const byte = fc.nat(255);
    const count = fc.integer({ min: 1, max: 4 });
    const sgr = fc.oneof(
      fc.constantFrom('', 0, 1, 3, 4, 9, 22, 23, 24, 29, 31, 39, 44, 49, 92, 105, '1;35;42', '4:0'),
      byte.map((index) => `38;5;${index};1`),
      fc.tuple(fc.constantFrom('38;2;', '48;2;'), byte, byte, byte).map(([start, ...rgb]) => start + rgb.join(';')),
      fc.tuple(byte, byte, byte).map((rgb) => `38:2::${rgb.join(':')}`),
    );
    const piece = fc.oneof(
      fc.constantFrom(
        'ab',
        'xyz ',
        'é',
        '\n',
        '\r',
        '\t',
        '\x1b]8;;https://example.com\x1b\\\x1b]8;;\x07',
        '\x1b[?25l',
        '\x1b(B',
      ),
      sgr.map((codes) => `\x1b[${codes}m`),
      fc.tuple(count, fc.constantFrom(...'ABCDEFGd')).map((parts) => `\x1b[${parts.join('')}`),
      fc.tuple(count, count).map((place) => `\x1b[${place.join(';')}H`),
      fc.constantFrom('K', '1K', '2K', 'J', '1J', '2J', '2X').map((erase) => `\x1b[49m\x1b[${erase}`),
    );
    const property = fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), async (pieces) => {
      const text = `\n${pieces.join('')}`;
      await expectSameAsXterm(await open(text), text);
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });

  it('wraps at a given width, with no empty line after a full one', async () => {
    expect(gridToText(await open('abcd\nefghi日', 'a.txt', { cols: 4 }))).to.equal('abcd\nefgh\ni日');
  });

  it('loses nothing, and adds no line, for spaces or a tab after a full line', async () => {
    expect(gridToText(await open('hello \nworld  x', 'a.txt', { cols: 5 }))).to.equal('hello\nworld\n  x');
    expect(gridToText(await open('abcdefgh\tX', 'a.txt', { cols: 8 }))).to.equal('abcdefgh\nX');
  });

  it('opens its own ANSI export, also under the name .ans', async () => {
    const grid = new GlyphGrid(4, 2);
    grid.print(0, 0, '█é日\nok', 0x123456, 0xabcdef, { flags: GlyphGrid.BOLD });
    expect(cellsOf(await open(gridToAnsi(grid), 'out.ans'))).to.eql(cellsOf(grid));
  });
});

describe('ANSI art', () => {
  it('reads code page 437, pictures for control bytes, and bold as bright', async () => {
    const grid = await open(bytesOf('\x01\xdb\x1b[1;33;44m\xb0\x1b[0m\x1b[2C\x03\r\n\x1b[5;41m!\x1aafter'), 'ART.ANS');
    expect(gridToText(grid)).to.equal('☺█░  ♥\n!');
    expect([grid.cols, grid.fg[0], grid.fg[2], grid.bg[2], grid.bg[3], grid.bg[80]]).to.eql([
      80, 0xaaaaaa, 0xffff55, 0xaa, 0, 0xaa0000,
    ]);
  });

  it('takes its width and iCE colours from a SAUCE record, which it does not show', async () => {
    const grid = await open(withSauce('\x1b[5;41mabcd\t\x1a', { cols: 3, ice: true, comment: 'hello' }), '');
    expect(gridToText(grid)).to.equal('abc\nd○→');
    expect(grid.bg[0]).to.equal(0xff5555);
  });

  it('is known without a name, by its escapes', async () => {
    expect(gridToText(await open(bytesOf('\x1b[31m\xdc\r\xdf'), ''))).to.equal('▄\n▀');
  });
});

describe('REXPaint images', () => {
  const old = Uint8Array.from([...integers(2), ...XP_LAYERS]);
  for (const [form, bytes] of Object.entries({
    packed: gzipSync(XP),
    unpacked: XP,
    'with no version': gzipSync(old),
  })) {
    it(`flattens the layers of one that is ${form}`, async () => {
      const grid = await open(bytes, 'map.xp');
      expect(gridToText(grid)).to.equal('A☺\n█');
      expect([...grid.bg]).to.eql([0x040506, 0x040506, 0x000009, GlyphGrid.TRANSPARENT]);
      expect([grid.fg[0], grid.fg[2]]).to.eql([0x010203, 0xff0000]);
    });
  }

  it('refuses every cut-off copy', async () => {
    for (const whole of [XP, gzipSync(XP)]) {
      for (let length = 0; length < whole.length; length += 3) {
        expect((await rejectionOf(open(whole.slice(0, length), 'map.xp'))).code).to.equal('invalid-file');
      }
    }
  });
});

describe('damaged and oversized files', () => {
  const art = withSauce('\x1b[2J\x1b[1;31m\xdb\xb2\x1b[12C\x1b[s\r\n\x1b[3;4H\x1b[44mab\x1b[u\x1b[K\x1b[1;9;8;7t.', {
    cols: 20,
  });
  const log = new TextEncoder().encode(
    '\x1b[38;2;1;2;3mé日\t\x1b[48;5;200m👩‍🚀\x1b[0m\n\x1b]0;title\x07\x1b[2A\x1b[10Gend',
  );
  const files = {
    'a.ans': [art],
    'a.txt': [log],
    'a.xp': [XP],
    'packed.xp': [XP, gzipSync],
    'damaged.xp': [gzipSync(XP)],
  };

  for (const [name, [whole, pack = (bytes) => bytes]] of Object.entries(files)) {
    it(`gives a grid or an error in words for ${name}, cut off and changed`, async () => {
      const place = fc.nat(whole.length - 1);
      const changes = fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 4 });
      const property = fc.property(fc.option(place, { nil: undefined, freq: 2 }), changes, async (length, edits) => {
        const bytes = Object.assign(whole.slice(), Object.fromEntries(edits)).slice(0, length);
        const result = await open(pack(bytes), name).catch((error) => error);
        if (result instanceof Error)
          return void expect(result.code, result.stack).to.be.oneOf(['invalid-file', 'too-large']);
        expect(result.glyphs.length).to.equal(result.cols * result.rows);
        expect(gridToText(result).replaceAll('\n', '')).not.to.match(/\p{Cc}/u);
      });
      await fc.assert(property, { seed: 3, numRuns: 120 });
    });
  }

  const oversized = {
    'a jump down': ['\x1b[999999999Bx', 'a.ans'],
    'a jump across': ['\x1b[5000Cx'],
    'a jump to a far corner': ['\x1b[4000;4000Hx'],
    'too many lines': ['x\n'.repeat(5000)],
    'too long a line': ['x'.repeat(5000)],
    'a SAUCE width': [withSauce('x', { cols: 60_000 })],
    'endless erasing': [`\x1b[500;500Hx${'\x1b[2J'.repeat(100_000)}`],
    'a layer size': [gzipSync(Uint8Array.from(integers(-1, 1, 2e9, 2e9))), 'a.xp'],
    'a file size': [new Uint8Array(17 * 2 ** 20)],
  };
  for (const [what, file] of Object.entries(oversized)) {
    it(`refuses ${what} past the limit`, async () => {
      expect((await rejectionOf(open(...file))).code).to.equal('too-large');
    });
  }

  it('stops unpacking at the limit', async () => {
    const zeros = new Blob(Array(70).fill(new Uint8Array(2 ** 20))).stream();
    const bomb = await new Response(zeros.pipeThrough(new CompressionStream('gzip'))).blob();
    expect((await rejectionOf(open(bomb, 'a.xp'))).message).to.match(/unpacks to over 64 MB/);
  });
});
