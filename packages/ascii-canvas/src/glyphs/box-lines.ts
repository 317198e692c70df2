import type { Size } from '../../../core/src/index.js';
import { rectangle, type Shape } from './shape.js';

const [NONE, LIGHT, HEAVY, DOUBLE] = [0, 1, 2, 3];

/** For each glyph from U+2500, the weight of its left, upper, right and lower arm. */
const ARMS =
  '1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 0011 0021 0012 0022 ' +
  '1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112 ' +
  '0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021 ' +
  '1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121 ' +
  '1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 1010 2020 0101 0202 ' +
  '3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313 ' +
  '0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100 ' +
  '0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201 ';

const DASHES = ['╌╍╎╏', '┄┅┆┇', '┈┉┊┋'];

const lightWidth = ({ width, height }: Size) => Math.max(1, Math.round(Math.min(width, height) / 9));

/** Where a line of this weight begins and ends, across a side of the cell. */
function band(side: number, weight: number, light: number): [number, number] {
  const start = Math.floor((side - light) / 2);
  const extra = weight === DOUBLE ? light : weight === HEAVY ? Math.ceil(light / 2) : 0;
  return [start - extra, start + light + extra];
}

/** Each stroke of one arm, from the cell's edge to where it meets the others. */
function armPath(arms: number[], arm: number, cell: Size): string {
  const light = lightWidth(cell);
  const isLevel = arm % 2 === 0;
  const [length, breadth] = isLevel ? [cell.width, cell.height] : [cell.height, cell.width];
  const [weight, opposite] = [arms[arm], arms[(arm + 2) % 4]];
  const sides = isLevel ? [arms[1], arms[3]] : [arms[0], arms[2]];
  const crossing = Math.max(...sides, weight === HEAVY && sides.every((side) => side === NONE) ? HEAVY : LIGHT);

  /** A stroke that is blocked stops at the nearer of two crossing lines, which leaves the gap between them open. */
  function stroke([from, to]: number[], isBlocked: boolean): string {
    const [near, far] = band(length, crossing, light);
    const [start, end] = arm < 2 ? [0, isBlocked ? near + light : far] : [isBlocked ? far - light : near, length];
    return isLevel ? rectangle(start, from, end, to) : rectangle(from, start, to, end);
  }

  const [from, to] = band(breadth, weight, light);
  if (weight !== DOUBLE) return stroke([from, to], opposite === NONE && sides.every((side) => side === DOUBLE));
  return stroke([from, from + light], sides[0] === DOUBLE) + stroke([to - light, to], sides[1] === DOUBLE);
}

function dashedPath(arms: number[], count: number, cell: Size): string {
  const isLevel = arms[0] !== NONE;
  const [length, breadth] = isLevel ? [cell.width, cell.height] : [cell.height, cell.width];
  const [from, to] = band(breadth, Math.max(...arms), lightWidth(cell));
  const gap = Math.max(1, Math.round(length / count / 3));
  return Array.from({ length: count }, (_, index) => {
    const [start, end] = [index, index + 1].map((edge) => Math.round((edge * length) / count));
    return isLevel ? rectangle(start, from, end - gap, to) : rectangle(from, start, to, end - gap);
  }).join('');
}

function roundedPath([left, up]: number[], cell: Size): string {
  const light = lightWidth(cell);
  const [x, y] = [cell.width, cell.height].map((side) => band(side, LIGHT, light)[0] + light / 2);
  const radius = Math.max(0, Math.min(x, y) - 1);
  const [turnX, turnY] = [left ? x - radius : x + radius, up ? y - radius : y + radius];
  return `M${left ? 0 : cell.width} ${y}H${turnX}Q${x} ${y} ${x} ${turnY}V${up ? 0 : cell.height}`;
}

/** A box-drawing glyph, on whole pixels, so that it meets its neighbours. */
export function boxShape(glyph: string, cell: Size): Shape {
  const start = (glyph.charCodeAt(0) - 0x2500) * 5;
  const arms = [...ARMS.slice(start, start + 4)].map(Number);
  const stroke = lightWidth(cell);
  if ('╭╮╯╰'.includes(glyph)) return { path: roundedPath(arms, cell), stroke };
  if ('╱╲╳'.includes(glyph)) {
    const [rising, falling] = [`M0 ${cell.height}L${cell.width} 0`, `M0 0L${cell.width} ${cell.height}`];
    return { path: (glyph === '╲' ? '' : rising) + (glyph === '╱' ? '' : falling), stroke };
  }
  const dashes = DASHES.findIndex((group) => group.includes(glyph));
  if (dashes >= 0) return { path: dashedPath(arms, dashes + 2, cell) };
  return { path: arms.map((weight, arm) => (weight === NONE ? '' : armPath(arms, arm, cell))).join('') };
}
