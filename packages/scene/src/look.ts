import {
  choiceParser,
  invalidValue,
  numberParser,
  parseBoolean,
  parseColor,
  type ColorInput,
  type Parser,
  type Rgba,
} from '../../core/src/index.js';
import { optional, parseAmount, parseShare } from './watched.js';

/** Haze that starts at `near` and hides all at `far`, in the scene's units from the camera. */
export interface Fog<Color = ColorInput> {
  readonly color: Color;
  readonly near: number;
  readonly far: number;
}

/** A gradient behind the scene. Below the horizon it keeps that colour, unless it has a `bottom`. */
export interface Sky<Color = ColorInput> {
  readonly top: Color;
  readonly horizon: Color;
  readonly bottom?: Color;
}

export const parseFog = optional<Fog<Rgba>>((value, name) => {
  if (!(value instanceof Object)) throw invalidValue(name, value, '{ color, near, far }');
  const { color, near = 0, far } = value as Partial<Fog>;
  const start = parseAmount(near, "The fog's near");
  const end = numberParser({ above: start })(far, "The fog's far");
  return Object.freeze({ color: parseColor(color, "The fog's color"), near: start, far: end });
});

export const parseSky = optional<Sky<Rgba>>((value, name) => {
  if (!(value instanceof Object)) throw invalidValue(name, value, '{ top, horizon, bottom }');
  const { top, horizon, bottom = horizon } = value as Partial<Sky>;
  const read = (color: unknown, part: string) => parseColor(color, `The sky's ${part}`);
  return Object.freeze({ top: read(top, 'top'), horizon: read(horizon, 'horizon'), bottom: read(bottom, 'bottom') });
});

/** How a scene is drawn, beside its lights. */
export interface Look {
  /** How many steps of light there are, counting the dark one. */
  readonly bands: number;
  /** How far light reaches round the dark side. */
  readonly wrap: number;
  /** Whether the key casts shadows. */
  readonly shadows: boolean;
  /** How dark a shadow the scene casts on an unseen floor beneath it. */
  readonly groundShadow: number;
  /** The width of outlines, in pixels of the element as shown. */
  readonly outline: number;
  readonly outlineColor: Rgba;
  /** The share of the key's light that is left where the key does not reach. */
  readonly shadeColor: Rgba;
  /** The strength of the light along edges. */
  readonly rim: number;
  /** The strength of the highlight on glossy materials. */
  readonly highlight: number;
  readonly antialias: 'msaa' | 'none';
  /** Whether what is out of sight is left out. The picture is the same either way. */
  readonly culling: boolean;
  /** How many pixels a level of detail may stray; with multisampling, 0.4 times as many. 0 keeps full detail. */
  readonly detailError: number;
}

export const DEFAULT_LOOK: Look = {
  bands: 3,
  wrap: 0.25,
  shadows: false,
  groundShadow: 0,
  outline: 0,
  outlineColor: [0.1, 0.08, 0.12, 1],
  shadeColor: [0, 0, 0, 1],
  rim: 0,
  highlight: 0.5,
  antialias: 'msaa',
  culling: true,
  detailError: 0.25,
};

/** What checks each setting of a look, as typed in HTML or given in code. */
export const LOOK_PARSERS: { readonly [Name in keyof Look]: Parser<Look[Name]> } = {
  bands: numberParser({ min: 2, max: 256, whole: true }),
  wrap: parseShare,
  shadows: parseBoolean,
  groundShadow: parseShare,
  outline: numberParser({ min: 0, max: 64, units: { px: 1 } }),
  outlineColor: parseColor,
  shadeColor: parseColor,
  rim: parseAmount,
  highlight: parseAmount,
  antialias: choiceParser(['msaa', 'none']),
  culling: parseBoolean,
  detailError: numberParser({ min: 0, units: { px: 1 } }),
};
