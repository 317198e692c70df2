import { numberParser, parseColor, type ColorInput } from '../../../core/src/index.js';
import { optional, parseAmount, watched } from '../watched.js';
import { SceneNode, type NodeOptions } from './node.js';

export type KeyLightOptions = NodeOptions & Partial<Pick<KeyLight, 'color' | 'energy'>>;
export type PoolOptions = KeyLightOptions & Partial<Pick<Pool, 'range' | 'attenuation' | 'angle' | 'innerAngle'>>;

/** Light from far away, which travels the way that the node faces. The first one shown is the scene's key. */
export class KeyLight extends SceneNode {
  @watched(parseColor) color: ColorInput = 0xffffff;
  @watched(parseAmount) energy = 1;

  constructor({ children, ...options }: KeyLightOptions = {}) {
    super({ children });
    this.configure(options);
  }
}

const parseAngle = numberParser({ min: 0, max: 180 });

/** A pool of light around a point. With an `angle`, it is a spot that shines the way that the node faces. */
export class Pool extends SceneNode {
  @watched(parseColor) color: ColorInput = 0xffffff;
  @watched(parseAmount) energy = 1;
  /** Where its light ends, in the scene's units, whatever the node's scale. */
  @watched(parseAmount) range = 5;
  /** The power of the distance by which it fades: 0 looks the same at any scale, and 2 is physical. */
  @watched(parseAmount) attenuation = 0;
  /** Degrees from the spot's axis to its edge. */
  @watched(optional(parseAngle)) angle: number | undefined;
  /** Degrees from the spot's axis to where it starts to fade. By default, three quarters of `angle`. */
  @watched(optional(parseAngle)) innerAngle: number | undefined;

  constructor({ children, ...options }: PoolOptions = {}) {
    super({ children });
    this.configure(options);
  }
}
