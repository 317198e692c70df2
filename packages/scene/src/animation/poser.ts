import { quat } from 'gl-matrix';
import type { Mesh } from '../nodes/mesh.js';
import type { SceneNode } from '../nodes/node.js';
import { sampleTrack, type Clip, type Track } from './clip.js';

/** One clip's part in a pose. Without a weight, it takes what the others leave. */
export interface Layer {
  readonly clip: Clip;
  readonly time: number;
  readonly weight?: number;
}

/** One animated property. */
interface Channel extends Pick<Track, 'node' | 'path'> {
  readonly rest: readonly number[];
  readonly tracks: Map<Clip, Track>;
}

function blend({ path, rest, tracks }: Channel, layers: readonly Layer[]): readonly number[] {
  const valueIn = (layer: Layer | undefined) => {
    const track = layer && tracks.get(layer.clip);
    return track ? sampleTrack(track, layer.time) : [...rest];
  };
  const value = valueIn(layers.find(({ weight }) => weight === undefined));
  let total = Math.max(0, 1 - layers.reduce((sum, { weight = 0 }) => sum + weight, 0));
  for (const layer of layers) {
    if (!layer.weight) continue;
    total += layer.weight;
    const [other, share] = [valueIn(layer), layer.weight / total];
    if (path === 'rotation') quat.slerp(value, value, other, share);
    else {
      // A mesh may have fewer weights at rest than its track has.
      for (let at = 0; at < Math.max(value.length, other.length); at++)
        value[at] = (value[at] ?? 0) * (1 - share) + (other[at] ?? 0) * share;
    }
  }
  return value;
}

/** Sets nodes from clips. It remembers how they stood at first, so that a pose never depends on the one before. */
export class Poser {
  readonly #channels = new Map<Clip, Channel[]>();
  #posed = new Set<Channel>();

  constructor(clips: readonly Clip[]) {
    const known = new Map<SceneNode, Partial<Record<Track['path'], Channel>>>();
    for (const clip of clips) {
      const channels = clip.tracks.map((track) => {
        const { node, path } = track;
        const ofNode = known.get(node) ?? {};
        known.set(node, ofNode);
        const channel = (ofNode[path] ??= { node, path, rest: (node as Mesh)[path], tracks: new Map() });
        channel.tracks.set(clip, track);
        return channel;
      });
      this.#channels.set(clip, channels);
    }
  }

  apply(layers: readonly Layer[]): void {
    const posed = new Set(layers.flatMap(({ clip }) => this.#channels.get(clip) ?? []));
    for (const channel of new Set([...this.#posed, ...posed])) {
      const { node, path } = channel;
      if (path === 'weights') (node as Mesh).weights = blend(channel, layers);
      else node.setPart(path, blend(channel, layers));
    }
    this.#posed = posed;
  }
}
