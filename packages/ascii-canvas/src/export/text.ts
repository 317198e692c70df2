import type { Appearance } from '../draw/compose.js';
import { BOLD, ITALIC, STRIKE, UNDERLINE, type GlyphGridData } from '../grid/cells.js';
import { DEFAULT_THEME } from '../grid/colors.js';
import { glyphsOfRow, runsOf, textOfRun, withoutEndSpaces, type Run } from './runs.js';

const STYLE_CODES = [
  [BOLD, 1],
  [ITALIC, 3],
  [UNDERLINE, 4],
  [STRIKE, 9],
];

/** A grid as plain text: a line for each row, without the spaces at its end. */
export function gridToText(grid: GlyphGridData): string {
  const line = (row: number) => textOfRun({ glyphs: withoutEndSpaces(glyphsOfRow(grid, row)) });
  return Array.from({ length: grid.rows }, (_, row) => line(row)).join('\n');
}

function escaped(run: Run): string {
  const color = (code: number, value?: number) =>
    value === undefined ? [] : [code, 2, (value >> 16) & 255, (value >> 8) & 255, value & 255];
  const styles = STYLE_CODES.filter(([flag]) => run.styles & flag).map(([, code]) => code);
  const codes = [...styles, ...color(38, run.fg), ...color(48, run.bg)];
  return codes.length > 0 ? `\x1b[${codes.join(';')}m${textOfRun(run)}\x1b[0m` : textOfRun(run);
}

export const writeAnsi = (grid: GlyphGridData, appearance: Appearance): string =>
  runsOf(grid, appearance)
    .map((runs) => runs.map(escaped).join(''))
    .join('\n');

/** A grid as text with 24-bit colour escapes, for a terminal. A cell's own control bytes never reach it. */
export const gridToAnsi = (grid: GlyphGridData): string => writeAnsi(grid, { theme: DEFAULT_THEME });
