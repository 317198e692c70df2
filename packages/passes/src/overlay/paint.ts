import type { Size } from '../../../core/src/index.js';
import type { Caption } from './captions.js';

type Context = OffscreenCanvasRenderingContext2D;

export const POSITIONS = ['top-left', 'top', 'top-right', 'center', 'bottom-left', 'bottom', 'bottom-right'] as const;

interface LogoLayout {
  position: (typeof POSITIONS)[number];
  width: number;
  margin: number;
}

/** `logo` has its bottom row first, as `decodeImage` gives it. */
export function paintLogo(context: Context, area: Size, logo: ImageBitmap, layout: LogoLayout): void {
  const { position, margin } = layout;
  const width = layout.width || Math.min(logo.width, area.width / 5, (area.height / 5) * (logo.width / logo.height));
  const height = (width * logo.height) / logo.width;
  const place = (room: number, near: string, far: string) =>
    position.includes(near) ? margin : position.includes(far) ? room - margin : room / 2;
  context.save();
  context.imageSmoothingQuality = 'high';
  context.translate(place(area.width - width, 'left', 'right'), place(area.height - height, 'top', 'bottom') + height);
  context.scale(1, -1);
  context.drawImage(logo, 0, 0, width, height);
  context.restore();
}

/** Breaks between words, in scripts without spaces too, and keeps punctuation with the word before it. */
function wrap(context: Context, paragraph: string, width: number): string[] {
  const lines = [''];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(paragraph)) {
    const line = lines[lines.length - 1];
    if (line && isWordLike && context.measureText(line + segment).width > width) lines.push(segment);
    else lines[lines.length - 1] += segment;
  }
  return lines.map((line) => line.trim());
}

interface CaptionStyle {
  fontFamily: string;
  fontSize: number;
  color: string;
  margin: number;
}

export function paintCaptions(context: Context, area: Size, captions: readonly Caption[], style: CaptionStyle): void {
  const size = style.fontSize || area.height / 19;
  const lineHeight = size * 1.4;
  const padding = size * 0.45;
  const room = area.width - 2 * (style.margin + padding);
  context.font = `500 ${size}px ${style.fontFamily}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  for (const atTop of [true, false]) {
    const paragraphs = captions.filter((caption) => caption.atTop === atTop).flatMap(({ text }) => text.split('\n'));
    const lines = paragraphs.flatMap((paragraph) => wrap(context, paragraph, room)).filter(Boolean);
    const top = atTop ? style.margin : area.height - style.margin - lines.length * lineHeight;
    const middle = area.width / 2;
    // One path, so that the boxes of neighbouring lines join without a darker seam.
    context.beginPath();
    for (const [row, line] of lines.entries()) {
      const half = Math.min(context.measureText(line).width, room) / 2 + padding;
      context.roundRect(middle - half, top + row * lineHeight, 2 * half, lineHeight, size * 0.2);
    }
    context.fillStyle = 'rgb(8 10 16 / 72%)';
    context.fill();
    context.fillStyle = style.color;
    // Isolated, so that a line runs the way of its own script, and not the page's.
    for (const [row, line] of lines.entries())
      context.fillText(`\u2068${line}\u2069`, middle, top + (row + 0.53) * lineHeight, room);
  }
}
