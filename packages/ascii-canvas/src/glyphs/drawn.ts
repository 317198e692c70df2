import type { Size } from '../../../core/src/index.js';
import { boxShape } from './box-lines.js';
import { rectangle, type Shape } from './shape.js';

/** For each glyph from U+2596, a bit for its upper left, upper right, lower left and lower right quarter. */
const QUARTERS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

/** The column and row of each of braille's eight dots. */
const DOTS = ['00', '01', '02', '10', '11', '12', '03', '13'];

function blockShape(code: number, { width, height }: Size): Shape {
  const eighths = (...edges: number[]) => {
    const [left, top, right, bottom] = edges.map((edge, index) =>
      Math.round((edge * (index % 2 ? height : width)) / 8),
    );
    return rectangle(left, top, right, bottom);
  };
  if (code === 0x2580) return { path: eighths(0, 0, 8, 4) };
  if (code <= 0x2588) return { path: eighths(0, 0x2588 - code, 8, 8) };
  if (code <= 0x258f) return { path: eighths(0, 0, 0x2590 - code, 8) };
  if (code === 0x2590) return { path: eighths(4, 0, 8, 8) };
  if (code <= 0x2593) return { path: eighths(0, 0, 8, 8), opacity: (code - 0x2590) / 4 };
  if (code === 0x2594) return { path: eighths(0, 0, 8, 1) };
  if (code === 0x2595) return { path: eighths(7, 0, 8, 8) };
  const quarters = [eighths(0, 0, 4, 4), eighths(4, 0, 8, 4), eighths(0, 4, 4, 8), eighths(4, 4, 8, 8)];
  return { path: quarters.filter((_, bit) => QUARTERS[code - 0x2596] & (1 << bit)).join('') };
}

function brailleShape(bits: number, { width, height }: Size): Shape {
  const pitch = Math.min(width / 2, height / 4);
  const side = pitch < 1 ? pitch : Math.max(1, Math.floor(pitch * 0.7));
  const dots = DOTS.filter((_, bit) => bits & (1 << bit)).map(([col, row]) => {
    const left = Math.floor(((Number(col) + 0.5) * width) / 2 - side / 2);
    const top = Math.floor(((Number(row) + 0.5) * height) / 4 - side / 2);
    const radius = side / 2;
    const halfTurn = (across: number) => `a${radius} ${radius} 0 0 1 ${across} 0`;
    // A circle of few pixels is only a blurred square.
    if (side < 4) return rectangle(left, top, left + side, top + side);
    return `M${left} ${top + radius}${halfTurn(side)}${halfTurn(-side)}z`;
  });
  return { path: dots.join('') };
}

/** The shape of a box, block or braille glyph. Fonts leave gaps between these, or lack them. */
export function drawnShape(glyph: string, cell: Size): Shape | undefined {
  const code = glyph.length === 1 ? glyph.charCodeAt(0) : 0;
  if (code >= 0x2500 && code < 0x2580) return boxShape(glyph, cell);
  if (code >= 0x2580 && code < 0x25a0) return blockShape(code, cell);
  return code >= 0x2800 && code < 0x2900 ? brailleShape(code - 0x2800, cell) : undefined;
}
