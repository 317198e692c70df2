export { Clip, type Track } from './animation/clip.js';
export { Bounds, identity, type Matrix } from './bounds.js';
export type { ChangeLog } from './data/change-log.js';
export {
  Geometry,
  MODES,
  type GeometryArray,
  type GeometryOptions,
  type Mode,
  type MorphTarget,
} from './data/geometry.js';
export { Instances, type InstancesOptions } from './data/instances.js';
export { Material, type AlphaMode, type MaterialOptions } from './data/material.js';
export { Skin } from './data/skin.js';
export {
  Texture,
  type Filter,
  type TextureBytes,
  type TextureImage,
  type TextureOptions,
  type Wrap,
} from './data/texture.js';
export { posedBounds, posedPositions } from './deform.js';
export { Eye } from './detail/eye.js';
export { SceneLevels } from './detail/levels.js';
export { SPHERE_SIZE, spheresOf } from './detail/spheres.js';
export { POOL_FALLOFF_GLSL, poolFalloff } from './falloff.js';
export * from './gltf/index.js';
export { DEFAULT_LOOK, LOOK_PARSERS, type Fog, type Look, type Sky } from './look.js';
export { Camera, type CameraOptions } from './nodes/camera.js';
export { KeyLight, Pool, type KeyLightOptions, type PoolOptions } from './nodes/lights.js';
export { Mesh, type Level, type MeshOptions } from './nodes/mesh.js';
export { Model, type ModelOptions } from './nodes/model.js';
export { SceneNode, type NodeOptions } from './nodes/node.js';
export { Scene, type SceneContents } from './nodes/scene.js';
export { box, cone, cylinder, plane, sphere, torus } from './shapes.js';
export {
  DEFAULT_AMBIENT,
  DEFAULT_KEY,
  MAX_POOLS,
  viewScene,
  type PoolLight,
  type SceneView,
  type ViewOptions,
} from './view.js';
export type { Vector, Watched } from './watched.js';
export { Volume, type VolumeOptions } from './nodes/volume.js';
export { VOLUME_GLOW_GLSL, volumeGlow } from './volumes/glow.js';
export { createTexture3D, toVolumeTexture, VolumeTexture } from './volumes/texture.js';
