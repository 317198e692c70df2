import { linearRgb, parseColor, type Frame, type Target, type Uniforms } from '../../../core/src/index.js';
import { toVolumeTexture, type SceneView, type Volume } from '../../../scene/src/index.js';
import { clamp } from '../maths.js';
import type { VolumeLook } from './look.js';
import { compositeShader, marchShader } from './shaders.js';
import { Sight } from './sight.js';
import { drawSplats } from './splats.js';
import type { LitVolume } from './textures.js';
import { tintsOf } from './tints.js';

/** A cell needs no more rays than this across it, however many pixels it covers. */
const RAYS_A_CELL = { smooth: 2, cel: 3, voxel: Infinity };
const COARSEST = 8;
/** More would not look like bands. */
const MOST_BANDS = 4;
/** In flat bands, smoke shows where a box full of it would have this optical depth. */
const FLAT_DEPTH = 7;

interface Job {
  readonly volume: Volume;
  readonly lit: LitVolume;
  readonly look: VolumeLook;
  readonly view: SceneView;
  readonly input: Target;
  readonly depth: WebGLTexture | null;
  readonly pixelScale: number;
}

function lookUniforms(
  { volume, lit, view: { key, ambient, pools, fog, look }, pixelScale }: Job,
  distance: number,
): Uniforms {
  // The smoke's shadow is as dark as the key's loss would be on a floor.
  const onFloor = key.light.map((channel) => channel * Math.max(-key.direction[1], 0.3));
  return {
    keyLight: key.light,
    ambient,
    ...tintsOf(pools),
    albedo: linearRgb(parseColor(volume.color, 'color')),
    extinction: lit.cells.extinction,
    emission: volume.emission,
    bands: Math.min(look.bands, MOST_BANDS),
    outline: look.outline * pixelScale,
    ink: linearRgb(look.outlineColor),
    keyShare: onFloor.map((channel, at) => channel / (channel + ambient[at] || 1)),
    fog: fog ? [...linearRgb(fog.color), clamp((distance - fog.near) / (fog.far - fog.near), 0, 1)] : [0, 0, 0, 0],
  };
}

function scissor({ gl }: Frame, [left, bottom, right, top]: number[], coarseness: number): void {
  // With a margin for the filter.
  const [x, y] = [left, bottom].map((edge) => Math.floor(edge / coarseness) - 2);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x, y, Math.ceil(right / coarseness) + 2 - x, Math.ceil(top / coarseness) + 2 - y);
}

/** Fills the frame's target with the picture so far, and one volume over it. */
export function drawVolume(frame: Frame, job: Job): void {
  const { volume, lit, look, view, input } = job;
  const { occupied } = lit.cells.catchUp();
  const toTexture = toVolumeTexture(volume);
  if (occupied.empty || !toTexture) return frame.blit(input);

  const sight = new Sight(view, toTexture);
  const { toClip, fromClip, toScene, toKey, sides } = sight;
  const { projection } = view;
  const slab = sight.slabOf(occupied);
  const { distance } = sight;
  const cellSize = Math.min(...sides.map((side, axis) => side / volume.cells[axis]));
  const cellPixels =
    (cellSize * projection[5] * frame.height) / 2 / (projection[15] || Math.max(distance, Math.max(...sides) / 2));
  const splats = look.shading === 'voxel';
  const coarseness = clamp(Math.floor(cellPixels / RAYS_A_CELL[look.shading]), 1, COARSEST);
  const features = { CEL: look.shading === 'cel', COARSE: coarseness > 1, SHADOW: view.look.shadows };
  const uniforms = {
    ...lit.use(view, toTexture),
    ...lookUniforms(job, distance),
    ...{ toClip, fromClip, toScene, toKey, slab, coarseness },
    sceneDepth: job.depth,
    resolution: [frame.width, frame.height],
    depthTerms: [10, 11, 14, 15].map((at) => projection[at]),
    low: occupied.min,
    high: occupied.max,
    stride: Math.max(...sides) / look.steps,
    cellSize,
    firmness: (lit.cells.extinction * Math.max(...sides)) / FLAT_DEPTH / 2,
  };
  const pixels = sight.pixelsOf(occupied, frame);

  const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side / coarseness));
  const layer = frame.borrow({ width, height, format: frame.gpu.floatTargets ? 'rgba16f' : 'rgba8' });
  frame.clear(layer);
  if (splats) drawSplats(frame, { voxels: look.voxels, sides, occupied, eye: sight.eye }, uniforms);
  else {
    scissor(frame, pixels, coarseness);
    frame.drawShader(marchShader(features), uniforms);
  }

  // A shadow, and the ellipsoids at the edge, reach outside the smoke.
  if (features.SHADOW || splats) frame.bind();
  else {
    frame.blit(input);
    scissor(frame, pixels, 1);
  }
  frame.drawShader(compositeShader(features), { ...uniforms, picture: input.texture, layer: layer.texture });
  frame.giveBack(layer);
}
