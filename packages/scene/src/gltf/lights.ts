import { RenderwrightError } from '../../../core/src/index.js';
import type { Bounds } from '../bounds.js';
import { Camera } from '../nodes/camera.js';
import { KeyLight, Pool } from '../nodes/lights.js';
import { DEFAULT_KEY, MAX_POOLS } from '../view.js';
import { encodedColor } from './materials.js';
import type { CameraJson, LightJson } from './schema.js';

const degrees = (radians: number) => (radians * 180) / Math.PI;

/** Some exporters write a field of view in degrees, and 0 for what is not set. A camera should not cost the model. */
export function readCamera({ name, perspective, orthographic }: CameraJson): Camera {
  const { znear: near, zfar } = (perspective ?? orthographic)!;
  const { yfov = 0 } = perspective ?? {};
  const lens = perspective
    ? { fieldOfView: Math.min(yfov > Math.PI ? yfov : degrees(yfov), 179) || undefined }
    : { orthographicHeight: 2 * Math.abs(orthographic!.ymag || 1) };
  return new Camera({ name, near, far: zfar || undefined, ...lens });
}

/** A white surface gives back `intensity / π` of a light. A pool with no range gets one in `fitLights`. */
export function readLight({ name, type, color = [1, 1, 1], intensity = 1, range, spot, extras }: LightJson) {
  const light = { name, color: encodedColor(color), energy: Math.max(0, intensity) / Math.PI };
  if (type === 'directional') return new KeyLight({ ...light, energy: Math.min(light.energy, DEFAULT_KEY.energy) });
  const { outerConeAngle = Math.PI / 4, innerConeAngle = 0 } = spot ?? {};
  const cone = type === 'spot' ? { angle: degrees(outerConeAngle), innerAngle: degrees(innerConeAngle) } : {};
  return new Pool({ ...light, ...cone, range: range ?? 0, attenuation: extras?.attenuation ?? 2 });
}

/** A pool's light is too faint to see below this. */
const FAINTEST = 1 / 512;

/**
 * Exporters write real candelas, meant for a renderer with an exposure, and they would burn a picture out. All pools are
 * dimmed alike, until the brightest lights the middle of the model no more than fully.
 */
export function fitLights(pools: Pool[], { center, radius }: Bounds): void {
  const physical = pools.filter(({ attenuation }) => attenuation > 0);
  const glare = physical.reduce((most, { worldPosition, energy, attenuation }) => {
    const distance = Math.hypot(...worldPosition.map((part, axis) => part - center[axis]));
    return Math.max(most, energy / (Math.max(distance, radius / 2) || 1) ** attenuation);
  }, 1);
  for (const pool of physical) pool.energy /= glare;
  for (const pool of pools)
    pool.range ||= pool.attenuation ? (pool.energy / FAINTEST) ** (1 / pool.attenuation) : radius;
}

/** Leaves room for the page's own pools. */
const MOST_FROM_A_FILE = MAX_POOLS - 32;

/** Puts out the faintest of more pools than can shine at once, and says so. */
export function thinLights(pools: Pool[]): Error[] {
  if (pools.length <= MOST_FROM_A_FILE) return [];
  for (const pool of pools.toSorted((a, b) => b.energy - a.energy).slice(MOST_FROM_A_FILE)) pool.energy = 0;
  const message = `The model has ${pools.length} point and spot lights, and only its ${MOST_FROM_A_FILE} brightest shine.`;
  return [new RenderwrightError('too-many-pools', message)];
}
