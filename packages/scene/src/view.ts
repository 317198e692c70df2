import {
  invalidValue,
  linearRgb,
  parseColor,
  RenderwrightError,
  type ColorInput,
  type Rgba,
  type View,
} from '../../core/src/index.js';
import { Bounds, type Matrix } from './bounds.js';
import { Material } from './data/material.js';
import { DEFAULT_LOOK, LOOK_PARSERS, parseFog, parseSky, type Fog, type Look, type Sky } from './look.js';
import type { Camera } from './nodes/camera.js';
import type { Pool } from './nodes/lights.js';
import type { Scene } from './nodes/scene.js';
import type { Volume } from './nodes/volume.js';
import { parseAmount, parseVector, type Vector } from './watched.js';

export const MAX_POOLS = 256;

/** A pool as it shines now, in the scene's space. */
export interface PoolLight {
  readonly position: Vector;
  /** Linear colour times energy. */
  readonly light: Vector;
  readonly range: number;
  readonly attenuation: number;
  /** Its light is multiplied by the square of `clamp((cos − cosOuter) / (cosInner − cosOuter))`, as in glTF. */
  readonly spot?: { readonly direction: Vector; readonly cosInner: number; readonly cosOuter: number };
}

/** What a pass of the `light` or `scene` stage is given. `viewScene` makes one for each frame. */
export interface SceneView extends View {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly viewMatrix: Matrix;
  readonly projection: Matrix;
  /** `direction` is the way that it travels, of length 1, and `light` is linear colour times energy. */
  readonly key: { readonly direction: Vector; readonly light: Vector };
  /** Linear light. */
  readonly ambient: Vector;
  /** Only those that are shown and give light. */
  readonly pools: readonly PoolLight[];
  /** Those that are shown. */
  readonly volumes: readonly Volume[];
  /** A pass adds the volumes that it has drawn, so that no later one draws them again. */
  readonly drawnVolumes: Set<Volume>;
  readonly background: Rgba;
  readonly fog?: Fog<Rgba>;
  readonly sky?: Sky<Rgba>;
  /** The unseen floor that takes the ground shadow, if the look has one. */
  readonly ground?: Bounds;
  readonly look: Look;
}

export interface ViewOptions {
  camera: Camera;
  /** The picture's width over its height. */
  aspect: number;
  /** What is not given comes from the scene's first `KeyLight`, or else from a white light over the left shoulder. */
  key?: { direction?: ArrayLike<number>; color?: ColorInput; energy?: number };
  /** Linear light. */
  ambient?: ArrayLike<number>;
  /** Pools beside the scene's own. They need no parent. */
  pools?: readonly Pool[];
  /** Transparent by default. */
  background?: ColorInput;
  /** These take the place of the scene's own. */
  fog?: Fog;
  sky?: Sky;
  /** The height of the unseen floor. By default, that of the scene's lowest point, with its models at rest. */
  groundLevel?: number;
  look?: { readonly [Name in keyof Look]?: Look[Name] | string | number };
}

/** The default key and ambient add up to 1, so that a fully lit surface shows its own colour. */
export const DEFAULT_KEY = { direction: [0.4, -0.52, -0.75], color: 0xffffff, energy: 0.7 } as const;
const DEFAULT_AMBIENT: Vector = [0.3, 0.3, 0.3];

const lightOf = (color: ColorInput, energy: number, name: string) =>
  linearRgb(parseColor(color, `${name}'s color`)).map((channel) => channel * parseAmount(energy, `${name}'s energy`));

function keyOf({ contents: { key: node } }: Scene, given: ViewOptions['key'] = {}): SceneView['key'] {
  // A node that is scaled to nothing faces no way.
  const own = node?.worldDirection.some(Boolean) ? node.worldDirection : DEFAULT_KEY.direction;
  const direction = parseVector(given.direction ?? own, "The key's direction");
  const length = Math.hypot(...direction);
  if (length === 0) throw invalidValue("The key's direction", direction, 'the way that the light travels');
  const { color, energy } = node ?? DEFAULT_KEY;
  return {
    direction: direction.map((part) => part / length),
    light: lightOf(given.color ?? color, given.energy ?? energy, 'The key'),
  };
}

function shine(pool: Pool): PoolLight {
  const { worldPosition: position, range, attenuation, angle, innerAngle } = pool;
  const round = { position, range, attenuation, light: lightOf(pool.color, pool.energy, 'A pool') };
  if (angle === undefined) return round;
  const [cosOuter, cosInner] = [angle, innerAngle ?? angle * 0.75].map((degrees) =>
    Math.cos((degrees * Math.PI) / 180),
  );
  return {
    ...round,
    spot: { direction: pool.worldDirection, cosOuter, cosInner: Math.max(cosInner, cosOuter + 0.001) },
  };
}

function lookOf(given: ViewOptions['look'] = {}): Look {
  const entries = Object.entries(LOOK_PARSERS).map(([name, parse]) => {
    const value = given[name as keyof Look];
    return [name, value === undefined ? DEFAULT_LOOK[name as keyof Look] : parse(value, name)];
  });
  return Object.fromEntries(entries) as Look;
}

/** The floor that takes a scene's ground shadow: wide enough for a slanting shadow. */
function groundOf({ min, max, size }: Bounds, level: number): Bounds {
  const margin = Math.max(...size) * 2;
  return new Bounds()
    .addPoint(min[0] - margin, level, min[2] - margin)
    .addPoint(max[0] + margin, level, max[2] + margin);
}

/** Gathers all that a pass needs to draw a scene as it stands now. Call it once a frame, after posing. */
export function viewScene(scene: Scene, options: ViewOptions): SceneView {
  const { camera, aspect } = options;
  scene.settle();
  const { bounds, resources, volumes, pools: own } = scene.contents;
  const pools = [...own, ...(options.pools ?? []).filter(({ hidden }) => !hidden)]
    .map(shine)
    .filter(({ range, light }) => range > 0 && light.some((channel) => channel > 0));
  if (pools.length > MAX_POOLS) {
    const message = `The scene has ${pools.length} pools that give light, but at most ${MAX_POOLS} can. Hide some.`;
    throw new RenderwrightError('too-many-pools', message);
  }
  const look = lookOf(options.look);
  const key = keyOf(scene, options.key);
  const ambient = parseVector(options.ambient ?? DEFAULT_AMBIENT, 'The ambient light');
  const ground = look.groundShadow > 0 ? groundOf(bounds, options.groundLevel ?? scene.restBounds.min[1]) : undefined;
  const glows =
    volumes.some(({ emission }) => emission > 0) ||
    [...resources].some((each) => each instanceof Material && lightOf(each.emissive, 1, 'A material').some(Boolean));
  return {
    scene,
    camera,
    viewMatrix: camera.viewMatrix,
    projection: camera.projectionFor(aspect, ground ? new Bounds().add(ground).add(bounds) : bounds),
    hdr: glows || pools.length > 0 || key.light.some((channel, at) => channel + ambient[at] > 1.001),
    key,
    ambient,
    pools,
    volumes,
    drawnVolumes: new Set(),
    background: parseColor(options.background ?? [0, 0, 0, 0], 'The background'),
    fog: parseFog(options.fog ?? scene.fog, 'fog'),
    sky: parseSky(options.sky ?? scene.sky, 'sky'),
    ground,
    look,
  };
}
