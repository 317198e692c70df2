import { linearRgb, numberParser, parseColor, type Parser } from '../../core/src/index.js';

const parseLevel = numberParser({ min: 0, units: { '%': 0.01 } });

/** The largest number that is a level. Above it, a number is a colour such as `0x203040`. */
const MAX_LEVEL = 16;

/** Ambient light, in linear: a CSS colour, or a level of white such as `0.2` or `20%`. */
export const parseAmbient: Parser<[number, number, number]> = (value, name) => {
  const isLevel =
    typeof value === 'number' ? value <= MAX_LEVEL : /^\s*(-?\d{0,2}([.,]\d+)?|[\d.]+\s*%)\s*$/.test(String(value));
  if (!isLevel) return linearRgb(parseColor(value, name));
  const level = parseLevel(value, name);
  return [level, level, level];
};
