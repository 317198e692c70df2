import { invalidValue, listOf, RenderwrightError } from '../../../core/src/index.js';

export const invalidData = (message: string) => new RenderwrightError('invalid-geometry', message);

/** The list itself if it has the right type, so that its owner can go on writing to it; otherwise a copy. */
export function typed<T>(Type: new (items: ArrayLike<number>) => T, given: ArrayLike<number>, name: string): T {
  if (given instanceof Type) return given;
  if (Array.isArray(given)) return new Type(given.flat());
  if (ArrayBuffer.isView(given)) return new Type(given);
  throw invalidValue(name, given, 'a typed array, or an array of numbers');
}

/** Floats with one of `sizes` numbers for each of `count` items. */
export function floatsFor(given: ArrayLike<number>, name: string, count: number, sizes: number[]): Float32Array {
  const floats = typed<Float32Array>(Float32Array, given, name);
  if (sizes.some((size) => floats.length === size * count)) return floats;
  const wanted = `${listOf(sizes.map(String))} for each of ${count}`;
  throw invalidData(`${name} has ${floats.length} numbers, but it needs ${wanted}.`);
}
