import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

/** A .glb as glTF-Transform writes it with `meshopt` or `draco` compression. */
export async function compress(glb, method) {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder, 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(new Uint8Array(glb));
  document
    .createExtension({ meshopt: EXTMeshoptCompression, draco: KHRDracoMeshCompression }[method])
    .setRequired(true);
  return io.writeBinary(document);
}
