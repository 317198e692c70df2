import { numberParser, parseColor, vectorParser, type ColorInput } from '../../../core/src/index.js';
import { Bounds } from '../bounds.js';
import { floatsFor } from '../data/arrays.js';
import { parseAmount, parseVector, watched, type Vector } from '../watched.js';
import { SceneNode, type NodeOptions } from './node.js';

export type VolumeOptions = NodeOptions &
  Partial<Pick<Volume, 'size' | 'extinction' | 'color' | 'emission'>> & {
    cells: ArrayLike<number>;
    density?: ArrayLike<number>;
    temperature?: ArrayLike<number>;
  };

/** Every WebGL2 device takes a 3D texture of this side. */
const parseSide = numberParser({ min: 1, max: 256, whole: true });

/** Smoke and fire in a box around the node's origin. Write to its arrays in place, then call `update`. */
export class Volume extends SceneNode {
  /** How many cells there are along x, y and z. The arrays run along x first, then y. */
  readonly cells: Vector;
  readonly density: Float32Array;
  /** 0 is cold, and 1 is the yellow heart of a flame. */
  readonly temperature: Float32Array;
  /** How often `update` has been called. */
  updates = 0;
  /** The sides of the box. */
  @watched(parseVector) size: Vector = [1, 1, 1];
  /** A unit of the scene's length at density 1 lets `e^−extinction` of the light through. */
  @watched(parseAmount) extinction = 10;
  /** The albedo: the share of the light that it stops which it scatters. */
  @watched(parseColor) color: ColorInput = 0xffffff;
  /** A unit of the scene's length gives this times `volumeGlow(temperature)`, whatever its density. */
  @watched(parseAmount) emission = 0;

  constructor({ cells, density, temperature, children, ...options }: VolumeOptions) {
    super({ children });
    this.cells = vectorParser(3)(cells, 'cells').map((side) => parseSide(side, 'Each of cells'));
    const count = this.cells[0] * this.cells[1] * this.cells[2];
    this.density = floatsFor(density ?? new Float32Array(count), 'density', count, [1]);
    this.temperature = floatsFor(temperature ?? new Float32Array(count), 'temperature', count, [1]);
    this.configure(options);
  }

  override get ownBounds(): Bounds {
    const [x, y, z] = this.size.map((side) => side / 2);
    return new Bounds().add(new Bounds().addPoint(-x, -y, -z).addPoint(x, y, z), this.worldMatrix);
  }

  /** Says that the arrays were rewritten. */
  update(): void {
    this.updates++;
    this.changed();
  }
}
