import { invalidValue, splitList, type Parser } from './parsers.js';

/** Red, green, blue and straight alpha, each from 0 to 1, sRGB-encoded. */
export type Rgba = readonly [number, number, number, number];

/** Any CSS colour, a number such as `0xffb040`, or three or four sRGB channels from 0 to 1. */
export type ColorInput = string | number | ArrayLike<number>;

export const toLinear = (encoded: number): number =>
  encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;

export const toEncoded = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;

/** The light of a colour, without its alpha. */
export const linearRgb = ([r, g, b]: Rgba): [number, number, number] => [toLinear(r), toLinear(g), toLinear(b)];

/**
 * `toLinear` and `toEncoded` for a `vec3`, within a tenth of a level in 255. Both carry on above 1. Their powers are
 * least-squares blends of roots, because a software renderer takes five times as long over `pow`.
 */
export const COLOR_GLSL = `
vec3 rwRoots(vec3 x, vec3 weights) {
  vec3 square = sqrt(x), fourth = sqrt(square);
  return weights.x * square + weights.y * sqrt(square * fourth) + weights.z * fourth;
}
vec3 toLinear(vec3 encoded) {
  vec3 base = encoded * (1. / 1.055) + .055 / 1.055;
  vec3 curve = base * base * rwRoots(base, vec3(0.126340, 0.947001, -0.073341));
  return mix(curve, encoded * (1. / 12.92), lessThanEqual(encoded, vec3(.04045)));
}
vec3 toEncoded(vec3 linear) {
  vec3 curve = rwRoots(linear, 1.055 * vec3(0.261996, 0.815149, -0.077145)) - .055;
  return mix(curve, linear * 12.92, lessThanEqual(linear, vec3(.0031308)));
}
`;

const fromInteger = (rgb: number): Rgba => [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, 1];

const MAX_REMEMBERED = 1024;
const remembered = new Map<string, Rgba | undefined>();
let swatch: OffscreenCanvasRenderingContext2D | null = null;

/** Lets the browser read the colour, so that every CSS syntax works, in a worker too. */
function paintSwatch(css: string): Rgba | undefined {
  if (typeof OffscreenCanvas === 'undefined') return undefined;
  const context = (swatch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
  const unpainted = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = unpainted;
  context.fillStyle = css;
  if (typeof context.fillStyle !== 'string') return undefined;
  context.globalCompositeOperation = 'copy';
  context.fillRect(0, 0, 1, 1);
  const [r, g, b, a] = context.getImageData(0, 0, 1, 1).data;
  return [r / 255, g / 255, b / 255, a / 255];
}

function fromChannels(items: unknown[]): Rgba | undefined {
  const [r, g, b, a = 1] = items.map(Number);
  return items.length <= 4 && [r, g, b, a].every((channel) => channel >= 0 && channel <= 1) ? [r, g, b, a] : undefined;
}

function fromText(text: string): Rgba | undefined {
  if (!remembered.has(text)) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    const hex = /^(?:#|0x)?([\da-f]{6})$/i.exec(text)?.[1];
    remembered.set(text, hex ? fromInteger(parseInt(hex, 16)) : (paintSwatch(text) ?? fromChannels(splitList(text))));
  }
  return remembered.get(text);
}

function readColor(value: unknown): Rgba | undefined {
  if (typeof value === 'string') return fromText(value.trim());
  if (typeof value === 'number') return value === (value & 0xffffff) ? fromInteger(value) : undefined;
  return fromChannels(splitList(value));
}

export const parseColor: Parser<Rgba> = (value, name) => {
  const color = readColor(value);
  if (!color) throw invalidValue(name, value, 'a CSS colour, such as "#ffb040" or "tomato"');
  return color;
};
