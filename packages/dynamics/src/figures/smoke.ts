import { toEncoded } from '../../../core/src/index.js';
import { Bounds, Pool, Volume, volumeGlow } from '../../../scene/src/index.js';
import type { Report } from '../running/timeline.js';
import type { SmokeSetup } from '../setup.js';

/** The extinction and the emission at a setting of 1, over the height of the box. */
const EXTINCTION = 34;
const EMISSION = 22;
/** How far a fire's light reaches, in heights of the box. */
const LIGHT_RANGE = 2;
const LIGHT_ENERGY = 13;
const LIGHT_COLOR = volumeGlow(1.05).map((channel, _, [red]) => toEncoded(channel / red));

/** A smoke in the scene, with the pool of light that it casts when it glows. */
export class SmokeFigure extends Volume {
  readonly #pool = new Pool({ name: 'Firelight', color: LIGHT_COLOR, energy: 0, attenuation: 1 });
  /** What `#findHeart` gives, if it has been worked out since the last change. */
  #glow: number | undefined;

  constructor({ cells, cellSize, corner }: SmokeSetup) {
    const size = cells.map((count) => count * cellSize);
    super({ name: 'Smoke', cells, size, position: corner.map((part, axis) => part + size[axis] / 2) });
    this.#pool.range = size[1] * LIGHT_RANGE;
    this.add(this.#pool);
  }

  /** The box's corners hold little, so the camera frames the middle of it. */
  override get restBounds(): Bounds {
    const [x, y, z] = this.size.map((side, axis) => side * (axis === 1 ? 0.5 : 0.25));
    return new Bounds().add(new Bounds().addPoint(-x, -y, -z).addPoint(x, y, z), this.worldMatrix);
  }

  show({ density, temperature }: Report['smokes'][number]): void {
    this.density.set(density);
    this.temperature.set(temperature);
    this.#glow = undefined;
    this.update();
  }

  /** Sets how it looks. It changes nothing that is already so. */
  dress({ thickness, glow, light }: { thickness: number; glow: number; light: number }): void {
    this.extinction = (thickness * EXTINCTION) / this.size[1];
    this.emission = (glow * EMISSION) / this.size[1];
    const energy = glow * light;
    this.#pool.energy = energy && energy * Math.sqrt((this.#glow ??= this.#findHeart())) * LIGHT_ENERGY * this.size[1];
  }

  /** Puts the pool in the middle of the flames, and gives their red light, spread over a cube as high as the box. */
  #findHeart(): number {
    const { temperature, cells, size } = this;
    const heart = [0, 0, 0];
    let [total, burning] = [0, 0];
    for (let at = 0; at < temperature.length; at++) {
      const red = temperature[at] && volumeGlow(temperature[at])[0];
      if (red === 0) continue;
      total += red;
      burning++;
      heart[0] += at % cells[0];
      heart[1] += Math.floor(at / cells[0]) % cells[1];
      heart[2] += Math.floor(at / cells[0] / cells[1]);
    }
    if (total > 0)
      this.#pool.position = heart.map((sum, axis) => ((sum / burning + 0.5) / cells[axis] - 0.5) * size[axis]);
    return total / cells[1] ** 3;
  }
}
