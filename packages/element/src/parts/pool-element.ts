import { numberParser, parseColor, type ColorInput } from '../../../core/src/index.js';
import { setting } from '../settings-element.js';
import { PartElement, type PictureParts } from './part-element.js';
import { parsePosition, parseRange } from './pool-values.js';

/**
 * A pool of light in the picture element around it.
 *
 * @tag rw-pool
 * @fires error - An attribute is wrong.
 */
export class PoolElement extends PartElement {
  /** Where it is: in scene units or cells, or in `%` of the bounds. */
  @setting(parsePosition) position?: string | ArrayLike<number>;
  /** How far it reaches: in scene units or cells, or in `%` of the bounds' diagonal. */
  @setting(parseRange, '100%') range!: string | number;
  /** Any CSS colour. */
  @setting(parseColor, '#ffffff') color!: ColorInput;
  /** Its strength. */
  @setting(numberParser({ min: 0 }), 1) energy!: number;
  /** The power of distance by which it fades. At 0 it looks the same at any scale, and 2 is physical. */
  @setting(numberParser({ min: 0 }), 0) attenuation!: number;

  contribute({ pools }: PictureParts): void {
    pools.push({
      position: this.position === undefined ? undefined : parsePosition(this.position, 'position'),
      range: parseRange(this.range, 'range'),
      color: parseColor(this.color, 'color'),
      energy: this.energy,
      attenuation: this.attenuation,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-pool': PoolElement;
  }
}
