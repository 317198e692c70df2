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
const FLOAT = 5126;
/** A buffer stays in memory, in place of copies, if this share of it can be used as it is. */
const SHARE_WORTH_KEEPING = 0.75;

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
  readonly #kept = new Set<ArrayBuffer>();

  constructor(
    private readonly json: Gltf,
    private readonly views: Bytes[],
    private readonly resources: Resources,
  ) {
    const used = new Map<ArrayBuffer, number>();
    for (const { bufferView = -1, componentType, type, count } of json.accessors ?? []) {
      const size =
        (COMPONENTS[componentType as keyof typeof COMPONENTS]?.Numbers.BYTES_PER_ELEMENT ?? 0) * (WIDTHS[type] ?? 0);
      const isUsable =
        (componentType === FLOAT || type === 'SCALAR') && (json.bufferViews?.[bufferView]?.byteStride || size) === size;
      const buffer = views[bufferView]?.buffer;
      if (buffer && isUsable) used.set(buffer, (used.get(buffer) ?? 0) + size * count);
    }
    for (const [buffer, bytes] of used) if (bytes >= buffer.byteLength * SHARE_WORTH_KEEPING) this.#kept.add(buffer);
  }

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
    if (!sparse) return stored ?? new component.Numbers(count * width);

    // Other accessors may read the same bytes.
    const numbers = stored?.slice() ?? new component.Numbers(count * width);
    const indexType = COMPONENTS[sparse.indices.componentType as keyof typeof COMPONENTS];
    const places = this.#gather(index, sparse.indices, { component: indexType, width: 1, count: sparse.count });
    const values = this.#gather(index, sparse.values, { ...layout, count: sparse.count });
    places.forEach((place: number, from: number) => {
      if (place >= count) throw damaged(`accessor ${index} changes element ${place}, and has only ${count}`);
      for (let part = 0; part < width; part++) numbers[place * width + part] = values[from * width + part];
    });
    return numbers;
  }

  /** Copies what is interleaved or not aligned, and what would keep a buffer that is mostly of no further use. */
  #gather(index: number, { bufferView, byteOffset = 0 }: ViewSlice, { component, width, count }: Layout): Numbers {
    const view = itemOf(this.views, bufferView, 'buffer view');
    const size = width * component.Numbers.BYTES_PER_ELEMENT;
    const stride = this.json.bufferViews![bufferView].byteStride || size;
    const end = byteOffset + stride * (count - 1) + size;
    if (!(byteOffset >= 0 && stride >= size && end <= view.length)) {
      throw damaged(`accessor ${index} lies outside its buffer: it ends at byte ${end} of a view of ${view.length}`);
    }
    this.resources.reserve(count * size);
    const start = view.byteOffset + byteOffset;
    if (this.#kept.has(view.buffer) && stride === size && start % component.Numbers.BYTES_PER_ELEMENT === 0) {
      return new component.Numbers(view.buffer, start, count * width);
    }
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
