import { parseColor, type ColorInput } from '../../../core/src/index.js';
import { setting, type PictureParts } from '../../../element/src/index.js';
import type { Volume } from '../../../scene/src/index.js';
import { SmokeFigure } from '../figures/smoke.js';
import { EMITTER, SMOKE, type SmokeOptions } from '../settings/smoke.js';
import { between, optionsOf, parseWarmup } from '../settings/table.js';
import type { SmokeSetup } from '../setup.js';
import { LOOK, looks, type Shading } from '../volume/look.js';
import { volumePass } from '../volume/pass.js';
import { partsIn } from './parts.js';
import { StagedElement } from './staged-element.js';

const [SMOKE_COLOR, SOOT_COLOR] = ['#dfe2ea', '#3b3836'];

/**
 * A box of air in a viewport, with smoke or fire in it.
 *
 * @tag rw-smoke
 * @slot - `<rw-emitter>` children. With none, it has one in the middle of its floor.
 */
export class SmokeElement extends StagedElement<SmokeSetup, SmokeFigure> {
  /** The middle of its floor. */
  @setting(...SMOKE.position) position!: string | ArrayLike<number>;
  /** Its width, height and depth. Those that are left out are its width. */
  @setting(...SMOKE.size) size!: string | number | ArrayLike<number>;
  /** How many cells its longest side has, from 8 to 128. */
  @setting(...SMOKE.resolution) resolution!: number;
  /** Gives the other settings the defaults of a fire. */
  @setting(...SMOKE.fire) fire!: boolean;
  /** The velocity of the air outside it. */
  @setting(...SMOKE.wind) wind!: string | ArrayLike<number>;
  /** How strongly heat rises. Below 0, it sinks. */
  @setting(...SMOKE.buoyancy) buoyancy!: number;
  /** How strongly eddies are kept spinning. */
  @setting(...SMOKE.vorticity) vorticity!: number;
  /** The rate at which it loses heat, per second. */
  @setting(...SMOKE.cooling) cooling?: number;
  /** The rate at which smoke thins, per second. */
  @setting(...SMOKE.dissipation) dissipation?: number;
  /** Another whole number gives other billows. */
  @setting(...SMOKE.seed) seed!: number;
  /** The seconds for which it has already run at time 0. */
  @setting(parseWarmup, 3) warmup!: number;
  /** The smoke's colour. */
  @setting(parseColor) color?: ColorInput;
  /** How much light the smoke stops. */
  @setting(between(0, 100), 1) thickness!: number;
  /** How brightly heat glows. By default 1 for a fire, and otherwise 0. */
  @setting(between(0, 100)) glow?: number;
  /** How strongly the glow lights what is around it. */
  @setting(between(0, 100), 1) light!: number;
  /** `smooth`, `cel` or `voxel`. */
  @setting(...LOOK.shading) shading!: Shading;
  /** How many steps a ray takes along its longest side. */
  @setting(...LOOK.steps) steps!: number;
  /** How many ellipsoids its longest side has, with `shading="voxel"`. */
  @setting(...LOOK.voxels) voxels!: number;

  /** Its node in the scene, as of the last frame. It is replaced when the box or its resolution changes, or it is shown again. */
  get volume(): Volume | undefined {
    return this.figure;
  }

  /** @internal */
  get options(): SmokeOptions {
    const emitters = partsIn(this, 'rw-emitter').map((emitter) => optionsOf(EMITTER, emitter));
    return { ...optionsOf(SMOKE, this), emitters: this.querySelector('rw-emitter') ? emitters : undefined };
  }

  override contribute({ passes }: PictureParts): void {
    // The first use of the pass draws every volume, so the page's own must not come second.
    const own = partsIn(this.closest('rw-viewport') ?? this, 'rw-pass');
    if (own.some(({ name, disabled }) => name === volumePass.name && !disabled)) return;
    if (!passes.some(({ pass }) => pass === volumePass)) passes.push({ pass: volumePass });
  }

  /** @internal */
  dress(): void {
    const { figure, fire, thickness, light, shading, steps, voxels } = this;
    if (!figure) return;
    figure.color = this.color ?? (fire ? SOOT_COLOR : SMOKE_COLOR);
    figure.dress({ thickness, light, glow: this.glow ?? Number(fire) });
    looks.set(figure, { shading, steps, voxels });
  }

  /** @internal */
  protected shapeOf({ corner, cells, cellSize }: SmokeSetup): unknown {
    return [corner, cells, cellSize];
  }

  /** @internal */
  protected makeFigure(setup: SmokeSetup): SmokeFigure {
    return new SmokeFigure(setup);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-smoke': SmokeElement;
  }
}
