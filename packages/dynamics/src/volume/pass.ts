import { vec3 } from 'gl-matrix';
import type { Pass } from '../../../core/src/index.js';
import type { SceneView, Volume } from '../../../scene/src/index.js';
import { drawVolume } from './draw.js';
import { looks, PARAMS } from './look.js';
import { LitVolume } from './textures.js';

/** Draws the scene's volumes that no pass before it has, from far to near. `<rw-smoke>` adds it by itself. */
export const volumePass: Pass<typeof PARAMS, Map<Volume, LitVolume>, undefined, SceneView> = {
  name: 'volume',
  stage: 'scene',
  params: PARAMS,
  depth: true,

  setup: () => new Map(),

  render({ frame, view, input, depth, params, pixelScale, state: known }) {
    for (const [volume, lit] of known) if (!view.volumes.includes(volume) && known.delete(volume)) lit.dispose();
    const distanceOf = ({ worldPosition }: Volume) => vec3.distance([...worldPosition], [...view.camera.worldPosition]);
    const volumes = view.volumes
      .filter((volume) => !view.drawnVolumes.has(volume))
      .sort((a, b) => distanceOf(b) - distanceOf(a));
    if (volumes.length === 0) return frame.blit(input);

    let picture = input;
    for (const volume of volumes) {
      const lit = known.get(volume) ?? new LitVolume(frame.gl, volume);
      known.set(volume, lit);
      const target = volume === volumes.at(-1) ? frame.target : frame.borrow({ format: input.format });
      const look = looks.get(volume) ?? params;
      drawVolume(frame.into(target), { volume, lit, look, view, input: picture, depth, pixelScale });
      if (picture !== input) frame.giveBack(picture);
      picture = target;
    }
    for (const volume of volumes) view.drawnVolumes.add(volume);
  },

  dispose: (known) => known.forEach((lit) => lit.dispose()),
};
