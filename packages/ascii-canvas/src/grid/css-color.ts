const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0');

/** A grid's colour as CSS. It imports nothing, since the worker's script holds all that it imports. */
export const cssColor = (color: number): string =>
  `#${hex(color & 0xffffff, 6)}${color >> 24 === 0 ? '' : hex(~color >>> 24, 2)}`;
