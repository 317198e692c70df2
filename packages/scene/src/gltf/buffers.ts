import type { Bytes } from './container.js';
import { meshoptDecoder } from './decoders/load.js';
import { damaged, itemOf } from './refusals.js';
import type { Resources } from './resources.js';
import type { BufferRange, BufferViewJson, Gltf } from './schema.js';

const packingOf = ({ extensions }: BufferViewJson) =>
  extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;

/** Fetches the buffers that are used, and gives the bytes of every buffer view, unpacked. */
export async function readViews(json: Gltf, binary: Bytes | undefined, resources: Resources): Promise<Bytes[]> {
  const views = json.bufferViews ?? [];
  const readBuffer = async (index: number): Promise<[number, Bytes]> => {
    const { uri } = itemOf(json.buffers, index, 'buffer');
    const bytes = uri === undefined ? binary : await resources.named(uri);
    if (!bytes) throw damaged(`buffer ${index} has no data`);
    return [index, bytes];
  };
  const used = new Set(views.map((view) => (packingOf(view) ?? view).buffer));
  const [decoder, ...fetched] = await Promise.all([
    views.some(packingOf) ? meshoptDecoder() : undefined,
    ...[...used].map(readBuffer),
  ]);
  const buffers = new Map(fetched);

  const slice = ({ buffer, byteOffset = 0, byteLength }: BufferRange, index: number) => {
    const bytes = buffers.get(buffer)!;
    if (byteOffset >= 0 && byteLength >= 0 && byteOffset + byteLength <= bytes.length) {
      return bytes.subarray(byteOffset, byteOffset + byteLength);
    }
    const { uri = 'data:' } = json.buffers![buffer];
    const name = uri.startsWith('data:') ? `buffer ${buffer}` : `"${uri}"`;
    throw damaged(`buffer view ${index} lies outside the ${bytes.length} bytes of ${name}, which may be cut off`);
  };

  return views.map((view, index) => {
    const packing = packingOf(view);
    if (!packing) return slice(view, index);
    const { count, byteStride, mode, filter } = packing;
    resources.reserve(count * byteStride);
    const unpacked = new Uint8Array(count * byteStride);
    decoder!.decodeGltfBuffer(unpacked, count, byteStride, slice(packing, index), mode, filter);
    return unpacked;
  });
}
