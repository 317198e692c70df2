import { rgb } from '../grid/colors.js';

/** The sixteen colours of a VGA card, in ANSI order. DOS art is drawn for these. */
export const VGA_COLORS = [
  0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0x555555, 0xff5555, 0x55ff55,
  0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

/** The sixteen colours of xterm. */
export const TERMINAL_COLORS = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
  0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/** One of 256: the sixteen, a cube of 6×6×6, then 24 greys. */
export function indexedColor(index: number, sixteen: readonly number[]): number {
  if (index < 16) return sixteen[index];
  if (index >= 232) return (8 + (index - 232) * 10) * 0x010101;
  const level = (place: number) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / place) % 6];
  return rgb(level(36), level(6), level(1));
}
