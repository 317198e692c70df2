import { parseBoolean, parseColor, type ColorInput } from '../../../core/src/index.js';
import { setting } from '../../../element/src/index.js';
import { Material, type Mesh } from '../../../scene/src/index.js';
import { meshOf } from '../figures/solid.js';
import { OBSTACLE, type ObstacleOptions } from '../settings/obstacle.js';
import { optionsOf } from '../settings/table.js';
import type { ObstacleSetup } from '../setup.js';
import { StagedElement } from './staged-element.js';

const COLOR = '#5b84c4';

/**
 * A solid in a viewport, which smoke flows round and cloth lies on.
 *
 * @tag rw-obstacle
 */
export class ObstacleElement extends StagedElement<ObstacleSetup, Mesh> {
  /** `sphere`, `box`, `cylinder` or `ring`. */
  @setting(...OBSTACLE.shape) shape!: ObstacleSetup['shape'];
  /** Its middle. By default, the middle of the first smoke. With no smoke, it stands on the origin. */
  @setting(...OBSTACLE.position) position?: string | ArrayLike<number>;
  /** Its width, height and depth. Those that are left out are its width, but a ring's height is a sixth of that. */
  @setting(...OBSTACLE.size) size!: string | number | ArrayLike<number>;
  /** Degrees about x, y and z, applied in that order. */
  @setting(...OBSTACLE.rotation) rotation!: string | ArrayLike<number>;
  /** Its material's colour. */
  @setting(parseColor, COLOR) color!: ColorInput;
  /** Keeps it solid but does not draw it, to stand in for a model. */
  @setting(parseBoolean, false) invisible!: boolean;

  /** What it is made of. */
  readonly material = new Material({ color: COLOR });

  /** @internal */
  get options(): ObstacleOptions {
    return optionsOf(OBSTACLE, this);
  }

  /** @internal */
  dress(): void {
    if (this.figure) this.figure.hidden = this.invisible;
  }

  protected override settingChanged(key: string): void {
    if (key === 'color') this.material.color = this.color;
  }

  /** @internal */
  protected shapeOf(setup: ObstacleSetup): unknown {
    return setup;
  }

  /** @internal */
  protected makeFigure(setup: ObstacleSetup): Mesh {
    return meshOf(setup, this.material);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-obstacle': ObstacleElement;
  }
}
