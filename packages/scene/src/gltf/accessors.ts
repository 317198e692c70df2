import type { Bytes } from './container.js';
import { damaged, itemOf } from './refusals.js';
import type { Resources } from './resources.js';
import type { Gltf, ViewSlice } from './schema.js';

/** Each component type's array, and the value that stands for 1 when it is normalised. */
export const COMPONENTS = {
  5120: { Numbers: Int8Array, one: 127 },
  5121: { Numbers: Uint8Array, one: 255 },
  5122: { Numbers: Int16Array, one: 32767 },
  5123: { Numbers: Uint16Array, one: 65535 },
  5125: { Numbers: Uint32Array, one: 4294967295 },
  5126: { Numbers: Float32Array, one: 1 },
};
const WIDTHS: Record<string, number | undefined> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export type Component = (typeof COMPONENTS)[keyof typeof COMPONENTS];
export type Numbers = InstanceType<Component['Numbers']>;

interface Layout {
  component: Component;
  /** Numbers to an element. */
  width: number;
  count: number;
}

/** Reads a file's accessors into tight arrays. Each is read once, so meshes that share one share its array. */
export class Accessors {
  readonly #read = new Map<number, Numbers>();
  readonly #floats = new Map<number, Float32Array>();

  constructor(
    private readonly json: Gltf,
    private readonly views: Bytes[],
    private readonly resources: Resources,
  ) {}

  layout(index: number): Layout {
    const { componentType, type, count } = itemOf(this.json.accessors, index, 'accessor');
    const component = COMPONENTS[componentType as keyof typeof COMPONENTS] as Component | undefined;
    const width = WIDTHS[type];
    if (!component || !width) throw damaged(`accessor ${index} has a type that cannot be used there`);
    return { component, width, count };
  }

  /** Gives an accessor the values that a decoder found for it. */
  supply(index: number, values: Numbers): void {
    this.#read.set(index, values);
    this.#floats.delete(index);
  }

  /** The numbers as they are stored. */
  numbers(index: number): Numbers {
    if (!this.#read.has(index)) this.#read.set(index, this.#unpack(index));
    return this.#read.get(index)!;
  }

  /** The numbers as they are meant, normalised ones too. `widths` are the element sizes that make sense. */
  floats(index: number, ...widths: number[]): Float32Array {
    const { component, width } = this.layout(index);
    if (widths.length > 0 && !widths.includes(width)) throw damaged(`accessor ${index} has the wrong type for its use`);
    const numbers = this.numbers(index);
    if (numbers instanceof Float32Array) return numbers;
    if (!this.#floats.has(index)) {
      this.resources.reserve(numbers.length * 4);
      const floats = new Float32Array(numbers);
      if (this.json.accessors![index].normalized) {
        for (let at = 0; at < floats.length; at++) floats[at] = Math.max(floats[at] / component.one, -1);
      }
      this.#floats.set(index, floats);
    }
    return this.#floats.get(index)!;
  }

  #unpack(index: number): Numbers {
    const { bufferView, byteOffset, sparse } = this.json.accessors![index] ?? {};
    const layout = this.layout(index);
    const { component, width, count } = layout;
    const stored = bufferView === undefined ? undefined : this.#gather(index, { bufferView, byteOffset }, layout);
    if (!stored) this.resources.reserve(count * width * component.Numbers.BYTES_PER_ELEMENT);
    const numbers = stored ?? new component.Numbers(count * width);
    if (!sparse) return numbers;

    const indexType = COMPONENTS[sparse.indices.componentType as keyof typeof COMPONENTS];
    const places = this.#gather(index, sparse.indices, { component: indexType, width: 1, count: sparse.count });
    const values = this.#gather(index, sparse.values, { ...layout, count: sparse.count });
    places.forEach((place: number, from: number) => {
      if (place >= count) throw damaged(`accessor ${index} changes element ${place}, and has only ${count}`);
      for (let part = 0; part < width; part++) numbers[place * width + part] = values[from * width + part];
    });
    return numbers;
  }

  /** Copies, so that the file can be freed, and so that data which is not aligned reads like any other. */
  #gather(index: number, { bufferView, byteOffset = 0 }: ViewSlice, { component, width, count }: Layout): Numbers {
    const view = itemOf(this.views, bufferView, 'buffer view');
    const size = width * component.Numbers.BYTES_PER_ELEMENT;
    const stride = this.json.bufferViews![bufferView].byteStride || size;
    const end = byteOffset + stride * (count - 1) + size;
    if (!(byteOffset >= 0 && stride >= size && end <= view.length)) {
      throw damaged(`accessor ${index} lies outside its buffer: it ends at byte ${end} of a view of ${view.length}`);
    }
    this.resources.reserve(count * size);
    const bytes = new Uint8Array(count * size);
    if (stride === size) bytes.set(view.subarray(byteOffset, end));
    else {
      for (let from = byteOffset, to = 0; to < bytes.length; from += stride) {
        for (let byte = 0; byte < size; byte++) bytes[to++] = view[from + byte];
      }
    }
    return new component.Numbers(bytes.buffer);
  }
}
