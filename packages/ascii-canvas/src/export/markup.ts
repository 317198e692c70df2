import type { Appearance } from '../draw/compose.js';
import { drawnShape } from '../glyphs/drawn.js';
import type { Typeface } from '../glyphs/typeface.js';
import { BOLD, ITALIC, STRIKE, UNDERLINE, type GlyphGridData } from '../grid/cells.js';
import { alphaOf } from '../grid/colors.js';
import { cssColor } from '../grid/css-color.js';
import { runsOf, textOfRun, type Run } from './runs.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => ENTITIES[character]);

type Values = Record<string, string | number | false | undefined>;

const given = (values: Values) => Object.entries(values).filter(([, value]) => value || value === 0);

/** `content` must be markup already. */
function tag(name: string, attributes: Values, content = ''): string {
  const pairs = given(attributes).map(([key, value]) => ` ${key}="${escape(String(value))}"`);
  return `<${name}${pairs.join('')}>${content}</${name}>`;
}

const declarations = (values: Values) =>
  given(values)
    .map((pair) => pair.join(':'))
    .join(';');

const styleOf = (styles: number): Values => ({
  'font-weight': (styles & BOLD) > 0 && 'bold',
  'font-style': (styles & ITALIC) > 0 && 'italic',
  'text-decoration': `${styles & UNDERLINE ? 'underline' : ''} ${styles & STRIKE ? 'line-through' : ''}`.trim(),
});

export function writeHtml(grid: GlyphGridData, appearance: Appearance, { font }: Typeface): string {
  const colors = (fg?: number, bg?: number) => ({
    color: fg !== undefined && cssColor(fg),
    background: bg !== undefined && cssColor(bg),
  });
  const span = (run: Run) => {
    const style = declarations({ ...colors(run.fg, run.bg), ...styleOf(run.styles) });
    return style ? tag('span', { style }, escape(textOfRun(run))) : escape(textOfRun(run));
  };
  const style = declarations({
    ...colors(appearance.theme.fg, appearance.theme.bg),
    font: `${font.style} ${font.weight} ${font.size}px/${font.lineHeight ? `${font.lineHeight}px` : 'normal'} ${font.family}`,
    'letter-spacing': `${font.letterSpacing}px`,
    width: 'max-content',
  });
  // HTML drops a line break that comes straight after <pre>.
  const lines = runsOf(grid, appearance).map((runs) => runs.map(span).join(''));
  return tag('pre', { style }, (lines[0] ? '' : '\n') + lines.join('\n'));
}

/** With opacity apart from the colour, since many drawing programs read no eight-digit colours. */
const paint = (property: string, color: number, opacity = 1): Values => ({
  [property]: cssColor(color & 0xffffff),
  opacity: opacity * alphaOf(color) < 255 && ((opacity * alphaOf(color)) / 255).toFixed(3),
});

/** Text stays text, each glyph at its own cell. Box, block and braille glyphs are shapes, so that they join. */
export function writeSvg(grid: GlyphGridData, appearance: Appearance, typeface: Typeface): string {
  const { theme } = appearance;
  const cell = typeface.cellAt(1);
  const { size, baseline } = typeface.setIn(cell);
  const [width, height] = [grid.cols * cell.width, grid.rows * cell.height];

  function background({ glyphs, bg }: Run, y: number): string {
    if (bg === undefined) return '';
    const cells = glyphs.reduce((sum, { span }) => sum + span, 0);
    return tag('rect', {
      x: glyphs[0].col * cell.width,
      y,
      width: cells * cell.width,
      height: cell.height,
      ...paint('fill', bg),
    });
  }

  function foreground({ glyphs, fg = theme.fg, styles }: Run, y: number): string {
    let [shapes, letters] = ['', ''];
    for (const { text, col, span } of glyphs) {
      const shape = drawnShape(text, cell);
      if (shape) {
        const { path: d, stroke, opacity } = shape;
        const look = stroke
          ? { fill: 'none', 'stroke-width': stroke, ...paint('stroke', fg) }
          : paint('fill', fg, opacity);
        const rendering = /[aQL]/.test(d) && 'auto';
        shapes += tag('path', {
          d,
          transform: `translate(${col * cell.width} ${y})`,
          ...look,
          'shape-rendering': rendering,
        });
      } else letters += text === ' ' ? text : tag('tspan', { x: (col + span / 2) * cell.width }, escape(text));
    }
    return (
      shapes + (letters.trim() && tag('text', { y: y + baseline, ...paint('fill', fg), ...styleOf(styles) }, letters))
    );
  }

  const rows = runsOf(grid, appearance);
  const layer = (draw: typeof background) =>
    rows.map((runs, row) => runs.map((run) => draw(run, row * cell.height)).join(''));
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': typeface.font.family,
    'font-size': size.toFixed(2),
    'font-weight': typeface.font.weight,
    'font-style': typeface.font.style,
    'text-anchor': 'middle',
    'shape-rendering': 'crispEdges',
  };
  const page = tag('rect', { width, height, ...paint('fill', theme.bg) });
  return tag('svg', root, [page, ...layer(background), ...layer(foreground)].filter(Boolean).join('\n'));
}
