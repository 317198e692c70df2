import type { Frame } from '../frame/frame.js';
import type { Moment } from '../frame/source.js';
import type { Gpu } from '../gpu/gpu.js';
import type { Uniforms } from '../gpu/program.js';
import type { Size, Target } from '../gpu/targets.js';
import type { Params, ParamValues } from './params.js';

export const STAGES = ['light', 'scene', 'image', 'output'] as const;

/** Stages run in this order. Within one, passes run in the author's order. */
export type Stage = (typeof STAGES)[number];

/** What the core knows of a 3D scene. The `scene` entry's `SceneView` adds the rest. */
export interface View {
  /** The camera's projection matrix. */
  readonly projection: ArrayLike<number>;
  /** Whether its light can pass 1. */
  readonly hdr: boolean;
}

/** What every hook of a pass knows. */
export interface PassSettings<P extends Params = Params, V extends View = View> {
  readonly params: ParamValues<P>;
  /** Pixels here to one pixel of the element as shown. Multiply widths by it, and a look keeps its proportions. */
  readonly pixelScale: number;
  /** The scene and camera. Only the `light` and `scene` stages can count on it. */
  readonly view: V;
}

export interface PassContext<
  P extends Params = Params,
  State = unknown,
  Memory = unknown,
  V extends View = View,
> extends PassSettings<P, V> {
  readonly frame: Frame;
  /** The picture so far. The `light` stage has none, and `uniforms` has it only with `readsInput`. */
  readonly input: Target;
  /** The scene's depth, for a pass that sets `depth`. Null when the picture has none. */
  readonly depth: WebGLTexture | null;
  /** The pass's `texture` parameters, by name. */
  readonly textures: Readonly<Record<string, WebGLTexture>>;
  /** What `setup` returned. */
  readonly state: State;
  /** What `remember` returned. */
  readonly memory: Memory;
  /** How often `render` has already run for this frame. */
  readonly round: number;
}

/** A look, as a plain object. It has `glsl` (the short form), `render` (the long form) or `parts`. */
export interface Pass<P extends Params = Params, State = unknown, Memory = unknown, V extends View = View> {
  readonly name: string;
  /** `image` by default. */
  readonly stage?: Stage;
  readonly params?: P;
  /** Defines `vec4 shade(vec4 color, vec2 uv)`. Colour has straight alpha, and `uv` starts at the bottom left. */
  readonly glsl?: string;
  /** Whether `shade` and its `color` parameters work in linear light. By default, only in the `scene` stage. */
  readonly linear?: boolean;
  /** Whether `shade` works on encoded colour that is multiplied by its alpha, which suits blurs and is the quickest. */
  readonly premultiplied?: boolean;
  /** Whether it uses or makes light above 1. By default, only if it is linear. */
  readonly hdr?: boolean;
  /** Whether it stretches small differences, so that an 8-bit input would show bands. */
  amplifies?(params: ParamValues<P>): boolean;
  /** Whether `shade` keeps valid colour valid, with no channel below 0 or above white, so that it needs no clamp. */
  readonly bounded?: boolean;
  /** Whether `render` writes every pixel whatever the target held, so that it need not be cleared. */
  readonly fills?: boolean;
  /** Whether `render` reads the scene's depth. For `glsl`, the chain sees that by itself. */
  readonly depth?: boolean;
  /** Whether `uniforms` needs `input`, as to blur it first. */
  readonly readsInput?: boolean;
  /** The size at which everything before it is drawn. By default, its own. */
  inputSize?(size: Size, settings: PassSettings<P, V>): Size;
  /** For the `output` stage: the size of the target that it packs a picture into. */
  outputSize?(size: Size): Size;
  /** The passes that it stands for. */
  parts?(params: ParamValues<P>): readonly PassUse[];
  /** Makes what one use of the pass keeps between frames, apart from GL objects. It outlives a lost context. */
  remember?(): Memory;
  /** Runs before each frame, and may wait. `stateOn` gives what `setup` makes, for uploading ahead of the draw. */
  prepare?(
    moment: Moment,
    settings: PassSettings<P, V> & { readonly memory: Memory },
    stateOn: (gpu: Gpu) => State,
  ): void | Promise<void>;
  /** Makes GL objects. Runs before the first draw, and again after a lost context. */
  setup?(gpu: Gpu): State;
  /** Values for the uniforms that `glsl` declares itself. */
  uniforms?(context: PassContext<P, State, Memory, V>): Uniforms;
  /** Fills `frame.target`, which is bound and clear. Returns `'again'` to go on after its draws are flushed. */
  render?(context: PassContext<P, State, Memory, V>): void | 'again';
  /** Frees what `setup` made. */
  dispose?(state: State, gl: WebGL2RenderingContext): void;
}

/** A pass of any parameters and state. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each pass's hooks get back only its own values
export type AnyPass = Pass<any, any, any, any> & { readonly params?: Params };

/** A pass at one place in a chain, with its parameters as given. */
export interface PassUse {
  readonly pass: AnyPass;
  readonly params?: Readonly<Record<string, unknown>>;
}

export const stageOf = (pass: AnyPass): Stage => pass.stage ?? 'image';
export const isLinear = (pass: AnyPass): boolean => pass.linear ?? pass.stage === 'scene';
export const paramsOf = (pass: AnyPass): Params => (pass.params ?? {}) as Params;

/** Types a pass without giving HTML its name. `definePass` does both. */
export function createPass<const P extends Params, State = undefined, Memory = undefined, V extends View = View>(
  pass: Pass<P, State, Memory, V>,
): Pass<P, State, Memory, V> {
  return pass;
}
