/** Whether a stream's first packet has a length before each unit, as WebKitGTK writes them whatever it is asked for. */
export const hasLengths = ([a, b, c, d]: Uint8Array): boolean =>
  !(a === 0 && b === 0 && (c === 1 || (c === 0 && d === 1)));

/** Puts a start code in the place of each unit's length. */
export function toAnnexB(packet: Uint8Array<ArrayBuffer>): void {
  const view = new DataView(packet.buffer, packet.byteOffset, packet.length);
  for (let at = 0, length; at < packet.length; at += 4 + length) {
    length = view.getUint32(at);
    view.setUint32(at, 1);
  }
}
