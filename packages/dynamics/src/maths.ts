function hash(x: number, y: number, z: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x297a2d39);
  return Math.imul(bits ^ (bits >>> 13), 0x45d9f3b) / 0x80000000;
}

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const clamp = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value;

/** An S-curve from 0 to 1. */
export const ease = (share: number): number => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));

/** Smooth noise from −1 to 1, with features a unit wide. It has no sines, whose last digits differ between browsers. */
export function noise(x: number, y: number, z: number, seed: number): number {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const [across, up] = [ease(x - i), ease(y - j)];
  const layer = (depth: number) =>
    mix(
      mix(hash(i, j, depth), hash(i + 1, j, depth), across),
      mix(hash(i, j + 1, depth), hash(i + 1, j + 1, depth), across),
      up,
    );
  const first = k + Math.imul(seed, 7919);
  return mix(layer(first), layer(first + 1), ease(z - k));
}
