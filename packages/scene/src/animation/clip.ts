import { quat } from 'gl-matrix';
import { choiceParser, RenderwrightError } from '../../../core/src/index.js';
import type { SceneNode } from '../nodes/node.js';

const PATHS = ['position', 'rotation', 'scale', 'weights'] as const;
const INTERPOLATIONS = ['linear', 'step', 'cubic'] as const;

/** The keyframes of one property of one node. */
export interface Track {
  /** For `weights`, a `Mesh`. */
  readonly node: SceneNode;
  readonly path: (typeof PATHS)[number];
  /** In seconds, rising. */
  readonly times: ArrayLike<number>;
  /** For `cubic`, each key has an in-tangent, a value and an out-tangent, as in glTF. Rotations are quaternions. */
  readonly values: ArrayLike<number>;
  /** `linear` by default. */
  readonly interpolation?: (typeof INTERPOLATIONS)[number];
}

const sizeOf = ({ times, values, interpolation }: Track) =>
  values.length / times.length / (interpolation === 'cubic' ? 3 : 1);

/** A named animation. A `Model` plays it. */
export class Clip {
  readonly name: string;
  readonly tracks: readonly Track[];
  /** In seconds. */
  readonly duration: number;

  constructor({ name, tracks }: { name: string; tracks: readonly Track[] }) {
    for (const track of tracks) {
      const path = choiceParser(PATHS)(track.path, "A track's path");
      choiceParser(INTERPOLATIONS)(track.interpolation ?? 'linear', "A track's interpolation");
      const size = sizeOf(track);
      if (path === 'weights' ? Number.isInteger(size) : size === (path === 'rotation' ? 4 : 3)) continue;
      const counts = `${track.values.length} values for ${track.times.length} times`;
      throw new RenderwrightError(
        'invalid-clip',
        `A ${path} track of the clip "${name}" has ${counts}, which do not match.`,
      );
    }
    this.name = name;
    this.tracks = tracks;
    this.duration = tracks.reduce((longest, { times }) => Math.max(longest, times[times.length - 1]), 0);
  }
}

/** The last key at or before `time`, or the first. */
function keyAt(times: ArrayLike<number>, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A track's value at a time. It holds still before its first key and after its last. */
export function sampleTrack(track: Track, time: number): number[] {
  const { times, values, path, interpolation } = track;
  const size = sizeOf(track);
  const item = (index: number) => Array.from({ length: size }, (_, at) => values[index * size + at]);
  const valueOf = (key: number) => item(interpolation === 'cubic' ? key * 3 + 1 : key);
  const key = keyAt(times, time);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  let value = valueOf(key);

  if (t > 0 && interpolation !== 'step') {
    const next = valueOf(key + 1);
    if (interpolation === 'cubic') {
      const [leaving, arriving] = [item(key * 3 + 2), item(key * 3 + 3)];
      const eased = t * t * (3 - 2 * t);
      const bend = (at: number) => span * t * (1 - t) * ((1 - t) * leaving[at] - t * arriving[at]);
      value = value.map((from, at) => from + (next[at] - from) * eased + bend(at));
    } else if (path === 'rotation') quat.slerp(value, value, next, t);
    else value = value.map((from, at) => from + (next[at] - from) * t);
  }
  if (path === 'rotation') quat.normalize(value, value);
  return value;
}
