/** `random(cell)`: from 0 to 1. Whole-number arithmetic, so that every device draws the same noise. */
export const RANDOM_GLSL = `
float random(uvec3 cell) {
  uint bits = cell.x * 0x9e3779b1u ^ cell.y * 0x85ebca6bu ^ cell.z * 0xc2b2ae35u;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits >> 13) * 0x297a2d39u;
  return float(int(bits >> 8)) / 16777216.;
}`;
