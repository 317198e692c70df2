import {
  Eye,
  isCutOff,
  SPHERE_SIZE,
  spheresOf,
  type Look,
  type Mesh,
  type SceneView,
  type Vector,
} from '../../../scene/src/index.js';
import type { Group } from './groups.js';
import { Placer } from './placements.js';

/** What decides which copies an eye draws, and in what detail. */
export interface Sight {
  readonly eye: Eye;
  /** Where `maxDistance` is measured from, for a shadow too. */
  readonly camera: Vector;
  readonly culling: boolean;
  readonly antialias: Look['antialias'];
  /** How many pixels a level may stray. */
  readonly detailError: number;
  /** How many pixels beyond a mesh are drawn with it, for each unit of its material's `outline`. */
  readonly outline: number;
  readonly includes: (mesh: Mesh) => boolean;
}

/** One copy of a mesh that is to be drawn. */
export interface Sighting {
  /** Its place among the group's members, and among that mesh's instances. */
  readonly member: number;
  readonly copy: number;
  readonly placer: Placer;
  readonly level: number;
  readonly mirrored: boolean;
  readonly depth: number;
  readonly radius: number;
  /** False for a copy that is drawn only because culling is off. */
  readonly seen: boolean;
}

/** Room for the size of points and the width of lines. */
const MARGIN_PIXELS = 8;
/** Four samples a pixel show a smaller shift than one does. */
const MULTISAMPLED_ERROR = 0.4;

export function cameraSight(view: SceneView, shown: ReadonlySet<Mesh>, height: number, pixelScale: number): Sight {
  const { look, viewMatrix, projection } = view;
  const eye = new Eye(viewMatrix, projection, height);
  return { ...look, eye, camera: eye.origin, outline: look.outline * pixelScale, includes: (mesh) => shown.has(mesh) };
}

/** The shadow maps' eyes stand elsewhere. */
export const isMultisampled = ({ eye, camera, antialias }: Sight): boolean =>
  antialias === 'msaa' && eye.origin === camera;

/** Culls each copy of each mesh in a group, and chooses its level of detail by the error that would show. */
export function sight({ members, material }: Group, view: Sight): Sighting[] {
  const { eye, camera, culling, outline, includes } = view;
  const detailError = view.detailError * (isMultisampled(view) ? MULTISAMPLED_ERROR : 1);
  const sightings: Sighting[] = [];
  const [eyeX, eyeY, eyeZ] = eye.origin;
  const margin = MARGIN_PIXELS + outline * material.outline * 2;
  for (const [member, { mesh, levels }] of members.entries()) {
    if (!includes(mesh)) continue;
    const spheres = spheresOf(mesh);
    const { maxDistance } = mesh;
    const coarsest = detailError > 0 ? levels.length - 1 : 0;
    let placer;
    for (let at = 0; at < spheres.length; at += SPHERE_SIZE) {
      const x = spheres[at] - eyeX;
      const y = spheres[at + 1] - eyeY;
      const z = spheres[at + 2] - eyeZ;
      const radius = spheres[at + 3];
      const depth = eye.depthOf(x, y, z);
      const seen = eye.sees(x, y, z, radius + margin * eye.pixelSizeAt(depth + radius));
      if ((culling && !seen) || isCutOff(spheres, at, camera, maxDistance)) continue;

      const allowed = (detailError * eye.pixelSizeAt(depth - radius)) / spheres[at + 4];
      let level = coarsest;
      while (level > 0 && !(levels[level].error <= allowed)) level--;
      const copy = at / SPHERE_SIZE;
      placer ??= new Placer(mesh, eye.origin);
      sightings.push({ member, copy, placer, level, mirrored: placer.isMirrored(copy), depth, radius, seen });
    }
  }
  return sightings;
}
