import { Pool } from '../gpu/pool.js';

type Bytes = Uint8Array<ArrayBuffer>;

const spares = /* @__PURE__ */ new Pool<{ bytes: Bytes; dispose(): void }>();
const lent = /* @__PURE__ */ new WeakSet<ArrayBuffer>();

/** Memory for a frame, with any contents. Filling fresh pages takes longer than the copy that fills them. */
export function takeBytes(length: number): Bytes {
  const bytes = spares.take(String(length))?.bytes ?? new Uint8Array(length);
  lent.add(bytes.buffer);
  return bytes;
}

/** Keeps memory from `takeBytes` for another frame, and leaves any other alone. */
export function giveBackBytes(buffer: ArrayBuffer): void {
  const { byteLength } = buffer;
  if (lent.delete(buffer))
    spares.giveBack(String(byteLength), { bytes: new Uint8Array(buffer), dispose() {} }, byteLength);
}
