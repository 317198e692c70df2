import {
  invalidValue,
  numberParser,
  parseColor,
  vectorParser,
  type ColorInput,
  type NumberRules,
  type Parser,
} from '../../core/src/index.js';
import { parseAmbient, PictureElement, placePool, setting, type PoolValues } from '../../element/src/index.js';
import {
  DEFAULT_LOOK,
  LOOK_PARSERS,
  Pool,
  type Bounds,
  type Fog,
  type Look,
  type Sky,
  type ViewOptions,
} from '../../scene/src/index.js';
import { METRES } from './camera/values.js';

const parseStrength = numberParser({ min: 0 });

const parseDirection: Parser<number[]> = (value, name) => {
  const direction = vectorParser(3)(value, name);
  if (direction.some((part) => part !== 0)) return direction;
  throw invalidValue(name, value, 'the way that the light travels, such as "1 -2 -1"');
};

/** The words of a text, where a colour such as `rgb(1 2 3)` is one word. */
const wordsOf = (value: unknown): string[] => String(value).match(/[^\s,(]+(\([^)]*\))?/g) ?? [];

const parseSky: Parser<Sky> = (value, name) => {
  const colors = wordsOf(value).map((word) => parseColor(word, `Each part of ${name}`));
  const [top, horizon, bottom] = colors;
  if (horizon && colors.length <= 3) return { top, horizon, bottom };
  throw invalidValue(name, value, 'two or three colours from the top down, such as "navy skyblue"');
};

const parseFog: Parser<Fog> = (value, name) => {
  const words = wordsOf(value);
  if (words.length !== 3) throw invalidValue(name, value, 'a colour and two distances, such as "white 10 80"');
  const distance = (word: string, rules: NumberRules, end: string) =>
    numberParser({ ...rules, units: METRES })(word, `The ${end} of ${name}`);
  const near = distance(words[1], { min: 0 }, 'start');
  return {
    color: parseColor(words[0], `The colour of ${name}`),
    near,
    far: distance(words[2], { above: near }, 'end'),
  };
};

/** Above and in front of the model, as shares of its bounds. */
const POOL_HOME = [0.5, 1, 1];

/** At `shadow-intensity="1"`, which most pages for `<model-viewer>` have. Its hard shadow is about as dark. */
const GROUND_SHADOW_OPACITY = 0.4;

const look = (name: keyof Look) => setting(LOOK_PARSERS[name], DEFAULT_LOOK[name]);

/** The part of `<rw-viewport>` that says how its scene is lit and drawn. */
export abstract class LookElement extends PictureElement {
  /** A CSS colour behind the scene. Transparent by default. */
  @setting(parseColor) background?: ColorInput;
  /** A gradient behind the scene: the colours of its top, its horizon and, if it differs, its bottom. */
  @setting(parseSky) sky?: string;
  /** Haze: its colour, and the distances at which it starts and at which it hides all. */
  @setting(parseFog) fog?: string;
  /** The light that reaches everything: a strength such as 0.3, or a colour. */
  @setting(parseAmbient) ambient?: ColorInput;
  /** The way that the key light travels. By default as the file has it, or else from over the left shoulder. */
  @setting(parseDirection) keyDirection?: string | ArrayLike<number>;
  /** The key light's colour. */
  @setting(parseColor) keyColor?: ColorInput;
  /** The key light's strength. */
  @setting(parseStrength) keyEnergy?: number;
  /** How many steps of light there are, counting the dark one. */
  @look('bands') bands!: number;
  /** How far light reaches round the dark side, from 0 to 1. */
  @look('wrap') wrap!: number;
  /** Whether the key light casts shadows. */
  @look('shadows') shadows!: boolean;
  /** How dark a shadow the scene casts on an unseen floor. 1 is usual, and 2.5 is black. */
  @setting(parseStrength, DEFAULT_LOOK.groundShadow) shadowIntensity!: number;
  /** The width of outlines, in pixels. With no value, 2. */
  @setting((value, name) => LOOK_PARSERS.outline(value === '' ? 2 : value, name), DEFAULT_LOOK.outline)
  outline!: number;
  /** The colour of outlines. */
  @look('outlineColor') outlineColor!: ColorInput;
  /** The share of the key light that is left where it does not reach, as a colour. */
  @look('shadeColor') shadeColor!: ColorInput;
  /** The strength of the light along edges. */
  @look('rim') rim!: number;
  /** The strength of the highlight on glossy materials. */
  @look('highlight') highlight!: number;
  /** `msaa` or `none`. */
  @look('antialias') antialias!: Look['antialias'];
  /** Whether what is out of sight is left out. The picture is the same either way. */
  @look('culling') culling!: boolean;
  /** How many pixels a level of detail may stray. 0 keeps full detail. */
  @look('detailError') detailError!: number;

  /** The settings as `viewScene` takes them. Pools are placed in `bounds`. */
  protected lookOptions(pools: readonly PoolValues[], bounds: Bounds): Omit<ViewOptions, 'camera' | 'aspect'> {
    const read = <T>(parse: Parser<T>, value: unknown) => (value === undefined ? undefined : parse(value, 'A setting'));
    const names = Object.keys(LOOK_PARSERS) as (keyof this & string)[];
    const box = bounds.empty ? { min: [0, 0, 0], max: [0, 0, 0] } : bounds;
    return {
      background: this.background,
      ambient: read(parseAmbient, this.ambient),
      sky: read(parseSky, this.sky),
      fog: read(parseFog, this.fog),
      key: {
        direction: read(parseDirection, this.keyDirection),
        color: this.keyColor,
        energy: this.keyEnergy,
      },
      pools: pools.map((pool) => new Pool({ ...pool, ...placePool(pool, box, POOL_HOME) })),
      look: {
        ...Object.fromEntries(names.map((name) => [name, this[name]])),
        groundShadow: Math.min(this.shadowIntensity * GROUND_SHADOW_OPACITY, 1),
      },
    };
  }
}
