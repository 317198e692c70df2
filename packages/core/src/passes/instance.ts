import type { Frame } from '../frame/frame.js';
import type { Moment } from '../frame/source.js';
import { GpuResource } from '../gpu/gpu.js';
import { paramsOf, type AnyPass, type PassContext, type PassSettings } from './definition.js';
import type { TextureInput } from './params.js';
import { TextureParam } from './texture-param.js';

type Inputs = Pick<PassContext, 'input' | 'depth'>;

/** What one use of a pass keeps from frame to frame. */
export class PassInstance {
  /** The checked parameters for the frame being made. */
  values: Record<string, unknown> = {};
  #settings!: PassSettings;
  #memory: unknown;
  readonly #state: GpuResource<unknown>;
  readonly #textures: [name: string, texture: TextureParam][];

  constructor(readonly pass: AnyPass) {
    this.#state = new GpuResource(
      (gpu) => pass.setup?.(gpu) as unknown,
      (state, gl) => pass.dispose?.(state, gl),
    );
    const params = Object.entries(paramsOf(pass));
    this.#textures = params.flatMap(([name, { type }]) => (type === 'texture' ? [[name, new TextureParam()]] : []));
  }

  async prepare(moment: Moment, settings: PassSettings): Promise<void> {
    this.#settings = settings;
    for (const [name, texture] of this.#textures)
      await texture.prepare(this.values[name] as TextureInput | undefined, moment);
    moment.signal.throwIfAborted();
    this.#memory ??= this.pass.remember?.();
    await this.pass.prepare?.(moment, { ...settings, memory: this.#memory }, (gpu) => {
      // A frame that was given up may outlive `release()`, and nothing would free what it made.
      moment.signal.throwIfAborted();
      return this.#state.get(gpu);
    });
  }

  contextFor(frame: Frame, inputs: Inputs, round = 0): PassContext {
    const textures = Object.fromEntries(this.#textures.map(([name, texture]) => [name, texture.get(frame.gpu)]));
    const state = this.#state.get(frame.gpu);
    return { ...this.#settings, ...inputs, frame, textures, state, memory: this.#memory, round };
  }

  release(): void {
    this.#state.free();
    for (const [, texture] of this.#textures) texture.release();
  }
}
