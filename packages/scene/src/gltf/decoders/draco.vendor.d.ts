// Made at build time by scripts/decoders.mjs.
import type { DecoderModule } from 'draco3d';

export const wasm: string;
export function create(options: { wasmBinary: Uint8Array }): Promise<DecoderModule>;
