import { mat4 } from 'gl-matrix';
import { numberParser } from '../../../core/src/index.js';
import { Watched } from '../watched.js';
import { floatsFor, typed } from './arrays.js';
import { ChangeLog } from './change-log.js';

/** Give `matrices`, or `positions` with any of `rotations` and `scales`. */
export interface InstancesOptions {
  /** 16 numbers each, column by column, in the space of the mesh. */
  matrices?: ArrayLike<number>;
  positions?: ArrayLike<number>;
  /** Quaternions. */
  rotations?: ArrayLike<number>;
  /** One or three numbers each. */
  scales?: ArrayLike<number>;
  /** Linear light, three or four numbers each, which multiplies the material's colour. */
  colors?: ArrayLike<number>;
  /** One number each, from which a material's `variation` is made. By default, the instance's place in the list. */
  seeds?: ArrayLike<number>;
  count?: number;
}

function compose(options: InstancesOptions): Float32Array {
  const positions = typed<Float32Array>(Float32Array, options.positions!, 'The matrices or positions of instances');
  const count = Math.ceil(positions.length / 3);
  floatsFor(positions, 'positions', count, [3]);
  const rotations = options.rotations && floatsFor(options.rotations, 'rotations', count, [4]);
  const scales = options.scales && floatsFor(options.scales, 'scales', count, [1, 3]);
  const matrices = new Float32Array(count * 16);
  const item = (list: Float32Array, size: number, index: number) => list.subarray(index * size, (index + 1) * size);
  for (let index = 0; index < count; index++) {
    const even = scales?.[index] ?? 1;
    const scale = scales?.length === count * 3 ? item(scales, 3, index) : [even, even, even];
    const rotation = rotations ? item(rotations, 4, index) : [0, 0, 0, 1];
    mat4.fromRotationTranslationScale(item(matrices, 16, index), rotation, item(positions, 3, index), scale);
  }
  return matrices;
}

/** From −1 to 1, with no likeness between near seeds. */
const scatter = (seed: number) => ((Math.abs(Math.sin(seed * 12.9898 + 1)) * 43758.5453) % 1) * 2 - 1;

/** The places at which a mesh is repeated. Meshes may share them. Write to the arrays in place, then call `update`. */
export class Instances extends Watched {
  readonly capacity: number;
  readonly matrices: Float32Array;
  readonly colors?: Float32Array;
  readonly seeds?: Float32Array;
  readonly changes = new ChangeLog();
  #count = 0;

  constructor(options: InstancesOptions) {
    super();
    const { matrices, colors, seeds, count } = options;
    const floats = matrices ? typed<Float32Array>(Float32Array, matrices, 'matrices') : compose(options);
    this.capacity = Math.ceil(floats.length / 16);
    this.matrices = floatsFor(floats, 'matrices', this.capacity, [16]);
    this.colors = colors && floatsFor(colors, 'colors', this.capacity, [3, 4]);
    this.seeds = seeds && floatsFor(seeds, 'seeds', this.capacity, [1]);
    this.count = count ?? this.capacity;
  }

  /** How many are drawn, from the first. By default, all. */
  get count(): number {
    return this.#count;
  }

  set count(count: number) {
    if (count === this.#count) return;
    this.#count = numberParser({ min: 0, max: this.capacity, whole: true })(count, 'The count of instances');
    this.changed();
  }

  /** Writes the four numbers that multiply an instance's colour and alpha, under a material's `variation`. */
  writeTint(index: number, variation: number, into: Float32Array, at = 0): void {
    const { colors, seeds, capacity } = this;
    const size = colors ? colors.length / capacity : 0;
    const shade = variation ? 1 + variation * scatter(seeds?.[index] ?? index) : 1;
    for (let channel = 0; channel < 4; channel++) {
      into[at + channel] = (channel < size ? colors![index * size + channel] : 1) * (channel < 3 ? shade : 1);
    }
  }

  /** Says that the matrices, colours or seeds of `count` instances were rewritten. */
  update(first = 0, count?: number): void {
    this.changes.add(first, count, this.capacity);
    this.changed();
  }
}
