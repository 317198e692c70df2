import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { GlyphGrid } from 'renderwright/ascii-canvas';
import { asciiCanvas, colorOfCell, removeAll, until } from '../../../../test/support/ascii.js';
import { decodeSrgb, encodeSrgb, expectClose, shownBy } from '../../../../test/support/pixels.js';

const { OPAQUE, UNLIT } = GlyphGrid;
const falloff = (distance, range, power = 0) =>
  distance < range ? (1 - (distance / range) ** 4) ** 2 / distance ** power : 0;
const linear = (...bytes) => bytes.map((byte) => decodeSrgb(byte / 255));

/** The map again, with a space for each cell that is dark. */
function litPart(rows, x, y) {
  const element = asciiCanvas(`cols="${rows[0].length}" rows="${rows.length}" ambient="0"`, {
    pools: [{ x, y, range: 99 }],
  });
  rows.forEach((row, y) =>
    [...row].forEach((cell, x) => element.grid.put(x, y, cell, 0, 0, cell === '#' ? OPAQUE : 0)),
  );
  return rows.map((row, y) => [...row].map((cell, x) => (element.lightAt(x, y)[0] > 0 ? cell : ' ')).join(''));
}

describe('Light on cells', () => {
  afterEach(removeAll);

  it('is summed in linear over the ambient, with the falloff of a pool in a viewport', async () => {
    const inside = '<rw-pool position="2 1" color="#ffb040" range="6" energy="0.8"></rw-pool>';
    const pools = [{ x: 8.5, y: 0.25, color: 0x2040ff, range: 7, energy: 2, attenuation: 1 }];
    const element = asciiCanvas('cols="12" rows="3" ambient="#202830"', { inside, pools });
    element.grid.fill(0, 0, 12, 3, '█', 0xc0b0a0);
    element.grid.fill(0, 2, 12, 1, ' ', 0, 0xc0b0a0);
    const image = await element.snapshot();
    for (let at = 0; at < 36; at++) {
      const [x, y] = [at % 12, Math.floor(at / 12)];
      const [amber, blue] = [
        0.8 * falloff(Math.hypot(x - 2, y - 1), 6),
        2 * falloff(Math.hypot(x - 8.5, y - 0.25), 7, 1),
      ];
      const light = linear(32, 40, 48).map(
        (base, c) => base + amber * linear(255, 176, 64)[c] + blue * linear(32, 64, 255)[c],
      );
      expectClose(element.lightAt(x, y), light, 1e-5);
      expectClose(element.lightLevels.slice(at * 3, at * 3 + 3), light, 1e-5);
      const color = linear(192, 176, 160).map((albedo, c) => 255 * encodeSrgb(Math.min(1, albedo * light[c])));
      expectClose(colorOfCell(image, x, y), [...color, 255], 0.7, `${x},${y}`);
    }
  });

  it('leaves every level of colour as it is in a light of 1, and unlit cells in any', async () => {
    const element = asciiCanvas('hidden cols="256" rows="1" ambient="1"');
    element.grid.bg.forEach((_, level, bg) => (bg[level] = level));
    const blues = async () =>
      [...(await element.snapshot({ width: 256, height: 2 })).data.filter((_, at) => at % 4 === 2)].slice(0, 256);
    expect(await blues()).to.eql([...element.grid.bg]);
    element.ambient = 0;
    element.grid.fill(200, 0, 1, 1, undefined, undefined, undefined, UNLIT);
    expect((await blues()).filter(Boolean)).to.eql([200]);
  });

  it('lights a wall and not what is behind it', () => {
    expect(litPart(['.........', '...#.....', '.........'], 0, 1)).to.eql(['.......  ', '...#     ', '.......  ']);
    expect(litPart(['#####..', '#...#..', '#####..'], 1, 1)).to.eql(['#####  ', '#...#  ', '#####  ']);
    expect(litPart(['..#..', '..#..'], -5, 0), 'from outside').to.eql(['..#  ', '..#  ']);
  });

  it('reaches a floor when a light there would reach back, and never passes through the middle of a wall', async () => {
    const element = asciiCanvas('cols="9" rows="7" ambient="0"');
    const reaches = (from, to) => {
      element.pools = [{ x: from % 9, y: Math.floor(from / 9), range: 99 }];
      return element.lightAt(to % 9, to / 9)[0] > 0;
    };
    const property = fc.property(fc.array(fc.nat(62), { maxLength: 16, size: 'max' }), fc.nat(62), (walls, eye) => {
      element.grid.clear();
      for (const at of walls) if (at !== eye) element.grid.put(at % 9, at / 9, '#', 0, 0, OPAQUE);
      for (let other = 0; other < 63; other++) {
        if (element.grid.flags[other]) continue;
        // How near the line between the two comes to a wall's centre, by the diamond that fits in its cell.
        const along = (share, of) => of(eye) + (of(other) - of(eye)) * share;
        const nearest = Math.min(
          ...Array.from({ length: 81 }, (_, step) => [
            along(step / 80, (at) => at % 9),
            along(step / 80, (at) => Math.floor(at / 9)),
          ])
            .filter(([x, y]) => element.grid.get(x + 0.5, y + 0.5).flags)
            .map(([x, y]) => Math.abs(x - Math.round(x)) + Math.abs(y - Math.round(y))),
        );
        const isLit = reaches(eye, other);
        expect(reaches(other, eye)).to.equal(isLit);
        if (nearest < 0.49 || nearest === Infinity) expect(isLit, `${eye} to ${other}`).to.equal(nearest === Infinity);
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });

  it('answers at once when a pool moves, hides or leaves, or a door opens', async () => {
    const element = asciiCanvas('cols="9" rows="1"', { inside: '<rw-pool position="0 0" range="4"></rw-pool>' });
    const pool = element.firstChild;
    const isLit = () => element.lightAt(2, 0)[0] > 0.5;
    expect(isLit()).to.equal(true);
    element.grid.put(1, 0, '+', undefined, undefined, OPAQUE);
    expect(isLit()).to.equal(false);
    pool.position = '50% 50%';
    expect(element.lightAt(4, 0)[0]).to.be.closeTo(1.05, 1e-6);
    pool.hidden = true;
    expect(isLit()).to.equal(false);
    pool.remove();
    expect([element.lightAt(8, 0), element.lightAt(9, 0)]).to.eql([
      [1, 1, 1],
      [0, 0, 0],
    ]);
  });

  it('is drawn again when a pool changes, and says what is wrong with one', async () => {
    const element = asciiCanvas('cols="1" rows="1"', { ambient: 0, inside: '<rw-pool color="red"></rw-pool>' });
    element.grid.put(0, 0, '█', 0xffffff);
    await element.present();
    element.firstChild.color = 'blue';
    await until(() => colorOfCell(shownBy(element), 0, 0)[2] === 255);
    element.pools = [{ x: 1 }];
    await until(() => element.error);
    expect(element.error.message).to.match(/A pool's y must be a number/);
  });
});
