import type { DecoderModule } from 'draco3d';
import { COMPONENTS, type Accessors, type Component, type Numbers } from '../accessors.js';
import type { Bytes } from '../container.js';
import { damaged } from '../refusals.js';
import type { PrimitiveJson } from '../schema.js';

const DATA_TYPES = {
  Int8Array: 'DT_INT8',
  Uint8Array: 'DT_UINT8',
  Int16Array: 'DT_INT16',
  Uint16Array: 'DT_UINT16',
  Uint32Array: 'DT_UINT32',
  Float32Array: 'DT_FLOAT32',
} as const;

/** Supplies the accessors of a Draco primitive with their values, and returns its indices. */
export function decodeDraco(draco: DecoderModule, bytes: Bytes, primitive: PrimitiveJson, accessors: Accessors) {
  const copyOut = ({ Numbers }: Component, length: number, write: (size: number, pointer: number) => void): Numbers => {
    const size = length * Numbers.BYTES_PER_ELEMENT;
    const pointer = draco._malloc(size);
    write(size, pointer);
    const { buffer } = draco.HEAPU8.slice(pointer, pointer + size);
    draco._free(pointer);
    return new Numbers(buffer);
  };

  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const status = decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw damaged(`one of its Draco meshes is damaged (${status.error_msg()})`);

    for (const [name, id] of Object.entries(primitive.extensions!.KHR_draco_mesh_compression!.attributes)) {
      const index = primitive.attributes[name];
      if (index === undefined) continue;
      const { component, width } = accessors.layout(index);
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const type = draco[DATA_TYPES[component.Numbers.name as keyof typeof DATA_TYPES]];
      const write = decoder.GetAttributeDataArrayForAllPoints.bind(decoder, mesh, attribute, type);
      accessors.supply(index, copyOut(component, mesh.num_points() * width, write));
    }
    return copyOut(COMPONENTS[5125], mesh.num_faces() * 3, decoder.GetTrianglesUInt32Array.bind(decoder, mesh));
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}
