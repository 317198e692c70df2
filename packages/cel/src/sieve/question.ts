import type { Geometry } from '../../../scene/src/index.js';
import type { TexelStream } from '../gpu/texel-stream.js';
import type { Draw } from '../plan/draws.js';
import { PLACEMENT_TEXELS } from '../plan/placements.js';
import { sameItems } from '../plan/same-items.js';
import { isMultisampled, type Sight } from '../plan/sightings.js';

/** How far from a pixel's centre a triangle can still colour it: by the rounding of its corners, or at a sample. */
const REACH = { plain: 1 / 16, multisampled: 0.75 };

export interface Lens {
  readonly toClip: readonly number[];
  readonly width: number;
  readonly height: number;
  readonly near: number;
  readonly reach: number;
}

interface Shape {
  readonly positions: Float32Array;
  readonly triangles: Uint32Array;
  /** Of its bounds. */
  readonly corners: Float32Array;
}

/** The copies of one draw, from near to far. */
export interface Crowd {
  readonly shape: Shape;
  readonly copies: number;
  readonly placements: Float32Array;
  /** How many copies one call draws. */
  readonly repeats: number;
  /** The sign of the area of a triangle that is drawn, or 0 for both. */
  readonly facing: number;
}

/** What the sieve is asked. */
export interface Question {
  readonly lens: Lens;
  readonly crowds: readonly Crowd[];
  /** It is about the copies on the left of the picture (-1), or about the rest (1). */
  readonly side: number;
}

/** The triangles of a crowd that may show, as indices into the repeats of its geometry, and where each call's end. */
export interface Kept {
  readonly indices: Uint16Array<ArrayBuffer>;
  readonly ends: readonly number[];
}

export type Subject = Omit<Question, 'side'>;

const shapes = /* @__PURE__ */ new WeakMap<Geometry, Shape>();

function shapeOf(geometry: Geometry): Shape {
  if (!shapes.has(geometry)) {
    const { min, max } = geometry.bounds;
    const corners = new Float32Array(24).map((_, at) => (((at / 3) >> (at % 3)) & 1 ? max : min)[at % 3]);
    // An array may be a view of a whole file, all of which would be sent with it.
    shapes.set(geometry, { positions: geometry.positions.slice(), triangles: geometry.triangles(), corners });
  }
  return shapes.get(geometry)!;
}

export function subjectOf(draws: readonly Draw[], sight: Sight, { floats }: TexelStream): Subject {
  const { toClip, width, height, near } = sight.eye;
  return {
    lens: { toClip: [...toClip], width, height, near, reach: isMultisampled(sight) ? REACH.multisampled : REACH.plain },
    crowds: draws.map(({ store: { parts }, first, sightings: { length }, material, mirrored }) => ({
      shape: shapeOf(parts[0]),
      copies: length,
      placements: floats.slice(first * 4, (first + length * PLACEMENT_TEXELS) * 4),
      repeats: parts.length,
      facing: material.doubleSided ? 0 : mirrored ? -1 : 1,
    })),
  };
}

const factsOf = ({ lens, crowds }: Subject): unknown[] => [
  JSON.stringify(lens),
  ...crowds.flatMap(({ shape, repeats, facing }) => [shape, repeats, facing]),
];

export const isSameSubject = (a: Subject, b: Subject): boolean =>
  sameItems(factsOf(a), factsOf(b)) &&
  a.crowds.every(({ placements }, index) => sameItems(placements, b.crowds[index].placements));
