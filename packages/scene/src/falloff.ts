/** A pool is no brighter nearer than this, where `d^−attenuation` would have no bound. */
const NEAREST = 0.0001;

/** The share of a pool's light that reaches `distance`: `(1 − (d/range)⁴)² × d^−attenuation`, and none past `range`. */
export function poolFalloff(distance: number, range: number, attenuation: number): number {
  if (!(distance < range)) return 0;
  const squared = (distance / range) * (distance / range);
  const window = 1 - squared * squared;
  return window * window * (attenuation === 0 ? 1 : Math.max(distance, NEAREST) ** -attenuation);
}

/** `poolFalloff` in GLSL. `poolWindow` is the whole of it when the attenuation is 0, from `(d/range)²`. */
export const POOL_FALLOFF_GLSL = `
float poolWindow(float shareSquared) {
  float window = max(1. - shareSquared * shareSquared, 0.);
  return window * window;
}
float poolFalloff(float distance, float range, float attenuation) {
  float share = distance / range;
  return poolWindow(share * share) * pow(max(distance, ${NEAREST}), -attenuation);
}
`;
