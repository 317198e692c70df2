import { RenderwrightError } from '../../../../core/src/index.js';
import { decodeBase64 } from '../base64.js';

/** Starts a decoder when a model first needs it, and tries again for the next model if that fails. */
function onDemand<Decoder>(name: string, start: () => Promise<Decoder>): () => Promise<Decoder> {
  let started: Promise<Decoder> | undefined;
  return () =>
    (started ??= start().catch((cause: unknown) => {
      started = undefined;
      const remedy =
        "Check that all the SDK's files are served, and that a content security policy allows 'wasm-unsafe-eval'.";
      throw new RenderwrightError('decoder-failed', `Could not start the ${name} decoder. ${remedy}`, { cause });
    }));
}

export const meshoptDecoder = /* @__PURE__ */ onDemand('meshopt', async () => {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
});

export const dracoDecoder = /* @__PURE__ */ onDemand('Draco', async () => {
  const [{ create, wasm }, { decodeDraco }] = await Promise.all([import('./draco.vendor.js'), import('./draco.js')]);
  return decodeDraco.bind(null, await create({ wasmBinary: decodeBase64(wasm) }));
});

export const ktx2Decoder = /* @__PURE__ */ onDemand('KTX2', async () => {
  const [{ create, wasm }, { decodeKtx2 }] = await Promise.all([import('./basis.vendor.js'), import('./ktx2.js')]);
  const basis = await create({ wasmBinary: decodeBase64(wasm) });
  basis.initializeBasis();
  return decodeKtx2.bind(null, basis);
});
