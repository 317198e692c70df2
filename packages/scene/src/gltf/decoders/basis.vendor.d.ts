// Made at build time by scripts/decoders.mjs.
interface Ktx2File {
  isValid(): boolean;
  startTranscoding(): number;
  transcodeImage(into: Uint8Array, ...levelLayerFaceFormatAndChannels: number[]): number;
  close(): void;
  delete(): void;
}

export const wasm: string;
export function create(options: { wasmBinary: Uint8Array }): Promise<{
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}>;
