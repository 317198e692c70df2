import { parseBoolean, parseColor, type ColorInput } from '../../../core/src/index.js';
import { setting } from '../../../element/src/index.js';
import { Material, type Mesh } from '../../../scene/src/index.js';
import { ClothFigure } from '../figures/cloth.js';
import { CLOTH, type ClothOptions } from '../settings/cloth.js';
import { optionsOf, parseWarmup } from '../settings/table.js';
import type { ClothSetup } from '../setup.js';
import { StagedElement } from './staged-element.js';

const COLOR = '#d9534a';

/**
 * A canopy, a flag, a cloth through a ring or a loose sheet, in a viewport.
 *
 * @tag rw-cloth
 */
export class ClothElement extends StagedElement<ClothSetup, ClothFigure> {
  /** `canopy`, `flag`, `ring` or `sheet`. */
  @setting(...CLOTH.shape) shape!: ClothSetup['shape'];
  /** The point of the floor beneath it. */
  @setting(...CLOTH.position) position!: string | ArrayLike<number>;
  /** Its width, and its length if that is not in the shape's usual proportion. */
  @setting(...CLOTH.size) size?: string | number | ArrayLike<number>;
  /** How high above the floor it hangs. */
  @setting(...CLOTH.height) height?: number;
  /** How many particles it has across, from 9 to 81. */
  @setting(...CLOTH.columns) columns!: number;
  /** The share by which a canopy's corners are drawn in. */
  @setting(...CLOTH.slack) slack!: number;
  /** How it resists bending, from 0 to 1. */
  @setting(...CLOTH.stiffness) stiffness!: number;
  /** Kilograms a square metre. The lighter it is, the more the air moves it. */
  @setting(...CLOTH.weight) weight!: number;
  /** How freely air passes it. At 0 it is sealed. */
  @setting(...CLOTH.porosity) porosity!: number;
  /** The scene's units a second, each second. */
  @setting(...CLOTH.gravity) gravity!: number;
  /** The velocity of the air outside any smoke. By default that of the first smoke, or else a breeze for a flag. */
  @setting(...CLOTH.wind) wind?: string | ArrayLike<number>;
  /** Another whole number gives other gusts. */
  @setting(...CLOTH.seed) seed!: number;
  /** The seconds for which it has already run at time 0. */
  @setting(parseWarmup, 3) warmup!: number;
  /** Its material's colour. */
  @setting(parseColor, COLOR) color!: ColorInput;
  /** Whether its posts, pole or ring are shown. */
  @setting(parseBoolean, true) supports!: boolean;

  /** What it is made of. Give it a texture, or any other setting of a material. */
  readonly material = new Material({ color: COLOR, doubleSided: true });
  /** What its posts, pole or ring are made of. */
  readonly supportMaterial = new Material({ color: '#c9a25c', roughness: 0.4 });

  /** Its mesh in the scene, as of the last frame. It is replaced when its shape, place or size changes, or it is shown again. */
  get mesh(): Mesh | undefined {
    return this.figure?.mesh;
  }

  /** @internal */
  get options(): ClothOptions {
    return optionsOf(CLOTH, this);
  }

  /** @internal */
  dress(): void {
    if (this.figure) this.figure.supports.hidden = !this.supports;
  }

  protected override settingChanged(key: string): void {
    if (key === 'color') this.material.color = this.color;
  }

  /** @internal */
  protected shapeOf({ shape, position, height, width, length, columns, slack }: ClothSetup): unknown {
    return [shape, position, height, width, length, columns, slack];
  }

  /** @internal */
  protected makeFigure(setup: ClothSetup): ClothFigure {
    return new ClothFigure(setup, { cloth: this.material, supports: this.supportMaterial });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-cloth': ClothElement;
  }
}
